package dev.braid.plan.optimize;

import dev.braid.remote.Expression;
import dev.braid.remote.Relation;
import dev.braid.remote.Relation.Filter;
import dev.braid.remote.Relation.Join;
import dev.braid.remote.Trees;
import java.util.ArrayList;
import java.util.List;

/**
 * Inner joins and filters, flattened, so that they can be put together in any order.
 *
 * @param semiJoins semi and anti joins, of which only type, right side and condition count
 */
record JoinGraph(List<Relation> leaves, List<Expression> conditions, List<Join> semiJoins) {
    static JoinGraph of(Relation relation) {
        JoinGraph graph = new JoinGraph(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        graph.add(relation);
        return graph;
    }

    /** Whether a step can be part of a graph. One whose condition varies must stay where the user put it. */
    static boolean takes(Relation step) {
        boolean commutes = step instanceof Filter
                || (step instanceof Join join
                        && (join.type() == Join.Type.INNER || join.type().filters()));
        return commutes && !Trees.contains(step.expressions().get(0), Logic::varies);
    }

    /** Removes and returns the movable conditions that need only the outputs of some relations. */
    List<Expression> takeConditions(Relation... relations) {
        List<Expression> taken = conditions(relations);
        conditions.removeAll(taken);
        return taken;
    }

    /** The movable conditions that need only the outputs of some relations. */
    List<Expression> conditions(Relation... relations) {
        return conditions.stream()
                .filter(condition -> Logic.isMovable(condition) && covers(condition, relations))
                .toList();
    }

    static boolean covers(Expression expression, Relation... relations) {
        var missing = Trees.symbols(expression);
        for (Relation relation : relations) {
            relation.outputs().forEach(missing::remove);
        }
        return missing.isEmpty();
    }

    /** Joins the leaves, each next to one that it shares a condition with, and puts all that is left on top. */
    Relation join() {
        List<Relation> waiting = new ArrayList<>(leaves);
        Relation joined = waiting.remove(0);
        while (!waiting.isEmpty()) {
            Relation left = joined;
            Relation right = waiting.stream()
                    .filter(leaf -> !links(left, leaf).isEmpty())
                    .findFirst()
                    .orElse(waiting.get(0));
            waiting.removeIf(leaf -> leaf == right);
            joined = new Join(Join.Type.INNER, left, right, Logic.and(takeConditions(left, right)));
        }
        joined = Logic.filter(joined, takeConditions(joined));
        for (Join semi : semiJoins) {
            joined = new Join(semi.type(), joined, semi.right(), semi.condition());
        }
        return Logic.filter(joined, conditions);
    }

    /** The conditions that need both of two relations, and no other. */
    List<Expression> links(Relation left, Relation right) {
        return conditions(left, right).stream()
                .filter(condition -> !covers(condition, left) && !covers(condition, right))
                .toList();
    }

    private void add(Relation relation) {
        if (!takes(relation)) {
            leaves.add(relation);
        } else if (relation instanceof Join join && join.type().filters()) {
            add(join.left());
            semiJoins.add(join);
        } else {
            relation.inputs().forEach(this::add);
            conditions.addAll(Trees.conjuncts(relation.expressions().get(0)));
        }
    }
}
