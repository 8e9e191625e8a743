package dev.braid.statement;

import dev.braid.execution.QueryPlan;
import dev.braid.function.Functions;

/** {@code SHOW FUNCTIONS [LIKE ..]}. */
record ShowFunctions(NamePattern pattern) implements Statement.Query {
    @Override
    public QueryPlan plan(Task task) {
        Listing rows = new Listing("Function", "Kind");
        Functions.names().stream()
                .filter(pattern.ignoringCaseIn(task))
                .sorted()
                .forEach(name ->
                        rows.add(name, Functions.role(name).orElseThrow().name()));
        return rows.toPlan();
    }
}
