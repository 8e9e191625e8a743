package dev.braid.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Calendar;
import java.util.Random;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Values on their way in through setters and out through getters. The JVM's zone is Europe/Berlin. */
class ResultSetTest {
    private static final Calendar UTC = Calendar.getInstance(TimeZone.getTimeZone("UTC"));
    private static Connection connection;

    @BeforeAll
    static void connect() throws SQLException {
        connection = DriverManager.getConnection("jdbc:braid:");
    }

    @AfterAll
    static void disconnect() throws SQLException {
        connection.close();
    }

    private static ResultSet row(String values, Object... parameters) throws SQLException {
        PreparedStatement statement = connection.prepareStatement("SELECT " + values);
        for (int i = 0; i < parameters.length; i++) {
            statement.setObject(i + 1, parameters[i]);
        }
        ResultSet result = statement.executeQuery();
        assertThat(result.next()).isTrue();
        return result;
    }

    @Test
    void everyValueIsOfTheClassThatTheMetadataNames() throws Exception {
        ResultSet row = row("true, 1, 70000, 5000000000, CAST(1 AS LARGEINT), CAST(0.5 AS FLOAT), 1e0, 1.50, 'a',"
                + " DATE '2024-02-29', TIMESTAMP '2024-02-29 01:02:03.5', [1, 2]");
        ResultSetMetaData columns = row.getMetaData();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            assertThat(row.getObject(i)).isInstanceOf(Class.forName(columns.getColumnClassName(i)));
        }
        assertThat(columns.getColumnType(8)).isEqualTo(Types.DECIMAL);
        assertThat(columns.getScale(8)).isEqualTo(2);
    }

    @Test
    void gettersConvertWhereNothingIsLost() throws SQLException {
        ResultSet row = row("12.00, '42', -128, 1, TIMESTAMP '2024-02-29 00:00:00', '0x00FF'");
        assertThat(row.getInt(1)).isEqualTo(12);
        assertThat(row.getString(1)).isEqualTo("12.00");
        assertThat(row.getLong(2)).isEqualTo(42);
        assertThat(row.getByte(3)).isEqualTo((byte) -128);
        assertThat(row.getObject(3, BigInteger.class)).isEqualTo(-128);
        assertThat(row.getBoolean(4)).isTrue();
        assertThat(row.getDate(5)).isEqualTo(Date.valueOf("2024-02-29"));
        assertThat(row.getBytes(6)).containsExactly(0, 0xFF);
    }

    @Test
    void gettersRefuseToLoseAnything() throws SQLException {
        ResultSet row = row("12.5 AS price, 2147483648, 128, TIMESTAMP '2024-02-29 00:00:01', 1e300, 'oak'");
        assertThatThrownBy(() -> row.getInt(1))
                .isInstanceOf(SQLDataException.class)
                .hasMessageContaining("Column price");
        assertThatThrownBy(() -> row.getInt(2)).isInstanceOf(SQLDataException.class);
        assertThatThrownBy(() -> row.getByte(3)).isInstanceOf(SQLDataException.class);
        assertThatThrownBy(() -> row.getDate(4)).isInstanceOf(SQLDataException.class);
        assertThatThrownBy(() -> row.getFloat(5)).isInstanceOf(SQLDataException.class);
        assertThatThrownBy(() -> row.getBigDecimal(6)).isInstanceOf(SQLDataException.class);
    }

    @Test
    void aDecimalReadsAsItsNearestDouble() throws SQLException {
        Random random = new Random(1);
        for (int i = 0; i < 100; i++) {
            BigDecimal number = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(22));
            assertThat(row("?", number).getDouble(1)).isEqualTo(Double.parseDouble(number.toString()));
        }
    }

    @Test
    void nullIsZeroOrNullAndIsReported() throws SQLException {
        ResultSet row = row("CAST(NULL AS INT) AS n, 1");
        assertThat(row.getInt("N")).isZero();
        assertThat(row.wasNull()).isTrue();
        assertThat(row.getObject(1, Long.class)).isNull();
        assertThat(row.getInt(2)).isOne();
        assertThat(row.wasNull()).isFalse();
    }

    @Test
    void aTimeThatJavaSqlCannotShowIsNeverShifted() throws SQLException {
        LocalDateTime skipped = LocalDateTime.parse("2021-03-28T02:20:00.000123");
        LocalDate reform = LocalDate.of(1582, 10, 9);
        ResultSet row = row("?, ?, ?", skipped, reform, LocalDate.MAX);
        assertThatThrownBy(() -> row.getTimestamp(1)).hasMessageContaining("LocalDateTime.class");
        assertThatThrownBy(() -> row.getDate(2)).hasMessageContaining("LocalDate.class");
        assertThat(row.getTimestamp(1, UTC).toInstant()).isEqualTo("2021-03-28T02:20:00.000123Z");
        assertThat(row.getObject(1)).isEqualTo(skipped);
        assertThat(row.getObject(2)).isEqualTo(reform);
        assertThat(row.getObject(3)).isEqualTo(LocalDate.MAX);
    }

    @Test
    void legacyDatesKeepTheirFields() throws SQLException {
        Timestamp time = Timestamp.valueOf("1215-06-15 01:02:03.123456789");
        ResultSet row = row("?, ?", time, row("?", LocalDate.of(-43, 3, 15)).getDate(1));
        assertThat(row.getString(1)).isEqualTo("1215-06-15 01:02:03.123456789");
        assertThat(row.getTimestamp(1)).isEqualTo(time);
        assertThat(row.getString(2)).isEqualTo("-0043-03-15");
    }

    @Test
    void anInstantIsATimeInTheSessionsZone() throws SQLException {
        try (Connection tokyo = DriverManager.getConnection("jdbc:braid:");
                PreparedStatement statement = tokyo.prepareStatement("SELECT ?")) {
            tokyo.createStatement().execute("SET time_zone = 'Asia/Tokyo'");
            statement.setObject(1, Instant.EPOCH);
            ResultSet row = statement.executeQuery();
            row.next();
            assertThat(row.getString(1)).isEqualTo("1970-01-01 09:00:00");
            assertThat(row.getObject(1, Instant.class)).isEqualTo(Instant.EPOCH);
        }
    }

    @Test
    void arraysGoBothWays() throws SQLException {
        java.sql.Array array = row("?", connection.createArrayOf("INT", new Integer[] {4, null, 6}))
                .getArray(1);
        assertThat((Integer[]) array.getArray()).containsExactly(4, null, 6);
        assertThat(array).hasToString("[4, NULL, 6]");
        assertThat(JdbcHome.rows(array.getResultSet(2, 5), "INDEX", "VALUE")).containsExactly("2, null", "3, 6");
    }

    @Test
    void mistakesAreNamed() throws SQLException {
        ResultSet row = row("1 AS one");
        assertThatThrownBy(() -> row.getInt(0)).hasMessageContaining("count from 1");
        assertThatThrownBy(() -> row.getInt("two")).hasMessageContaining("[one]");
        assertThat(row.next()).isFalse();
        assertThatThrownBy(() -> row.getInt(1)).hasMessageContaining("no current row");
        row.close();
        assertThatThrownBy(row::next).hasMessageContaining("closed");
    }
}
