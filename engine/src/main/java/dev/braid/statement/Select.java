package dev.braid.statement;

import dev.braid.execution.QueryPlan;
import dev.braid.plan.Planner.Planned;
import dev.braid.plan.PreparedQuery;
import dev.braid.sql.Cursor;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/** A query, which the planner reads. */
record Select(PreparedQuery query) implements Statement.Query, Explainable {
    /** Whether a query comes next, maybe in parentheses. */
    static boolean isNext(Cursor in) {
        int depth = 0;
        while (in.seesAhead(depth, "(")) {
            depth++;
        }
        return in.seesAhead(depth, "SELECT") || in.seesAhead(depth, "WITH") || in.seesAhead(depth, "VALUES");
    }

    static Select parse(Cursor in) {
        if (!isNext(in)) {
            throw in.expected("a query");
        }
        return new Select(new PreparedQuery(in.rest("a query")));
    }

    @Override
    public QueryPlan plan(Task task) {
        return task.plan(planner -> query.plan(planner, task.planContext()));
    }

    @Override
    public List<String> explain(Task task, boolean analyze) {
        Planned planned = planned(task);
        if (!analyze) {
            return planned.explain(fragment -> List.of());
        }
        LongAdder rows = new LongAdder();
        task.read(planned.plan(), batch -> rows.add(batch.rowCount()));
        return Explain.withTotal(planned.explain(task.run()::notes), rows.sum(), "returned", task);
    }

    Planned planned(Task task) {
        return task.plan(planner -> planner.query(query.tokens(), task.planContext()));
    }
}
