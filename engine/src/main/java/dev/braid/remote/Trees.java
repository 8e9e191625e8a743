package dev.braid.remote;

import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Operation;
import dev.braid.remote.Expression.Subquery;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Relation.Project;
import dev.braid.remote.Relation.Scan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Walks over query trees. */
public final class Trees {
    private Trees() {}

    /** The conditions that must all hold; none for TRUE. */
    public static List<Expression> conjuncts(Expression condition) {
        if (condition instanceof Operation operation && operation.operator() == Operator.AND) {
            return operation.children();
        }
        return condition.equals(Literal.TRUE) ? List.of() : List.of(condition);
    }

    /** Whether an expression, or one inside it, passes a test. The queries of subqueries are not searched. */
    public static boolean contains(Expression expression, Predicate<Expression> test) {
        if (test.test(expression)) {
            return true;
        }
        for (Expression child : expression.children()) {
            if (contains(child, test)) {
                return true;
            }
        }
        return false;
    }

    public static boolean contains(Expression expression, Class<? extends Expression> sort) {
        return contains(expression, sort::isInstance);
    }

    /** The expressions of one sort in an expression, itself included. */
    public static <T extends Expression> List<T> parts(Expression expression, Class<T> sort) {
        List<T> parts = new ArrayList<>();
        contains(expression, part -> sort.isInstance(part) && !parts.add(sort.cast(part)));
        return parts;
    }

    /** The symbols that an expression needs from around it. */
    public static Set<Symbol> symbols(Expression expression) {
        return symbols(List.of(expression));
    }

    public static Set<Symbol> symbols(Collection<Expression> expressions) {
        Set<Symbol> symbols = new LinkedHashSet<>();
        expressions.forEach(expression -> collect(expression, symbols));
        return symbols;
    }

    /** Whether some relations give all the symbols that an expression needs. */
    public static boolean covers(Expression expression, Relation... relations) {
        Set<Symbol> missing = symbols(expression);
        for (Relation relation : relations) {
            relation.outputs().forEach(missing::remove);
        }
        return missing.isEmpty();
    }

    /** The symbols that a relation needs from a query around it. */
    public static Set<Symbol> outerSymbols(Relation relation) {
        Set<Symbol> symbols = symbols(relation.expressions());
        for (Relation input : relation.inputs()) {
            input.outputs().forEach(symbols::remove);
        }
        if (relation instanceof Relation.Aggregate aggregate) {
            symbols.removeAll(aggregate.keys().keySet());
        }
        relation.inputs().forEach(input -> symbols.addAll(outerSymbols(input)));
        return symbols;
    }

    /** An expression with some of its symbols replaced, inside its subqueries too. */
    public static Expression substitute(Expression expression, Map<Symbol, ? extends Expression> values) {
        if (expression instanceof Symbol symbol) {
            Expression value = values.get(symbol);
            return value == null ? symbol : value;
        }
        Expression changed = expression.map(child -> substitute(child, values));
        return changed instanceof Subquery subquery ? subquery.with(substitute(subquery.query(), values)) : changed;
    }

    private static Relation substitute(Relation relation, Map<Symbol, ? extends Expression> values) {
        return relation.map(input -> substitute(input, values), expression -> substitute(expression, values));
    }

    /** A step with its inputs, and the queries of its subqueries, changed. */
    public static Relation mapQueries(Relation relation, UnaryOperator<Relation> change) {
        return relation.map(change, expression -> mapQueries(expression, change));
    }

    /** An expression with the queries of its subqueries changed. */
    public static Expression mapQueries(Expression expression, UnaryOperator<Relation> change) {
        if (!contains(expression, Subquery.class)) {
            return expression;
        }
        Expression changed = expression.map(child -> mapQueries(child, change));
        return changed instanceof Subquery subquery ? subquery.with(change.apply(subquery.query())) : changed;
    }

    /** A step's inputs, and the queries of its subqueries. */
    public static List<Relation> queries(Relation relation) {
        List<Relation> queries = new ArrayList<>(relation.inputs());
        for (Expression expression : relation.expressions()) {
            parts(expression, Subquery.class).forEach(subquery -> queries.add(subquery.query()));
        }
        return queries;
    }

    /** The scans in a relation, from left to right. */
    public static List<Scan> scans(Relation relation) {
        if (relation instanceof Scan scan) {
            return List.of(scan);
        }
        List<Scan> scans = new ArrayList<>();
        queries(relation).forEach(query -> scans.addAll(scans(query)));
        return scans;
    }

    public static boolean onlyRenames(Project project) {
        return project.columns().values().stream().allMatch(Symbol.class::isInstance);
    }

    /** The columns of a {@link Project} that passes symbols through. The caller may add to them. */
    public static Map<Symbol, Expression> identity(Collection<Symbol> symbols) {
        Map<Symbol, Expression> columns = new LinkedHashMap<>();
        symbols.forEach(symbol -> columns.put(symbol, symbol));
        return columns;
    }

    private static void collect(Expression expression, Set<Symbol> symbols) {
        if (expression instanceof Symbol symbol) {
            symbols.add(symbol);
        } else if (expression instanceof Subquery subquery) {
            symbols.addAll(outerSymbols(subquery.query()));
        }
        for (Expression child : expression.children()) {
            collect(child, symbols);
        }
    }
}
