package dev.braid.statement;

import dev.braid.access.Privilege;

/** {@code DROP STATS t}, which undoes ANALYZE, so that the source's own estimates serve again. */
record DropStats(Name name) implements Statement.Command {
    @Override
    public long execute(Task task) {
        task.catalogs().storeStatistics(task.resolver().table(name, Privilege.SELECT), null);
        return 0;
    }
}
