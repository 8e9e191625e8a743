package dev.braid.jdbc;

import static dev.braid.jdbc.JdbcHome.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.Session;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.sql.Types;
import java.util.Arrays;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class DriverTest {
    @TempDir
    Path directory;

    private JdbcHome home;
    private Connection connection;

    @BeforeEach
    void connect() throws SQLException {
        home = new JdbcHome(directory);
        connection = home.connection;
    }

    @AfterEach
    void disconnect() throws SQLException {
        home.close();
    }

    @Test
    void connectionsToOneHomeShareAnEngineUntilTheLastCloses() throws SQLException {
        Properties start = new Properties();
        start.setProperty("catalog", "h2");
        start.setProperty("schema", "shop");
        try (Connection second = DriverManager.getConnection(home.url + "/.", start)) {
            connection.close();
            connection.close();
            assertThat(second.unwrap(Session.class).database()).contains("shop");
            // The data lives in the memory of this engine's H2.
            assertThat(rows(second.createStatement().executeQuery("SELECT name FROM item WHERE id = 1"), "name"))
                    .containsExactly("lamp");
        }
        try (Connection later = DriverManager.getConnection(home.url)) {
            assertThat(rows(later.getMetaData().getSchemas("h2", "shop"), "TABLE_SCHEM"))
                    .isEmpty();
        }
    }

    @Test
    void aHomeThatDoesNotExistIsRefusedWithoutShowingSecrets() {
        assertThatThrownBy(() -> DriverManager.getConnection(home.url + "/typo?password=marker"))
                .hasMessageContaining("typo")
                .hasMessageNotContaining("marker");
    }

    @Test
    void aResultMovesAcrossBatchesAndHeedsTheRowLimit() throws SQLException {
        Statement statement = connection.createStatement();
        statement.setMaxRows(4096);
        ResultSet result = statement.executeQuery("SELECT x FROM many ORDER BY x");
        assertThat(result.isBeforeFirst()).isTrue();
        for (int i = 1; i <= 4096; i++) {
            assertThat(result.next()).isTrue();
            assertThat(result.isLast()).isEqualTo(i == 4096);
            assertThat(result.getInt(1)).isEqualTo(i).isEqualTo(result.getRow());
        }
        assertThat(result.next()).isFalse();
        assertThat(result.isAfterLast()).isTrue();
    }

    @Test
    void aPreparedStatementDescribesItselfAndRunsAgain() throws SQLException {
        PreparedStatement lookup = connection.prepareStatement("SELECT name, price FROM item WHERE id = ?");
        assertThat(lookup.getMetaData().getColumnType(2)).isEqualTo(Types.DECIMAL);
        assertThatThrownBy(lookup::executeQuery).hasMessage("Parameter 1 has no value");
        lookup.setInt(1, 1);
        ResultSet first = lookup.executeQuery();
        lookup.setObject(1, "2", Types.INTEGER);
        assertThat(rows(lookup.executeQuery(), "name", "price")).containsExactly("stool, null");
        assertThat(first.isClosed()).isTrue();
    }

    @Test
    void aBatchOfInsertsIsWrittenWholeOrNotAtAll() throws SQLException {
        PreparedStatement insert =
                connection.prepareStatement("INSERT INTO item (id, name, price) VALUES (?, 'new', ?)");
        addRows(insert, 3, 4, 1);
        assertThatThrownBy(insert::executeBatch).isInstanceOfSatisfying(BatchUpdateException.class, failure -> {
            assertThat(failure.getUpdateCounts()).isEmpty();
            assertThat(failure.getSQLState()).isEqualTo("23000");
        });
        addRows(insert, 3, 4);
        assertThat(insert.executeBatch()).containsExactly(1, 1);
        assertThat(rows(home.query("SELECT price FROM item WHERE id > 2 ORDER BY id"), "price"))
                .containsExactly("0.30", "0.40");
    }

    private static void addRows(PreparedStatement insert, int... ids) throws SQLException {
        for (int id : ids) {
            insert.setInt(1, id);
            insert.setBigDecimal(2, BigDecimal.valueOf(id, 1));
            insert.addBatch();
        }
    }

    @Test
    void anyOtherBatchSaysHowFarItCame() throws SQLException {
        PreparedStatement update = connection.prepareStatement("UPDATE item SET id = ? WHERE id = 2 OR price = ?");
        addRows(update, 7);
        update.setInt(1, 7);
        update.setBigDecimal(2, new BigDecimal("24.95"));
        update.addBatch();
        assertThatThrownBy(update::executeBatch)
                .isInstanceOfSatisfying(
                        BatchUpdateException.class,
                        failure -> assertThat(failure.getUpdateCounts()).containsExactly(1));
    }

    @Test
    void theWrongMethodForAStatementRunsNothing() throws SQLException {
        assertThatThrownBy(() -> home.query("DELETE FROM item")).hasMessageContaining("executeUpdate");
        assertThatThrownBy(() -> home.update("SELECT 1")).hasMessageContaining("executeQuery");
        Statement statement = connection.createStatement();
        assertThat(statement.execute("DELETE FROM item")).isFalse();
        assertThat(statement.getUpdateCount()).isEqualTo(2);
        assertThat(statement.getMoreResults()).isFalse();
        assertThat(statement.getUpdateCount()).isEqualTo(-1);
    }

    @Test
    void aFailureHasItsStateAndCode() {
        assertThatThrownBy(() -> home.query("SELECT * FROM nothing"))
                .isInstanceOfSatisfying(SQLSyntaxErrorException.class, failure -> {
                    assertThat(failure.getSQLState()).isEqualTo("42S02");
                    assertThat(failure.getErrorCode()).isEqualTo(1006);
                });
    }

    @Test
    void aTimeoutStopsAQuery() throws SQLException {
        Statement statement = connection.createStatement();
        statement.setQueryTimeout(1);
        assertThatThrownBy(() -> statement.executeQuery("SELECT x FROM slow")).isInstanceOf(SQLTimeoutException.class);
    }

    @Test
    void cancelStopsOneStatementAndLeavesTheOthers() throws Exception {
        ResultSet other = home.query("SELECT x FROM many");
        Statement statement = connection.createStatement();
        CompletableFuture<Void> running =
                CompletableFuture.runAsync(() -> assertThatThrownBy(() -> statement.executeQuery("SELECT x FROM slow"))
                        .hasFieldOrPropertyWithValue("SQLState", "57014"));
        while (!running.isDone()) {
            TimeUnit.MILLISECONDS.sleep(200);
            statement.cancel();
        }
        running.get();
        assertThat(rows(other, "x")).hasSize(5000);
    }

    @Test
    void transactionsAreRefused() throws SQLException {
        connection.setAutoCommit(true);
        assertThat(connection.getMetaData().supportsTransactions()).isFalse();
        assertThatThrownBy(() -> connection.setAutoCommit(false)).isInstanceOf(SQLFeatureNotSupportedException.class);
        assertThatThrownBy(connection::rollback).hasMessageContaining("each statement commits by itself");
    }

    @Test
    void metadataListsWhatASchemaBrowserNeeds() throws SQLException {
        DatabaseMetaData metadata = connection.getMetaData();
        assertThat(rows(metadata.getCatalogs(), "TABLE_CAT")).containsExactly("h2");
        assertThat(rows(metadata.getSchemas(), "TABLE_CATALOG", "TABLE_SCHEM")).contains("h2, public", "h2, shop");
        assertThat(rows(metadata.getTables("h2", "s%", "it_m", null), "TABLE_NAME"))
                .containsExactly("it_m", "item");
        assertThat(rows(metadata.getTables(null, null, "it\\_m", null), "TABLE_NAME"))
                .containsExactly("it_m");
        assertThat(rows(
                        metadata.getColumns("h2", "shop", "item", "%"),
                        "COLUMN_NAME",
                        "TYPE_NAME",
                        "COLUMN_SIZE",
                        "DECIMAL_DIGITS",
                        "IS_NULLABLE"))
                .containsExactly(
                        "id, INT, 10, 0, NO",
                        "name, VARCHAR, 9, null, NO",
                        "price, DECIMAL, 6, 2, YES",
                        "added, DATE, 10, 0, YES");
        assertThat(rows(metadata.getColumns("h2", "shop", "it\\_m", "a"), "TYPE_NAME", "ORDINAL_POSITION"))
                .containsExactly("CHAR, 2");
        assertThat(rows(metadata.getPrimaryKeys("h2", "shop", "it_m"), "COLUMN_NAME", "KEY_SEQ"))
                .containsExactly("a, 2", "b, 1");
        assertThat(rows(metadata.getFunctions(null, null, "date\\_f%"), "FUNCTION_NAME"))
                .contains("date_format");
    }

    @Test
    void aCatalogThatIsDownHidesNoOther() throws SQLException {
        home.update(
                "CREATE CATALOG down PROPERTIES ('jdbc_url' = 'jdbc:h2:mem:none;IFEXISTS=TRUE', 'test_connection' = 'false',"
                        + " 'driver_class' = 'org.h2.Driver', 'driver_url' = '" + JdbcHome.H2_JAR + "')");
        DatabaseMetaData metadata = connection.getMetaData();
        assertThat(rows(metadata.getTables(null, null, "item", null), "TABLE_CAT"))
                .containsExactly("h2");
        assertThatThrownBy(() -> metadata.getTables("down", null, "item", null)).hasMessageContaining("down");
    }

    @Test
    void metadataAnswersEveryQuestion() throws Exception {
        DatabaseMetaData metadata = connection.getMetaData();
        for (Method question : DatabaseMetaData.class.getMethods()) {
            Object[] arguments = Arrays.stream(question.getParameterTypes())
                    .map(type -> type == String.class
                            ? "item"
                            : type == Class.class ? DatabaseMetaData.class : Array.get(Array.newInstance(type, 1), 0))
                    .toArray();
            assertThat(question.invoke(metadata, arguments))
                    .as(question.getName())
                    .isNotNull();
        }
        assertThat(metadata.getIdentifierQuoteString()).isEqualTo("`");
        assertThat(metadata.supportsBatchUpdates()).isTrue();
    }
}
