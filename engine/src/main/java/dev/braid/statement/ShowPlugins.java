package dev.braid.statement;

import dev.braid.execution.QueryPlan;
import dev.braid.plugin.PluginStatus;
import java.util.Objects;
import java.util.function.Predicate;

/** {@code SHOW PLUGINS [LIKE ..]}, with the reason for each that cannot be loaded. */
record ShowPlugins(NamePattern pattern) implements Statement.Query {
    @Override
    public QueryPlan plan(Task task) {
        Listing rows = new Listing("Name", "Urls", "Location", "Problem");
        Predicate<String> wanted = pattern.ignoringCaseIn(task);
        for (PluginStatus plugin : task.catalogs().plugins()) {
            if (wanted.test(plugin.name())) {
                String problem = Objects.requireNonNullElse(plugin.problem(), "");
                rows.add(plugin.name(), String.join(" ", plugin.urls()), plugin.location(), problem);
            }
        }
        return rows.toPlan();
    }
}
