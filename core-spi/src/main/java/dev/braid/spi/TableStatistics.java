package dev.braid.spi;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Estimates that steer the planner. They may be wrong or missing without harm to any answer.
 *
 * @param rows the number of rows, or a negative number if unknown
 * @param columns estimates for some or all columns, by the source's names
 */
public record TableStatistics(double rows, Map<String, ColumnStatistics> columns) {
    public static final TableStatistics UNKNOWN = new TableStatistics(-1, Map.of());

    /** Only a row count, from a query that takes the table's database and name as parameters. */
    public static TableStatistics ofRows(Connection connection, String query, TableName table) throws SQLException {
        List<BigDecimal> rows =
                Rows.query(connection, query, row -> row.getBigDecimal(1), table.database(), table.table());
        return rows.isEmpty() ? UNKNOWN : new TableStatistics(rows.get(0).doubleValue(), Map.of());
    }

    /**
     * Estimates for one column.
     *
     * @param distinct the number of distinct values, or a negative number if unknown
     * @param nullFraction the share of NULLs, from 0 to 1
     * @param min the text of the least value, or null
     * @param max the text of the greatest value, or null
     */
    public record ColumnStatistics(
            double distinct,
            double nullFraction,
            @Nullable String min,
            @Nullable String max) {}
}
