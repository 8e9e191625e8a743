package dev.braid.plan.optimize;

import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Relation;
import dev.braid.remote.Relation.Filter;
import dev.braid.remote.Relation.Join;
import dev.braid.remote.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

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

    JoinGraph copy() {
        return new JoinGraph(new ArrayList<>(leaves), new ArrayList<>(conditions), new ArrayList<>(semiJoins));
    }

    /** Changes each relation inside the graph: its leaves, its subqueries, and the right sides of its semi-joins. */
    void mapParts(UnaryOperator<Relation> change) {
        conditions.replaceAll(condition -> Trees.mapQueries(condition, change));
        semiJoins.replaceAll(semi -> new Join(semi.type(), semi.left(), change.apply(semi.right()), semi.condition()));
        leaves.replaceAll(change);
    }

    /** The join of each two leaves that movable conditions link, on all of those, in the order of the leaves. */
    List<Join> pairs() {
        int count = leaves.size();
        Map<Symbol, Integer> owners = new HashMap<>();
        for (int i = 0; i < count; i++) {
            for (Symbol output : leaves.get(i).outputs()) {
                owners.put(output, i);
            }
        }
        Map<Integer, List<Expression>> links = new TreeMap<>();
        for (Expression condition : conditions) {
            int[] needed = Trees.symbols(condition).stream()
                    .mapToInt(symbol -> owners.getOrDefault(symbol, -1))
                    .distinct()
                    .sorted()
                    .toArray();
            if (needed.length == 2 && needed[0] >= 0 && Logic.isMovable(condition)) {
                links.computeIfAbsent(needed[0] * count + needed[1], pair -> new ArrayList<>())
                        .add(condition);
            }
        }
        return links.entrySet().stream()
                .map(link -> new Join(
                        Join.Type.INNER,
                        leaves.get(link.getKey() / count),
                        leaves.get(link.getKey() % count),
                        Logic.and(link.getValue())))
                .toList();
    }

    /** Replaces the two leaves of a join, and its conditions, by a relation that has its rows. */
    void merge(Join join, Relation joined) {
        conditions.removeAll(Trees.conjuncts(join.condition()));
        leaves.replaceAll(leaf -> leaf == join.left() ? joined : leaf);
        leaves.removeIf(leaf -> leaf == join.right());
    }

    /** A leaf with the semi-joins that need no other leaf and pass a test, which the graph then no longer has. */
    Relation withSemiJoins(Relation leaf, Predicate<Join> wanted) {
        Relation joined = leaf;
        for (Join semi : List.copyOf(semiJoins)) {
            Join here = new Join(semi.type(), joined, semi.right(), semi.condition());
            if (Trees.covers(semi.condition(), joined, semi.right()) && wanted.test(here)) {
                semiJoins.remove(semi);
                joined = here;
            }
        }
        return joined;
    }

    /** The same, and then with the conditions that need no other leaf. */
    Relation narrowed(Relation leaf, Predicate<Join> wanted) {
        Relation joined = withSemiJoins(leaf, wanted);
        return Logic.filter(joined, takeConditions(joined));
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
                .filter(condition -> Logic.isMovable(condition) && Trees.covers(condition, relations))
                .toList();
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
    private List<Expression> links(Relation left, Relation right) {
        return conditions(left, right).stream()
                .filter(condition -> !Trees.covers(condition, left) && !Trees.covers(condition, right))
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
