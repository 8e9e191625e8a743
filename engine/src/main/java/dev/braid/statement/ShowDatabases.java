package dev.braid.statement;

import dev.braid.execution.QueryPlan;
import dev.braid.sql.Cursor;
import org.jspecify.annotations.Nullable;

/** {@code SHOW DATABASES [FROM c] [LIKE ..]}. */
record ShowDatabases(@Nullable String catalog, NamePattern pattern) implements Statement.Query {
    static ShowDatabases parse(Cursor in) {
        return new ShowDatabases(
                in.acceptAny("FROM", "IN") ? in.name("a catalog's name") : null, NamePattern.parse(in));
    }

    @Override
    public QueryPlan plan(Task task) {
        Listing rows = new Listing("Database");
        task.resolver().databases(task.resolver().catalog(catalog)).stream()
                .map(Database::name)
                .filter(pattern.in(task))
                .forEach(rows::add);
        return rows.toPlan();
    }
}
