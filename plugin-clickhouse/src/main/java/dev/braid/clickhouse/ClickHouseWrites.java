package dev.braid.clickhouse;

import dev.braid.spi.RowSink;
import dev.braid.spi.Rows;
import dev.braid.spi.Syntax;
import dev.braid.spi.TableName;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.WriteRequest.Mode;
import dev.braid.spi.Writes;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** The server cannot roll back, so a write of more than one block fills a staging table first. */
final class ClickHouseWrites implements Writes {
    /** How a staging table is made, and how its rows reach the target. */
    private enum Route {
        /** A twin of a MergeTree table, whose parts are linked into the target. */
        PARTS,
        /** A twin of another table that keeps its own rows. It can take the target's place. */
        TWIN,
        /** A plain table that is copied by an INSERT, which views and replicas see. */
        INSERT
    }

    private final Server server;

    ClickHouseWrites(Server server) {
        this.server = server;
    }

    // The server checks a whole block before it stores any of it.
    @Override
    public Atomicity atomicity(Connection connection, WriteRequest request) {
        return request.isSmallAppend() ? Atomicity.SINK : Atomicity.STAGING;
    }

    @Override
    public RowSink open(Connection connection, WriteRequest request) throws SQLException {
        return new ClickHouseWriter(new Exchange(connection), request, server);
    }

    @Override
    public String createTable(String table, List<String> columns) {
        return Writes.super.createTable(table, columns) + " ENGINE = MergeTree ORDER BY tuple()";
    }

    @Override
    public boolean renamesTables() {
        return true;
    }

    @Override
    public String renameTable(TableName from, TableName to, Syntax syntax) {
        return "RENAME TABLE " + syntax.table(from) + " TO " + syntax.table(to);
    }

    // Every staging table has the target's constraints, so that a bad row fails before any row is published.
    @Override
    public void createStaging(Connection connection, WriteRequest request, TableName staging) throws SQLException {
        boolean twin = route(connection, request) != Route.INSERT;
        if (!twin && request.mode() == Mode.OVERWRITE) {
            throw new BraidException(
                    ErrorCode.NOT_SUPPORTED,
                    "ClickHouse cannot replace the rows of " + request.table()
                            + " at once, since it is replicated, feeds a view or "
                            + "keeps its rows elsewhere. TRUNCATE it with EXECUTE_STMT, and then INSERT");
        }
        String create = "CREATE TABLE " + request.syntax().table(staging) + " AS " + request.tableSql();
        new Exchange(connection).execute(twin ? create : create + " ENGINE = Log", id -> server.forQuery());
    }

    @Override
    public void publish(Connection connection, WriteRequest request, TableName staging) throws SQLException {
        String target = request.tableSql();
        String staged = request.syntax().table(staging);
        String sql;
        if (request.mode() == Mode.OVERWRITE) {
            sql = "EXCHANGE TABLES " + staged + " AND " + target;
        } else if (server.year() >= 25 && route(connection, request) == Route.PARTS) {
            sql = "ALTER TABLE " + target + " ATTACH PARTITION ALL FROM " + staged;
        } else {
            sql = request.insertFrom(staging);
        }
        new Exchange(connection).execute(sql, server::forInsert);
    }

    private static Route route(Connection connection, WriteRequest request) throws SQLException {
        String sql = "SELECT engine FROM system.tables WHERE empty(dependencies_table) AND "
                + ClickHouseMetadata.isTable("name", request.table());
        String engine = String.join("", Rows.query(connection, sql, row -> row.getString(1)));
        if (engine.endsWith("MergeTree") && !engine.startsWith("Replicated") && !engine.startsWith("Shared")) {
            return Route.PARTS;
        }
        return engine.equals("Memory") || engine.endsWith("Log") ? Route.TWIN : Route.INSERT;
    }
}
