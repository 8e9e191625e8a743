package dev.braid.statement;

import dev.braid.access.Privilege;
import dev.braid.catalog.Table;
import dev.braid.execution.QueryPlan;
import dev.braid.spi.data.DataType;
import org.jspecify.annotations.Nullable;

/** {@code SHOW TABLE STATS t}. */
record ShowTableStats(Name name) implements Statement.Query {
    /** An estimate as a whole number, or null if it is unknown. */
    static @Nullable Long rounded(double estimate) {
        return estimate < 0 ? null : Math.round(estimate);
    }

    @Override
    public QueryPlan plan(Task task) {
        Database database = task.resolver().databaseOf(name);
        Table table = task.resolver().table(database, name.last(), Privilege.SELECT);
        String origin = database.catalog().storedStatistics(table).isPresent() ? "ANALYZE" : "source";
        Listing rows =
                new Listing("table_name").and(DataType.BIGINT, "row_count").and(DataType.STRING, "origin");
        rows.add(table.name(), rounded(task.resolver().statistics(table).rows()), origin);
        return rows.toPlan();
    }
}
