package dev.braid.clickhouse;

import dev.braid.spi.Metadata;
import dev.braid.spi.Rows;
import dev.braid.spi.SourceColumn;
import dev.braid.spi.Syntax;
import dev.braid.spi.TableName;
import dev.braid.spi.TableStatistics;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the {@code system} tables. A sorting key is not unique, so no table has a primary key. */
final class ClickHouseMetadata implements Metadata {
    private final Server server;

    ClickHouseMetadata(Server server) {
        this.server = server;
    }

    /** The condition for a table's rows in a system table that has its name in some column. */
    static String isTable(String nameColumn, TableName table) {
        return "database = " + ClickHouseSyntax.string(table.database()) + " AND " + nameColumn + " = "
                + ClickHouseSyntax.string(table.table());
    }

    @Override
    public boolean databasesAreSchemas(Connection connection) {
        return true;
    }

    @Override
    public boolean isSystemDatabase(String database) {
        return database.equals("system") || Metadata.super.isSystemDatabase(database);
    }

    @Override
    public List<String> databases(Connection connection) throws SQLException {
        return names(connection, "SELECT name FROM system.databases");
    }

    @Override
    public Optional<String> defaultDatabase(Connection connection) throws SQLException {
        return names(connection, "SELECT currentDatabase()").stream().findFirst();
    }

    @Override
    public List<String> tables(Connection connection, String database) throws SQLException {
        return names(
                connection,
                "SELECT name FROM system.tables WHERE name NOT LIKE '.inner%' AND database = "
                        + ClickHouseSyntax.string(database));
    }

    // An EPHEMERAL column only feeds the defaults of others, and cannot be selected.
    @Override
    public List<SourceColumn> columns(Connection connection, TableName table) throws SQLException {
        String sql = "SELECT name, type FROM system.columns WHERE default_kind <> 'EPHEMERAL' AND "
                + isTable("table", table) + " ORDER BY position";
        return Rows.query(connection, sql, row -> column(row.getString(1), row.getString(2)));
    }

    @Override
    public List<String> primaryKey(Connection connection, TableName table) {
        return List.of();
    }

    @Override
    public String signature(Connection connection, TableName table, Syntax syntax) throws SQLException {
        return columns(connection, table).toString();
    }

    @Override
    public TableStatistics statistics(Connection connection, TableName table) throws SQLException {
        String sql = "SELECT total_rows FROM system.tables WHERE total_rows IS NOT NULL AND " + isTable("name", table);
        List<Double> rows = Rows.query(connection, sql, row -> row.getDouble(1));
        return rows.isEmpty() ? TableStatistics.UNKNOWN : new TableStatistics(rows.get(0), Map.of());
    }

    // Past the driver's parser, and read-only. The line break ends any comment that the query ends with.
    @Override
    public List<SourceColumn> describe(Connection connection, String query) throws SQLException {
        try (InputStream body = new Exchange(connection).query("DESCRIBE (" + query + "\n)", server.forVerbatim())) {
            Response in = new Response(body);
            int fields = in.length();
            skip(in, 2 * fields);
            List<SourceColumn> columns = new ArrayList<>();
            while (in.hasMore()) {
                columns.add(column(in.string(), in.string()));
                skip(in, fields - 2);
            }
            return columns;
        } catch (IOException e) {
            throw Failures.of(e);
        }
    }

    private static void skip(Response in, int strings) throws SQLException {
        for (int i = 0; i < strings; i++) {
            in.string();
        }
    }

    private static List<String> names(Connection connection, String sql) throws SQLException {
        return Rows.query(connection, sql, row -> row.getString(1));
    }

    // Integers meet natively at any width. Other types can overflow or be converted when they meet a different one.
    private static SourceColumn column(String name, String declared) {
        ColumnType type = ColumnType.parse(declared);
        boolean integer = type.numberWidth() > 0 && !type.name().equals("Decimal") && type.numberWidth() <= Long.BYTES;
        String comparedAs = integer ? "integer" : type.toString();
        return new SourceColumn(name, type.name(), declared, Types.OTHER, 0, null, type.nullable(), comparedAs);
    }
}
