package dev.braid.statement;

import dev.braid.access.Privilege;
import dev.braid.execution.RowConverter;
import dev.braid.plan.Planner;
import dev.braid.sql.Cursor;
import dev.braid.sql.Token;
import java.util.List;

/** {@code UPDATE} and {@code DELETE}, which run whole at their table's source or not at all. */
record Change(Name table, List<Token> tokens) implements Statement.Command, Explainable {
    static Change parse(Cursor in) {
        List<Token> tokens = in.rest("a statement");
        Cursor head = new Cursor(tokens);
        if (!head.accept("UPDATE")) {
            head.expect("DELETE", "FROM");
        }
        return new Change(Name.ofTable(head), tokens);
    }

    @Override
    public long execute(Task task) {
        return apply(task, planned(task));
    }

    @Override
    public List<String> explain(Task task, boolean analyze) {
        Planner.Change change = planned(task);
        String verb = tokens.get(0).is("UPDATE") ? "UPDATE " : "DELETE FROM ";
        List<String> lines = List.of(verb + change.table().name(), "  QUERY: " + change.sql());
        return analyze ? Explain.withTotal(lines, apply(task, change), "changed", task) : lines;
    }

    private Planner.Change planned(Task task) {
        task.requireCurrent(
                task.resolver().table(task.resolver().writableDatabaseOf(table), table.last(), Privilege.LOAD));
        return task.plan(planner -> planner.change(tokens, task.planContext()));
    }

    private static long apply(Task task, Planner.Change change) {
        change.unchecked().forEach((column, values) -> {
            RowConverter checker =
                    new RowConverter(List.of(column), task.session().zone());
            task.read(values.plan(), checker::convert);
        });
        return task.run().execute(change.table().source(), change.sql());
    }
}
