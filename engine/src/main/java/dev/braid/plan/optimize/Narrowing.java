package dev.braid.plan.optimize;

import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Relation;
import dev.braid.remote.Relation.Aggregate;
import dev.braid.remote.Relation.Filter;
import dev.braid.remote.Relation.Join;
import dev.braid.remote.Relation.Project;
import dev.braid.remote.Relation.Scan;
import dev.braid.remote.Relation.SetOperation;
import dev.braid.remote.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Adds a condition to a finished fragment, next to the table that it tests, and moves nothing else. */
public final class Narrowing {
    private Narrowing() {}

    public static Relation apply(Relation step, Expression condition) {
        if (step instanceof Filter filter) {
            if (!(filter.input() instanceof Scan)) {
                return filter.mapInputs(input -> apply(input, condition));
            }
            List<Expression> both = new ArrayList<>(Trees.conjuncts(filter.condition()));
            both.add(condition);
            return Logic.filter(filter.input(), both);
        } else if (step instanceof Project project) {
            return through(project, project.columns(), condition);
        } else if (step instanceof Aggregate aggregate
                && aggregate.keys().keySet().containsAll(Trees.symbols(condition))) {
            return through(aggregate, aggregate.keys(), condition);
        } else if (step instanceof SetOperation union) {
            return union.mapInputs(
                    branch -> apply(branch, Trees.substitute(condition, FilterPushdown.byPosition(union, branch))));
        } else if (step instanceof Join join && join.type() != Join.Type.FULL && Trees.covers(condition, join.left())) {
            return new Join(join.type(), apply(join.left(), condition), join.right(), join.condition());
        } else if (step instanceof Join join && join.type() == Join.Type.INNER) {
            return new Join(join.type(), join.left(), apply(join.right(), condition), join.condition());
        }
        return new Filter(step, condition);
    }

    private static Relation through(Relation step, Map<Symbol, Expression> columns, Expression condition) {
        return step.mapInputs(input -> apply(input, Trees.substitute(condition, columns)));
    }
}
