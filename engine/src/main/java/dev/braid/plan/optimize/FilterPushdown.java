package dev.braid.plan.optimize;

import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Operator;
import dev.braid.remote.Relation;
import dev.braid.remote.Relation.Aggregate;
import dev.braid.remote.Relation.Join;
import dev.braid.remote.Relation.Project;
import dev.braid.remote.Relation.SetOperation;
import dev.braid.remote.Relation.Sort;
import dev.braid.remote.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Moves each condition as close to its tables as it can go, with all that follows from it. */
final class FilterPushdown {
    private FilterPushdown() {}

    static Relation apply(Relation relation) {
        return push(relation, List.of());
    }

    /** The rows of a relation that meet some movable conditions on its outputs. */
    private static Relation push(Relation relation, List<Expression> conditions) {
        if (JoinGraph.takes(relation)) {
            return intoGraph(JoinGraph.of(relation), conditions);
        } else if (relation instanceof Join join && (join.type() == Join.Type.LEFT || join.type() == Join.Type.FULL)) {
            return intoOuterJoin(join, conditions);
        } else if (relation instanceof Project project) {
            return through(project, Logic.openColumns(project), conditions);
        } else if (relation instanceof Aggregate aggregate
                && !aggregate.keys().isEmpty()
                && aggregate.sets().isEmpty()) {
            return through(aggregate, aggregate.keys(), conditions);
        } else if (relation instanceof Sort sort && !sort.cuts()) {
            return through(sort, Trees.identity(sort.outputs()), conditions);
        } else if (relation instanceof SetOperation operation) {
            return operation.mapInputs(branch -> push(branch, rewritten(conditions, byPosition(operation, branch))));
        }
        return Logic.filter(Trees.mapQueries(relation, FilterPushdown::apply), conditions);
    }

    /** What each output of a set operation is called in one of its branches. */
    static Map<Symbol, Expression> byPosition(SetOperation operation, Relation branch) {
        Map<Symbol, Expression> columns = new HashMap<>();
        List<Symbol> own = branch.outputs();
        operation.outputs().forEach(output -> columns.put(output, own.get(columns.size())));
        return columns;
    }

    private static Relation through(Relation step, Map<Symbol, Expression> columns, List<Expression> conditions) {
        Predicate<Expression> passes = condition -> Trees.symbols(condition).stream()
                .allMatch(symbol -> columns.containsKey(symbol) && Logic.isMovable(columns.get(symbol)));
        List<Expression> below = rewritten(conditions.stream().filter(passes).toList(), columns);
        Relation changed = step.map(input -> push(input, below), FilterPushdown::inSubqueries);
        return Logic.filter(changed, conditions.stream().filter(passes.negate()).toList());
    }

    private static Relation intoGraph(JoinGraph graph, List<Expression> conditions) {
        graph.conditions().replaceAll(FilterPushdown::inSubqueries);
        graph.conditions().addAll(conditions);
        graph.conditions().addAll(Inference.throughEqualities(graph.conditions()));
        List<Expression> known = List.copyOf(graph.conditions());
        graph.semiJoins().replaceAll(semi -> withRightFiltered(semi, known));
        graph.leaves().replaceAll(leaf -> {
            List<Expression> own = new ArrayList<>(graph.takeConditions(leaf));
            own.addAll(demanded(graph.conditions(), leaf));
            return push(strengthened(leaf, graph.conditions()), own);
        });
        return graph.join();
    }

    private static Relation intoOuterJoin(Join outer, List<Expression> conditions) {
        Join join = (Join) strengthened(outer, conditions);
        if (join.type() == Join.Type.INNER) {
            return push(join, conditions);
        } else if (join.type() == Join.Type.FULL) {
            return Logic.filter(Trees.mapQueries(join, FilterPushdown::apply), conditions);
        }
        List<Expression> left = new ArrayList<>();
        List<Expression> above = new ArrayList<>();
        conditions.forEach(condition -> (Trees.covers(condition, join.left()) ? left : above).add(condition));
        left.addAll(demanded(above, join.left()));
        Join filtered = withRightFiltered(join, left);
        return Logic.filter(
                new Join(Join.Type.LEFT, push(join.left(), left), filtered.right(), filtered.condition()), above);
    }

    /** A left, semi or anti join whose right side has lost the rows that could match no left row. */
    private static Join withRightFiltered(Join join, List<Expression> knownOfLeft) {
        List<Expression> on = new ArrayList<>();
        List<Expression> right = new ArrayList<>();
        for (Expression condition : Trees.conjuncts(inSubqueries(join.condition()))) {
            (Logic.isMovable(condition) && Trees.covers(condition, join.right()) ? right : on).add(condition);
        }
        Inference.throughEqualities(
                        Stream.concat(on.stream(), knownOfLeft.stream()).toList())
                .stream()
                .filter(condition -> Trees.covers(condition, join.right()))
                .forEach(right::add);
        right.addAll(demanded(on, join.right()));
        return new Join(join.type(), join.left(), push(join.right(), right), Logic.and(on));
    }

    /** An outer join, without the padded rows that some conditions above it would drop. */
    private static Relation strengthened(Relation relation, List<Expression> conditions) {
        if (!(relation instanceof Join join) || (join.type() != Join.Type.LEFT && join.type() != Join.Type.FULL)) {
            return relation;
        }
        Predicate<Relation> needed =
                side -> conditions.stream().anyMatch(condition -> Logic.rejectsNulls(condition, side.outputs()));
        boolean needsLeft = join.type() == Join.Type.LEFT || needed.test(join.left());
        if (needed.test(join.right())) {
            return new Join(
                    needsLeft ? Join.Type.INNER : Join.Type.LEFT,
                    needsLeft ? join.left() : join.right(),
                    needsLeft ? join.right() : join.left(),
                    join.condition());
        }
        return needsLeft ? new Join(Join.Type.LEFT, join.left(), join.right(), join.condition()) : join;
    }

    private static List<Expression> demanded(List<Expression> conditions, Relation relation) {
        return conditions.stream()
                .filter(condition -> Logic.is(condition, Operator.OR))
                .flatMap(or -> Trees.conjuncts(Inference.fromOr(or, relation)).stream())
                .toList();
    }

    private static List<Expression> rewritten(List<Expression> conditions, Map<Symbol, Expression> columns) {
        return conditions.stream()
                .flatMap(condition -> Trees.conjuncts(Trees.substitute(condition, columns)).stream())
                .toList();
    }

    private static Expression inSubqueries(Expression expression) {
        return Trees.mapQueries(expression, FilterPushdown::apply);
    }
}
