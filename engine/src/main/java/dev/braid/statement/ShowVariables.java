package dev.braid.statement;

import dev.braid.execution.QueryPlan;
import java.util.function.Predicate;

/** {@code SHOW VARIABLES [LIKE ..]}. */
record ShowVariables(NamePattern pattern) implements Statement.Query {
    @Override
    public QueryPlan plan(Task task) {
        Listing rows = new Listing("Variable_name", "Value", "Default_Value");
        Predicate<String> wanted = pattern.ignoringCaseIn(task);
        for (Variable variable : Variable.values()) {
            if (wanted.test(variable.toString())) {
                rows.add(
                        variable.toString(),
                        task.session().get(variable).toString(),
                        variable.defaultValue(task.settings()).toString());
            }
        }
        return rows.toPlan();
    }
}
