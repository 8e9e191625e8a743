package dev.braid.mysql;

import dev.braid.spi.RowSink;
import dev.braid.spi.Rows;
import dev.braid.spi.Syntax;
import dev.braid.spi.TableName;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.Writes;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes by LOAD DATA where the server allows it and can roll it back, and else by INSERTs of many rows. */
final class MySqlWrites implements Writes {
    private static final Set<String> TRANSACTIONAL_ENGINES =
            Set.of("InnoDB", "ndbcluster", "ROCKSDB", "TokuDB", "XtraDB");
    private static final String VIEW = "view";

    private final MySqlSessions sessions;
    private final MySqlServer server;

    MySqlWrites(MySqlSessions sessions, MySqlServer server) {
        this.sessions = sessions;
        this.server = server;
    }

    @Override
    public Atomicity atomicity(Connection connection, WriteRequest request) throws SQLException {
        String engine = engine(connection, request.table());
        return engine.equals(VIEW) || TRANSACTIONAL_ENGINES.contains(engine)
                ? Atomicity.TRANSACTION
                : Atomicity.STAGING;
    }

    @Override
    public RowSink open(Connection connection, WriteRequest request) throws SQLException {
        boolean load = !request.small()
                && Drivers.isModernConnectorJ(connection)
                && new ConnectorJ(connection).canLoad()
                && Rows.query(connection, "SELECT @@local_infile", row -> row.getBoolean(1))
                        .get(0)
                && TRANSACTIONAL_ENGINES.contains(engine(connection, request.table()))
                && written(request).containsAll(requiredColumns(connection, request.table()));
        Lane lane = load ? new LoadDataLane(request) : new InsertLane(connection, request, server.maxPacket());
        return new ChunkedSink(sessions.of(connection), lane, request.mode() == WriteRequest.Mode.STREAM);
    }

    @Override
    public String createTable(String table, List<String> columns) {
        return Writes.super.createTable(table, columns) + " DEFAULT CHARACTER SET utf8mb4";
    }

    @Override
    public boolean renamesTables() {
        return true;
    }

    @Override
    public String renameTable(TableName from, TableName to, Syntax syntax) {
        return "RENAME TABLE " + syntax.table(from) + " TO " + syntax.table(to);
    }

    /** The staging table has the target's keys, so that rows that break them fail before any is published. */
    @Override
    public void createStaging(Connection connection, WriteRequest request, TableName staging) throws SQLException {
        // A copy of any other engine's table, MERGE for one, may share the original's rows.
        if (Set.of("MyISAM", "Aria", "MEMORY").contains(engine(connection, request.table()))) {
            Rows.execute(connection, "CREATE TABLE " + request.syntax().table(staging) + " LIKE " + request.tableSql());
        } else {
            Writes.super.createStaging(connection, request, staging);
        }
    }

    @Override
    public void publish(Connection connection, WriteRequest request, TableName staging) throws SQLException {
        if (request.mode() != WriteRequest.Mode.OVERWRITE) {
            refuseDuplicates(connection, request, staging);
        }
        Writes.super.publish(connection, request, staging);
    }

    // Without this, the rows before the first duplicate would stay.
    private static void refuseDuplicates(Connection connection, WriteRequest request, TableName staging)
            throws SQLException {
        Map<String, List<String>> keys = MySqlMetadata.about(
                        connection,
                        request.table(),
                        "SELECT INDEX_NAME, COALESCE(COLUMN_NAME, '') FROM information_schema.STATISTICS",
                        "AND NON_UNIQUE = 0",
                        row -> Map.entry(row.getString(1), row.getString(2)))
                .stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
        for (Map.Entry<String, List<String>> key : keys.entrySet()) {
            String columns =
                    key.getValue().stream().map(request.syntax()::quote).collect(Collectors.joining(", "));
            String clash = "SELECT 1 FROM " + request.syntax().table(staging) + " JOIN " + request.tableSql()
                    + " USING (" + columns + ") LIMIT 1";
            if (written(request).containsAll(key.getValue())
                    && !Rows.query(connection, clash, row -> true).isEmpty()) {
                throw new SQLException("Duplicate entry for key '" + key.getKey() + "'", "23000", 1062);
            }
        }
    }

    // An INSERT that leaves one of these out is an error. LOAD DATA would store a zero, without a warning.
    private static List<String> requiredColumns(Connection connection, TableName table) throws SQLException {
        return MySqlMetadata.about(
                connection,
                table,
                "SELECT COLUMN_NAME FROM information_schema.COLUMNS",
                "AND IS_NULLABLE = 'NO' AND COLUMN_DEFAULT IS NULL AND EXTRA NOT REGEXP 'auto_increment|GENERATED'",
                row -> row.getString(1));
    }

    private static List<String> written(WriteRequest request) {
        return request.columns().stream().map(column -> column.source().name()).toList();
    }

    private static String engine(Connection connection, TableName table) throws SQLException {
        String select = "SELECT ENGINE FROM information_schema.TABLES";
        return MySqlMetadata.about(connection, table, select, "", row -> row.getString(1)).stream()
                .findFirst()
                .orElse(VIEW);
    }
}
