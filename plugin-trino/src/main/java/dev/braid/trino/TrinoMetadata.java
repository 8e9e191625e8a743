package dev.braid.trino;

import dev.braid.spi.Metadata;
import dev.braid.spi.Rows;
import dev.braid.spi.SourceColumn;
import dev.braid.spi.Syntax;
import dev.braid.spi.TableName;
import dev.braid.spi.TableStatistics;
import dev.braid.spi.TableStatistics.ColumnStatistics;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Asks only the URL's catalog, where the drivers' own metadata would visit every catalog of the server. */
final class TrinoMetadata implements Metadata {
    private final Syntax syntax;

    TrinoMetadata(Syntax syntax) {
        this.syntax = syntax;
    }

    @Override
    public List<String> databases(Connection connection) throws SQLException {
        return Rows.query(connection, "SHOW SCHEMAS", row -> row.getString(1));
    }

    @Override
    public List<String> tables(Connection connection, String database) throws SQLException {
        String sql = "SELECT table_name FROM information_schema.tables WHERE table_schema = " + syntax.text(database);
        return Rows.query(connection, sql, row -> row.getString(1));
    }

    // Whether a column is said to be NOT NULL is up to each connector, and need not hold for the files under it.
    @Override
    public List<SourceColumn> columns(Connection connection, TableName table) throws SQLException {
        String sql = "SELECT column_name, data_type FROM information_schema.columns WHERE table_schema = "
                + syntax.text(table.database()) + " AND table_name = " + syntax.text(table.table())
                + " ORDER BY ordinal_position";
        return Rows.query(
                connection,
                sql,
                row -> new SourceColumn(
                        row.getString(1), row.getString(2), row.getString(2), Types.OTHER, 0, null, true, "binary"));
    }

    @Override
    public List<String> primaryKey(Connection connection, TableName table) {
        return List.of();
    }

    // The row without a column's name is about the whole table.
    @Override
    public TableStatistics statistics(Connection connection, TableName table) throws SQLException {
        double rows = -1;
        Map<String, ColumnStatistics> columns = new HashMap<>();
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SHOW STATS FOR " + syntax.table(table))) {
            while (row.next()) {
                String column = row.getString("column_name");
                if (column == null) {
                    rows = estimate(row, "row_count");
                } else {
                    columns.put(
                            column,
                            new ColumnStatistics(
                                    estimate(row, "distinct_values_count"),
                                    row.getDouble("nulls_fraction"),
                                    row.getString("low_value"),
                                    row.getString("high_value")));
                }
            }
        }
        return new TableStatistics(rows, columns);
    }

    private static double estimate(ResultSet row, String name) throws SQLException {
        double value = row.getDouble(name);
        return row.wasNull() ? -1 : value;
    }
}
