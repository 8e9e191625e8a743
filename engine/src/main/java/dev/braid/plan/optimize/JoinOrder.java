package dev.braid.plan.optimize;

import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Operation;
import dev.braid.remote.Operator;
import dev.braid.remote.Relation;
import dev.braid.remote.Relation.Filter;
import dev.braid.remote.Relation.Join;
import dev.braid.remote.Trees;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gathers what each source can run of a graph of joins and filters: its conditions, and the joins among its tables that
 * do not multiply rows. All other joins stay local, for {@link LocalJoinOrder}.
 */
final class JoinOrder {
    private final Reach reach;
    private final Estimates estimates;

    JoinOrder(Reach reach, Estimates estimates) {
        this.reach = reach;
        this.estimates = estimates;
    }

    Relation apply(Relation relation) {
        if (!JoinGraph.takes(relation)) {
            return Trees.mapQueries(relation, this::apply);
        }
        JoinGraph graph = JoinGraph.of(relation);
        graph.mapParts(this::apply);
        graph.leaves().replaceAll(leaf -> graph.withSemiJoins(withPushableConditions(leaf, graph), this::goesDown));
        boolean merged = true;
        while (merged) {
            merged = mergeBestPair(graph);
        }
        graph.leaves().replaceAll(leaf -> graph.narrowed(leaf, this::goesDown));
        return graph.join();
    }

    /** A leaf with the conditions that its source can test, and the part that it can test of each other one. */
    private Relation withPushableConditions(Relation leaf, JoinGraph graph) {
        List<Expression> own = graph.conditions(leaf);
        Relation whole = Logic.filter(leaf, own);
        if (!reach.pushable(leaf) || reach.pushable(whole)) {
            graph.conditions().removeAll(own);
            return whole;
        }
        List<Expression> pushed = new ArrayList<>();
        for (Expression condition : own) {
            Expression cover = Operation.test(Operator.COVER, condition);
            if (reach.pushable(new Filter(leaf, condition))) {
                pushed.add(condition);
                graph.conditions().remove(condition);
            } else if (reach.pushable(new Filter(leaf, cover))) {
                pushed.add(cover);
            }
        }
        return Logic.filter(leaf, pushed);
    }

    private boolean mergeBestPair(JoinGraph graph) {
        Join best = null;
        double bestGrowth = Placement.MAX_GROWTH;
        for (Join pair : graph.pairs()) {
            Join join = pushablePart(pair);
            double growth = join == null
                    ? Double.POSITIVE_INFINITY
                    : estimates.rows(join) / (estimates.rows(join.left()) + estimates.rows(join.right()));
            if (growth < bestGrowth) {
                best = join;
                bestGrowth = growth;
            }
        }
        if (best != null) {
            graph.merge(best, best);
        }
        return best != null;
    }

    private @Nullable Join pushablePart(Join pair) {
        Relation first = pair.left();
        Relation second = pair.right();
        if (!reach.pushable(first) || !reach.pushable(second) || Reach.source(first) != Reach.source(second)) {
            return null;
        }
        // A join on the right would have to be written as a subquery.
        Relation left = second instanceof Join && !(first instanceof Join) ? second : first;
        Relation right = left == first ? second : first;
        List<Expression> links = Trees.conjuncts(pair.condition()).stream()
                .filter(link -> reach.pushable(new Join(Join.Type.INNER, left, right, link)))
                .toList();
        Join join = new Join(Join.Type.INNER, left, right, Logic.and(links));
        return !links.isEmpty() && pays(join) ? join : null;
    }

    private boolean goesDown(Join semi) {
        return reach.pushable(semi) && pays(semi);
    }

    private boolean pays(Join join) {
        return new Waste(estimates).of(join).isEmpty();
    }
}
