package dev.braid.jdbc;

import dev.braid.Script;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;

/** A home whose catalog {@code h2} has the table {@code shop.item}, and a connection that uses {@code h2.shop}. */
final class JdbcHome implements AutoCloseable {
    static final String H2_JAR = org.h2.Driver.class
            .getProtectionDomain()
            .getCodeSource()
            .getLocation()
            .toString();
    private static final String TABLES = """
            CREATE SCHEMA shop;
            CREATE TABLE shop.item (id INT PRIMARY KEY, name VARCHAR(9) NOT NULL, price DECIMAL(6,2), added DATE);
            INSERT INTO shop.item VALUES (1, 'lamp', 24.95, '2025-01-09'), (2, 'stool', NULL, NULL);
            CREATE TABLE shop.it_m (b INT, a CHAR(2), PRIMARY KEY (b, a));
            CREATE VIEW shop.many(x) AS SELECT * FROM SYSTEM_RANGE(1, 5000);
            CREATE VIEW shop.slow AS SELECT max(rand()) AS x FROM SYSTEM_RANGE(1, 100000000000)""";

    final String url;
    final Connection connection;

    JdbcHome(Path directory) throws SQLException {
        String sourceUrl = "jdbc:h2:mem:" + UUID.randomUUID() + ";DATABASE_TO_LOWER=TRUE;DB_CLOSE_DELAY=-1";
        url = "jdbc:braid:" + directory;
        connection = DriverManager.getConnection(url);
        update("CREATE CATALOG h2 PROPERTIES ('jdbc_url' = " + Script.quoteText(sourceUrl)
                + ", 'driver_class' = 'org.h2.Driver', 'driver_url' = " + Script.quoteText(H2_JAR) + ")");
        update("CALL EXECUTE_STMT('h2', " + Script.quoteText(TABLES) + ")");
        update("USE h2.shop");
    }

    int update(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return statement.executeUpdate(sql);
        }
    }

    ResultSet query(String sql) throws SQLException {
        return connection.createStatement().executeQuery(sql);
    }

    /** Reads and closes a result: for each row, the values of some columns with commas between. */
    static List<String> rows(ResultSet result, String... labels) throws SQLException {
        try (result) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner(", ");
                for (String label : labels) {
                    row.add(result.getString(label));
                }
                rows.add(row.toString());
            }
            return rows;
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
