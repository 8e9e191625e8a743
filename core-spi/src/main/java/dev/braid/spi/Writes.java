package dev.braid.spi;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** Writes tables; override {@link #open} for a bulk writer. Connections are the driver's own; the engine owns them. */
public interface Writes {
    /** Who makes a write all-or-nothing. */
    enum Atomicity {
        /** The engine wraps it in a transaction, and starts an overwrite with DELETE. */
        TRANSACTION,
        /** The engine fills a {@linkplain #createStaging staging table}, {@linkplain #publish publishes} and drops it. */
        STAGING,
        /** The sink does all that the request's mode and partitions ask, and commits in {@link RowSink#finish()}. */
        SINK
    }

    default Atomicity atomicity(Connection connection, WriteRequest request) throws SQLException {
        return connection.getMetaData().supportsTransactions() ? Atomicity.TRANSACTION : Atomicity.STAGING;
    }

    /** The mode of a table writer whose caller names none, given the session's usual mode and the write's options. */
    default WriteRequest.Mode writerMode(WriteRequest.Mode usual, Map<String, String> options) {
        return usual;
    }

    /** A sink for the request's table. The default sends JDBC batches of INSERT. */
    default RowSink open(Connection connection, WriteRequest request) throws SQLException {
        return new JdbcRowSink(connection, request);
    }

    /** The statement that creates a table, given its name and its columns' definitions in SQL. */
    default String createTable(String table, List<String> columns) {
        return "CREATE TABLE " + table + " (" + String.join(", ", columns) + ")";
    }

    /**
     * Whether {@link #renameTable} works on any new table. CREATE TABLE AS then fills a staging table and renames it, so
     * that not even a crash leaves an empty table under the new name.
     */
    default boolean renamesTables() {
        return false;
    }

    /** The statement that gives a table another name in its database, and fails if that name is taken. */
    default String renameTable(TableName from, TableName to, Syntax syntax) {
        return "ALTER TABLE " + syntax.table(from) + " RENAME TO " + syntax.quote(to.table());
    }

    /**
     * Creates an empty table with the request's columns. A write from several processes uses one for each part, whatever
     * its atomicity. If that is TRANSACTION the engine counts the rows that it moves, so they need not survive a crash.
     */
    default void createStaging(Connection connection, WriteRequest request, TableName staging) throws SQLException {
        String select = "SELECT " + request.columnsSql() + " FROM " + request.tableSql() + " WHERE 1 = 0";
        Rows.execute(connection, "CREATE TABLE " + request.syntax().table(staging) + " AS " + select);
    }

    /** Moves the staged rows to the request's table, in as few steps as the source allows. */
    default void publish(Connection connection, WriteRequest request, TableName staging) throws SQLException {
        if (request.mode() == WriteRequest.Mode.OVERWRITE) {
            Rows.execute(connection, "DELETE FROM " + request.tableSql());
        }
        Rows.execute(connection, request.insertFrom(staging));
    }
}
