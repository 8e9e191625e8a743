package dev.braid.plan.optimize;

import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Aggregation;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Operation;
import dev.braid.remote.Expression.Subquery;
import dev.braid.remote.Expression.Subquery.Form;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Operator;
import dev.braid.remote.Relation;
import dev.braid.remote.Relation.Aggregate;
import dev.braid.remote.Relation.Filter;
import dev.braid.remote.Relation.Join;
import dev.braid.remote.Relation.Project;
import dev.braid.remote.Relation.Sort;
import dev.braid.remote.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the common forms of subquery into joins, which can be pushed and can pass keys. DuckDB runs all other forms. */
final class Decorrelation {
    private static final Set<String> NULL_FOR_NO_ROWS = Set.of("sum", "avg", "min", "max");

    /** A subquery, taken apart: rows that need nothing from outside, the conditions that do, and what it computed. */
    private record Parts(Relation rows, List<Expression> links, Map<Symbol, Expression> values) {
        Expression resolve(Expression expression) {
            return Trees.substitute(expression, values);
        }
    }

    /** BETWEEN and NULLIF use their operand twice, and a second join would bring the same symbols again. */
    private final Map<Symbol, Expression> joined = new HashMap<>();

    private Relation rows;

    private Decorrelation(Relation rows) {
        this.rows = rows;
    }

    static Relation apply(Relation relation) {
        Relation step = Trees.mapQueries(relation, Decorrelation::apply);
        if (step.expressions().stream().noneMatch(expression -> Trees.contains(expression, Subquery.class))) {
            return step;
        } else if (step instanceof Filter filter) {
            Decorrelation joins = new Decorrelation(filter.input());
            List<Expression> left = Trees.conjuncts(filter.condition()).stream()
                    .filter(term -> !joins.joinAsFilter(term))
                    .map(joins::joinScalars)
                    .toList();
            return new Project(Logic.filter(joins.rows, left), Trees.identity(filter.outputs()));
        } else if (step instanceof Project project) {
            Decorrelation joins = new Decorrelation(project.input());
            Project joined = project.map(input -> input, joins::joinScalars);
            return new Project(joins.rows, joined.columns());
        }
        return step;
    }

    private boolean joinAsFilter(Expression condition) {
        boolean negated = Logic.is(condition, Operator.NOT);
        if (!((negated ? condition.children().get(0) : condition) instanceof Subquery subquery)
                || subquery.form() == Form.SCALAR) {
            return false;
        }
        Parts parts = takeApart(subquery.query());
        if (parts == null) {
            return false;
        }
        List<Expression> links = new ArrayList<>(parts.links());
        if (subquery.form() == Form.ANY) {
            Expression left = subquery.children().get(0);
            Expression right = parts.resolve(subquery.query().outputs().get(0));
            // NOT IN is unknown, and no longer true, as soon as a NULL takes part.
            if (negated && !(Origin.isNeverNull(left, rows) && Origin.isNeverNull(right, parts.rows()))) {
                return false;
            }
            links.add(Operation.test(subquery.comparison(), left, right));
        }
        return !links.isEmpty() && join(negated ? Join.Type.ANTI : Join.Type.SEMI, parts.rows(), links);
    }

    private Expression joinScalars(Expression expression) {
        if (expression instanceof Subquery subquery && subquery.form() == Form.SCALAR) {
            Expression value = joined.computeIfAbsent(
                    subquery.query().outputs().get(0), output -> joinAggregate(subquery.query(), output));
            return value == null ? subquery : value;
        }
        return expression.map(this::joinScalars);
    }

    /** Joins an aggregate without GROUP BY, grouped by the columns that link it, and gives the value in its place. */
    private @Nullable Expression joinAggregate(Relation query, Expression value) {
        if (query instanceof Project project && project.expressions().stream().allMatch(Logic::isMovable)) {
            return joinAggregate(project.input(), Trees.substitute(value, project.columns()));
        }
        if (!(query instanceof Aggregate aggregate)
                || !aggregate.keys().isEmpty()
                || !aggregate.sets().isEmpty()) {
            return null;
        }
        if (Trees.outerSymbols(aggregate).isEmpty()) {
            return join(Join.Type.INNER, aggregate, List.of()) ? value : null;
        }
        Parts parts = takeApart(aggregate.input());
        if (parts == null) {
            return null;
        }
        List<Symbol> inner = parts.rows().outputs();
        Map<Symbol, Expression> keys = new LinkedHashMap<>();
        List<Expression> links = new ArrayList<>();
        for (Expression link : parts.links()) {
            int own = Logic.is(link, Operator.EQUAL)
                            && inner.containsAll(Trees.symbols(link.children().get(0)))
                    ? 0
                    : 1;
            if (!Logic.is(link, Operator.EQUAL)
                    || !inner.containsAll(Trees.symbols(link.children().get(own)))
                    || !Collections.disjoint(
                            inner, Trees.symbols(link.children().get(1 - own)))) {
                return null;
            }
            Expression grouped = link.children().get(own);
            Symbol key = new Symbol(grouped instanceof Symbol column ? column.name() : "key", grouped.type());
            keys.put(key, grouped);
            links.add(Operation.test(Operator.EQUAL, link.children().get(1 - own), key));
        }
        Map<Symbol, Expression> calls = new LinkedHashMap<>();
        Map<Symbol, Expression> forNoRows = new HashMap<>();
        for (Map.Entry<Symbol, Expression> entry : aggregate.aggregates().entrySet()) {
            Symbol result = entry.getKey();
            Aggregation call = (Aggregation) parts.resolve(entry.getValue());
            if (call.name().equals("count")) {
                forNoRows.put(
                        result,
                        new Operation(Operator.COALESCE, List.of(result, Literal.of(0, result.type())), result.type()));
            } else if (!NULL_FOR_NO_ROWS.contains(call.name())) {
                return null;
            }
            calls.put(result, call);
        }
        Relation grouped = new Aggregate(parts.rows(), keys, List.of(), calls);
        return Trees.outerSymbols(grouped).isEmpty() && join(Join.Type.LEFT, grouped, links)
                ? Trees.substitute(value, forNoRows)
                : null;
    }

    private boolean join(Join.Type type, Relation right, List<Expression> links) {
        Set<Symbol> unknown = Trees.symbols(links);
        rows.outputs().forEach(unknown::remove);
        right.outputs().forEach(unknown::remove);
        if (!unknown.isEmpty()
                || !links.stream().allMatch(Logic::isMovable)
                || !Trees.outerSymbols(rows).isEmpty()) {
            return false;
        }
        rows = new Join(type, rows, right, Logic.and(links));
        return true;
    }

    private static @Nullable Parts takeApart(Relation query) {
        if (Trees.outerSymbols(query).isEmpty()) {
            return new Parts(query, List.of(), Map.of());
        }
        boolean passes = query instanceof Filter
                || (query instanceof Sort sort && !sort.cuts())
                || (query instanceof Project && query.expressions().stream().allMatch(Logic::isMovable));
        Parts parts = passes ? takeApart(query.inputs().get(0)) : null;
        if (parts == null || query instanceof Sort) {
            return parts;
        } else if (query instanceof Project project) {
            Map<Symbol, Expression> values = new HashMap<>();
            project.columns().forEach((symbol, value) -> values.put(symbol, parts.resolve(value)));
            return new Parts(parts.rows(), parts.links(), values);
        }
        List<Expression> own = new ArrayList<>();
        List<Expression> links = new ArrayList<>(parts.links());
        for (Expression term : Trees.conjuncts(parts.resolve(((Filter) query).condition()))) {
            (parts.rows().outputs().containsAll(Trees.symbols(term)) ? own : links).add(term);
        }
        return new Parts(Logic.filter(parts.rows(), own), links, parts.values());
    }
}
