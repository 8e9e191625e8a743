package dev.braid.postgresql;

import dev.braid.spi.Rows;
import dev.braid.spi.Syntax;
import dev.braid.spi.TableName;
import dev.braid.spi.TableStatistics;
import dev.braid.spi.TableStatistics.ColumnStatistics;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The estimates of the server's own planner, which has them for views and unanalysed tables too. */
final class PostgresqlStatistics {
    private static final Pattern ROWS = Pattern.compile("rows=(\\d+) width=\\d+\\)$");

    // The histogram leaves out the commonest values, so the extremes may be in either list.
    private static final String COLUMNS = """
            SELECT s.attname, s.n_distinct, s.null_frac, e.sorted[1], e.sorted[cardinality(e.sorted)]
            FROM %s
            JOIN pg_catalog.pg_stats s ON s.schemaname = n.nspname AND s.tablename = c.relname
            JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND a.attname = s.attname
            JOIN pg_catalog.pg_type t ON t.oid = a.atttypid
            LEFT JOIN LATERAL (
                SELECT array_agg(regexp_replace(v, '[+]00$', '')
                    ORDER BY CASE WHEN t.typcategory = 'N' THEN v::numeric END, v COLLATE "C") AS sorted
                FROM unnest(CASE WHEN t.typname ~ '^(int[248]|float[48]|numeric|date|timestamp(tz)?)$'
                    THEN s.histogram_bounds::text::text[] || s.most_common_vals::text::text[] END) v
                WHERE v ~ '^-?[0-9][-+0-9e.: ]*$') e ON true
            ORDER BY s.inherited""".formatted(PostgresqlMetadata.TABLE);

    private PostgresqlStatistics() {}

    static TableStatistics of(Connection connection, TableName table) throws SQLException {
        String explain = "EXPLAIN SELECT FROM " + Syntax.quotingWith("\"").table(table);
        Matcher estimate = ROWS.matcher(
                Rows.query(connection, explain, row -> row.getString(1)).get(0));
        if (!estimate.find()) {
            return TableStatistics.UNKNOWN;
        }
        double rows = Double.parseDouble(estimate.group(1));
        Map<String, ColumnStatistics> columns = new HashMap<>();
        Rows.query(
                        connection,
                        COLUMNS,
                        row -> Map.entry(row.getString(1), column(row, rows)),
                        table.database(),
                        table.table())
                .forEach(column -> columns.put(column.getKey(), column.getValue()));
        return new TableStatistics(rows, columns);
    }

    // A negative count is a share of the rows, and zero is unknown.
    private static ColumnStatistics column(ResultSet row, double rows) throws SQLException {
        double count = row.getDouble(2);
        double distinct = count < 0 ? -count * rows : count == 0 ? -1 : count;
        return new ColumnStatistics(distinct, row.getDouble(3), row.getString(4), row.getString(5));
    }
}
