package dev.braid.testkit.server;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** A database that a test may fill. Its methods use the vendor's driver directly, so they can check Braid's work. */
public final class TestDatabase implements AutoCloseable {
    private final String url;
    private final String user;
    private final String password;
    private final String schema;
    private final Runnable drop;

    TestDatabase(String url, String user, String password, String schema, Runnable drop) {
        this.url = url;
        this.user = user;
        this.password = password;
        this.schema = schema;
        this.drop = drop;
    }

    /**
     * Any database whose driver is on the class path. Closing it does nothing.
     *
     * @param schema where unqualified tables are, as SHOW DATABASES names it
     */
    public static TestDatabase at(String url, String user, String password, String schema) {
        return new TestDatabase(url, user, password, schema, () -> {});
    }

    /** The JDBC URL. A {@link TestServer}'s has no parameters. */
    public String url() {
        return url;
    }

    public String user() {
        return user;
    }

    /** Empty if there is none. */
    public String password() {
        return password;
    }

    /** Where unqualified tables are. Braid calls this a database. */
    public String schema() {
        return schema;
    }

    /** The same database by another URL. Closing the result does nothing. */
    public TestDatabase withUrl(String otherUrl) {
        return at(otherUrl, user, password, schema);
    }

    /** The same database for another user. Closing the result does nothing. */
    public TestDatabase as(String otherUser, String otherPassword) {
        return at(url, otherUser, otherPassword, schema);
    }

    /** The same database behind a proxy. Closing the result does nothing. */
    public TestDatabase through(TcpProxy proxy) {
        return withUrl(url.replace(":" + proxy.targetPort(), ":" + proxy.port()));
    }

    /** A new connection, which the caller closes. */
    public Connection connect() throws SQLException {
        return NativeDrivers.connect(url, user, password);
    }

    /** Runs statements in order on one new connection. */
    public void execute(String... statements) {
        String current = "connecting";
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                current = sql;
                statement.execute(sql);
            }
        } catch (SQLException e) {
            throw failure(current, e);
        }
    }

    /** A query's rows, each as the driver's text of its values joined by {@code ", "}, with NULL as {@code NULL}. */
    public List<String> query(String sql) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner(", ");
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(Objects.requireNonNullElse(result.getString(column), "NULL"));
                }
                rows.add(row.toString());
            }
            return rows;
        } catch (SQLException e) {
            throw failure(sql, e);
        }
    }

    private IllegalStateException failure(String doing, SQLException cause) {
        return new IllegalStateException(url + " failed at " + doing + ": " + cause.getMessage(), cause);
    }

    /** Drops the database and its user, if a {@link TestServer} made them. */
    @Override
    public void close() {
        drop.run();
    }

    @Override
    public String toString() {
        return url;
    }
}
