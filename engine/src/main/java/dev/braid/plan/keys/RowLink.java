package dev.braid.plan.keys;

import dev.braid.plan.optimize.Logic;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Subquery;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Relation;
import dev.braid.remote.Relation.Feed;
import dev.braid.remote.Relation.Filter;
import dev.braid.remote.Relation.Join;
import dev.braid.remote.Relation.Project;
import dev.braid.remote.Relation.Sort;
import dev.braid.remote.Trees;
import dev.braid.spi.data.Batch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Says that the rows of one fragment matter only if they meet a condition with some row of another, as in {@code id >
 * (SELECT max(id) ..)}. Where those rows are very few, their values can stand in the condition.
 *
 * @param scalar whether the giver is a subquery that stands for a value, and so should have one row
 */
public record RowLink(Feed from, Feed to, Expression condition, boolean scalar) {
    /** The most rows whose values are sent. */
    static final int MAX_ROWS = 16;

    /** A condition in terms of a fragment's columns. */
    private record Traced(Feed feed, Expression condition) {}

    /** All the links of a local tree, but for the plain equalities that are {@link KeyLink}s. */
    public static List<RowLink> in(Relation local) {
        List<RowLink> links = new ArrayList<>();
        collect(local, links);
        return links;
    }

    /** The condition on the taker that all the giver's rows leave, unless there are none or too many. */
    Optional<Expression> given(List<Batch> batches) {
        List<Expression> cases = new ArrayList<>();
        for (Batch batch : batches) {
            for (int row = 0; row < batch.rowCount() && cases.size() <= MAX_ROWS; row++) {
                Map<Symbol, Expression> values = new HashMap<>();
                for (Symbol column : from.outputs()) {
                    values.put(column, new Literal(batch.column(values.size()).get(row), column.type()));
                }
                cases.add(Logic.asFilter(Logic.folded(Trees.substitute(condition, values))));
            }
        }
        return cases.isEmpty() || cases.size() > (scalar ? 1 : MAX_ROWS)
                ? Optional.empty()
                : Optional.of(Logic.or(cases));
    }

    private static void collect(Relation step, List<RowLink> links) {
        Trees.queries(step).forEach(query -> collect(query, links));
        if (step instanceof Filter filter) {
            Trees.conjuncts(filter.condition()).forEach(condition -> ofSubquery(filter.input(), condition, links));
        } else if (step instanceof Join join && join.type() != Join.Type.FULL) {
            Expression rest = Logic.and(Trees.conjuncts(join.condition()).stream()
                    .filter(part -> !Logic.equatesSymbols(part) && Logic.isMovable(part))
                    .toList());
            link(join.left(), join.right(), rest, false, links);
            if (!KeyLink.keepsUnmatched(join)) {
                link(join.right(), join.left(), rest, false, links);
            }
        }
    }

    private static void ofSubquery(Relation taker, Expression condition, List<RowLink> links) {
        List<Relation> queries = new ArrayList<>();
        Expression plain = withoutSubqueries(condition, queries);
        if (queries.size() == 1 && Logic.isMovable(plain)) {
            link(queries.get(0), taker, plain, true, links);
        }
    }

    private static Expression withoutSubqueries(Expression expression, List<Relation> queries) {
        if (expression instanceof Subquery subquery && subquery.form() == Subquery.Form.SCALAR) {
            queries.add(subquery.query());
            return subquery.query().outputs().get(0);
        }
        return expression.map(child -> withoutSubqueries(child, queries));
    }

    private static void link(Relation giver, Relation taker, Expression all, boolean scalar, List<RowLink> links) {
        Map<List<Feed>, List<Expression>> conditions = new LinkedHashMap<>();
        for (Expression condition : Trees.conjuncts(all)) {
            Traced from = trace(giver, condition, !scalar);
            Traced to = from == null ? null : trace(taker, from.condition, true);
            if (from != null && to != null && needsOnly(to.condition, from.feed, to.feed)) {
                conditions
                        .computeIfAbsent(List.of(from.feed, to.feed), ends -> new ArrayList<>())
                        .add(to.condition);
            }
        }
        conditions.forEach((ends, own) -> links.add(new RowLink(ends.get(0), ends.get(1), Logic.and(own), scalar)));
    }

    /**
     * Follows the columns that a condition needs of a step down to the one fragment that each row of the step has them
     * from.
     *
     * @param mayDropRows whether the steps on the way may leave rows of the fragment out
     */
    private static @Nullable Traced trace(Relation step, Expression condition, boolean mayDropRows) {
        Set<Symbol> needed = Trees.symbols(condition);
        needed.retainAll(step.outputs());
        if (needed.isEmpty()) {
            return null;
        } else if (step instanceof Feed feed) {
            return new Traced(feed, condition);
        } else if (step instanceof Project project) {
            Map<Symbol, Expression> columns = Logic.openColumns(project);
            return columns.keySet().containsAll(needed)
                    ? trace(project.input(), Trees.substitute(condition, columns), mayDropRows)
                    : null;
        } else if ((step instanceof Sort sort && !sort.cuts()) || (step instanceof Filter && mayDropRows)) {
            return trace(step.inputs().get(0), condition, mayDropRows);
        } else if (step instanceof Join join && mayDropRows && join.type() != Join.Type.FULL) {
            if (join.left().outputs().containsAll(needed)) {
                return trace(join.left(), condition, true);
            } else if (join.type() == Join.Type.INNER && join.right().outputs().containsAll(needed)) {
                return trace(join.right(), condition, true);
            }
        }
        return null;
    }

    private static boolean needsOnly(Expression condition, Feed first, Feed second) {
        return Trees.symbols(condition).stream()
                .allMatch(symbol ->
                        first.outputs().contains(symbol) || second.outputs().contains(symbol));
    }
}
