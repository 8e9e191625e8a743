package dev.braid.plan.keys;

import dev.braid.plan.optimize.Logic;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Operation;
import dev.braid.remote.Expression.Subquery;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Operator;
import dev.braid.remote.Relation;
import dev.braid.remote.Relation.Feed;
import dev.braid.remote.Relation.Filter;
import dev.braid.remote.Relation.Join;
import dev.braid.remote.Relation.Project;
import dev.braid.remote.Relation.Sort;
import dev.braid.remote.Trees;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Says that the rows of one fragment matter only if they meet a condition with some row of another, as in {@code id >
 * (SELECT max(id) ..)}. Where those rows are few, their values can stand in the condition.
 */
public record RowLink(Feed from, Feed to, Expression condition, Form form) {
    /** What a condition is, which decides for how many rows it is worth writing. */
    public enum Form {
        /** One with a subquery that stands for a value. */
        SCALAR(1),
        /** An expression of the taker, equal to one of the giver. It is sent as a list. */
        EQUALITY(4096),
        OTHER(16);

        private final int maxRows;

        Form(int maxRows) {
            this.maxRows = maxRows;
        }

        int maxRows() {
            return maxRows;
        }
    }

    /** A condition in terms of a fragment's columns. */
    private record Traced(Feed feed, Expression condition) {}

    /** All the links of a local tree, but for the plain equalities that are {@link KeyLink}s. */
    public static List<RowLink> in(Relation local) {
        List<RowLink> links = new ArrayList<>();
        collect(local, links);
        return links;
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
            if (from == null || to == null || !Trees.covers(to.condition, from.feed, to.feed)) {
                continue;
            }
            Expression equality = scalar ? null : asEquality(to.condition, from.feed, to.feed);
            if (equality != null) {
                links.add(new RowLink(from.feed, to.feed, equality, Form.EQUALITY));
            } else {
                conditions
                        .computeIfAbsent(List.of(from.feed, to.feed), ends -> new ArrayList<>())
                        .add(to.condition);
            }
        }
        conditions.forEach((ends, own) ->
                links.add(new RowLink(ends.get(0), ends.get(1), Logic.and(own), scalar ? Form.SCALAR : Form.OTHER)));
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

    /** An equality with the taker's side first, or null if a condition is not one between the two. */
    private static @Nullable Expression asEquality(Expression condition, Feed giver, Feed taker) {
        for (int own = 0; own < 2 && Logic.is(condition, Operator.EQUAL); own++) {
            Expression taken = condition.children().get(own);
            Expression given = condition.children().get(1 - own);
            if (Trees.covers(taken, taker) && Trees.covers(given, giver)) {
                return Operation.test(Operator.EQUAL, taken, given);
            }
        }
        return null;
    }
}
