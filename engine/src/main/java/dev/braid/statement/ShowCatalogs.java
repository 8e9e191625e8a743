package dev.braid.statement;

import dev.braid.access.Resource;
import dev.braid.catalog.Catalog;
import dev.braid.execution.QueryPlan;
import java.util.function.Predicate;

/** {@code SHOW CATALOGS [LIKE ..]}, which connects to none of them. */
record ShowCatalogs(NamePattern pattern) implements Statement.Query {
    @Override
    public QueryPlan plan(Task task) {
        Listing rows = new Listing("CatalogName", "Type", "IsCurrent", "Plugin", "Comment", "Problem");
        Predicate<String> wanted = pattern.in(task);
        for (Catalog catalog : task.catalogs().list()) {
            String name = catalog.name();
            if (wanted.test(name) && task.resolver().reveals(Resource.of(name))) {
                String current = Listing.yesOrNo(name.equals(task.session().catalog()));
                rows.add(
                        name,
                        "jdbc",
                        current,
                        catalog.pluginName(),
                        catalog.comment(),
                        catalog.problem().orElse(""));
            }
        }
        return rows.toPlan();
    }
}
