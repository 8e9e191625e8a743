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
 * do not multiply rows. The order of all other joins is left to DuckDB, which by then knows the sizes.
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
        graph.conditions().replaceAll(condition -> Trees.mapQueries(condition, this::apply));
        graph.semiJoins().replaceAll(semi -> new Join(semi.type(), semi.left(), apply(semi.right()), semi.condition()));
        graph.leaves().replaceAll(leaf -> withSemiJoins(withPushableConditions(apply(leaf), graph), graph));
        boolean merged = true;
        while (merged) {
            merged = mergeBestPair(graph);
        }
        graph.leaves().replaceAll(leaf -> {
            Relation group = withSemiJoins(leaf, graph);
            return Logic.filter(group, graph.takeConditions(group));
        });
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

    private Relation withSemiJoins(Relation leaf, JoinGraph graph) {
        Relation joined = leaf;
        for (Join semi : List.copyOf(graph.semiJoins())) {
            Join here = new Join(semi.type(), joined, semi.right(), semi.condition());
            if (JoinGraph.covers(semi.condition(), joined, semi.right()) && reach.pushable(here) && pays(here)) {
                graph.semiJoins().remove(semi);
                joined = here;
            }
        }
        return joined;
    }

    private boolean mergeBestPair(JoinGraph graph) {
        List<Relation> leaves = graph.leaves();
        Join best = null;
        double bestGrowth = Placement.MAX_GROWTH;
        for (int i = 0; i < leaves.size(); i++) {
            for (int j = i + 1; j < leaves.size(); j++) {
                Join join = pushableJoin(leaves.get(i), leaves.get(j), graph);
                double growth = join == null
                        ? Double.POSITIVE_INFINITY
                        : estimates.rows(join) / (estimates.rows(join.left()) + estimates.rows(join.right()));
                if (growth < bestGrowth) {
                    best = join;
                    bestGrowth = growth;
                }
            }
        }
        if (best == null) {
            return false;
        }
        Join chosen = best;
        graph.conditions().removeAll(Trees.conjuncts(chosen.condition()));
        leaves.replaceAll(leaf -> leaf == chosen.left() ? chosen : leaf);
        leaves.removeIf(leaf -> leaf == chosen.right());
        return true;
    }

    private @Nullable Join pushableJoin(Relation first, Relation second, JoinGraph graph) {
        if (!reach.pushable(first) || !reach.pushable(second) || Reach.source(first) != Reach.source(second)) {
            return null;
        }
        // A join on the right would have to be written as a subquery.
        Relation left = second instanceof Join && !(first instanceof Join) ? second : first;
        Relation right = left == first ? second : first;
        List<Expression> links = graph.links(left, right).stream()
                .filter(link -> reach.pushable(new Join(Join.Type.INNER, left, right, link)))
                .toList();
        Join join = new Join(Join.Type.INNER, left, right, Logic.and(links));
        return !links.isEmpty() && pays(join) ? join : null;
    }

    private boolean pays(Join join) {
        return new Waste(estimates).of(join).isEmpty();
    }
}
