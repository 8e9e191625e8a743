package dev.braid.plan.optimize;

import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Subquery;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Expression.Window;
import dev.braid.remote.Relation;
import dev.braid.remote.Relation.Join;
import dev.braid.remote.Relation.Project;
import dev.braid.remote.Relation.SetOperation;
import dev.braid.remote.Relation.Sort;
import dev.braid.remote.SortKey;
import dev.braid.remote.Trees;
import java.util.List;
import java.util.Map;

/** Copies a LIMIT that stays local into the sources below it, wherever no step in between can drop a row. */
final class LimitPushdown {
    private final Reach reach;

    LimitPushdown(Reach reach) {
        this.reach = reach;
    }

    Relation apply(Relation relation) {
        Relation step = relation.map(this::apply, this::inSubqueries);
        if (step instanceof Sort sort && sort.limit() > 0 && !reach.pushable(sort)) {
            return sort.mapInputs(input -> first(input, sort.keys(), sort.offset() + sort.limit()));
        }
        return step;
    }

    private Expression inSubqueries(Expression expression) {
        if (expression instanceof Subquery subquery && subquery.form() == Subquery.Form.EXISTS) {
            return subquery.with(first(apply(subquery.query()), List.of(), 1));
        }
        Expression changed = expression.map(this::inSubqueries);
        return changed instanceof Subquery subquery ? subquery.with(apply(subquery.query())) : changed;
    }

    /** A relation that still has its first rows in some order, and maybe no others. */
    private Relation first(Relation relation, List<SortKey> keys, long count) {
        Sort cut = new Sort(relation, keys, 0, count);
        if (reach.pushable(cut)) {
            return cut;
        } else if (relation instanceof Project project
                && project.expressions().stream().noneMatch(value -> Trees.contains(value, Window.class))) {
            List<SortKey> below = by(keys, project.columns());
            return below.stream().allMatch(key -> Logic.isMovable(key.value()))
                    ? project.mapInputs(input -> first(input, below, count))
                    : relation;
        } else if (relation instanceof SetOperation union && union.type() == SetOperation.Type.UNION) {
            return union.mapInputs(branch -> first(branch, by(keys, FilterPushdown.byPosition(union, branch)), count));
        } else if (relation instanceof Join join
                && join.type() == Join.Type.LEFT
                && keys.stream().allMatch(key -> Trees.covers(key.value(), join.left()))) {
            return new Join(Join.Type.LEFT, first(join.left(), keys, count), join.right(), join.condition());
        }
        return relation;
    }

    private static List<SortKey> by(List<SortKey> keys, Map<Symbol, Expression> columns) {
        return SortKey.map(keys, value -> Trees.substitute(value, columns));
    }
}
