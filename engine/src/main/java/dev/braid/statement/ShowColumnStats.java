package dev.braid.statement;

import dev.braid.access.Privilege;
import dev.braid.catalog.Table;
import dev.braid.catalog.TableColumn;
import dev.braid.execution.QueryPlan;
import dev.braid.spi.TableStatistics;
import dev.braid.spi.TableStatistics.ColumnStatistics;
import dev.braid.spi.data.DataType;

/** {@code SHOW COLUMN STATS t [(columns)]}. */
record ShowColumnStats(Name name, ColumnList columns) implements Statement.Query {
    @Override
    public QueryPlan plan(Task task) {
        Table table = task.resolver().table(name, Privilege.SELECT);
        TableStatistics statistics = task.resolver().statistics(table);
        Long count = ShowTableStats.rounded(statistics.rows());
        Listing rows = new Listing("column_name")
                .and(DataType.BIGINT, "count", "ndv", "num_null")
                .and(DataType.STRING, "min", "max");
        for (TableColumn column : columns.of(table)) {
            ColumnStatistics known = statistics.columns().get(column.source().name());
            if (known == null) {
                rows.add(column.name(), count, null, null, null, null);
            } else {
                Long nulls = count == null ? null : ShowTableStats.rounded(count * known.nullFraction());
                rows.add(
                        column.name(),
                        count,
                        ShowTableStats.rounded(known.distinct()),
                        nulls,
                        known.min(),
                        known.max());
            }
        }
        return rows.toPlan();
    }
}
