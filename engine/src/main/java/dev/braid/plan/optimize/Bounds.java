package dev.braid.plan.optimize;

import dev.braid.catalog.TableColumn;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Operator;
import dev.braid.remote.Relation;
import dev.braid.remote.Relation.Aggregate;
import dev.braid.remote.Relation.Filter;
import dev.braid.remote.Relation.Join;
import dev.braid.remote.Relation.Project;
import dev.braid.remote.Relation.Scan;
import dev.braid.remote.Relation.Sort;
import dev.braid.remote.Trees;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What is certain of a relation's size, from keys and limits, with no statistics. */
public final class Bounds {
    private static final int FEW_ROWS = 64;

    private Bounds() {}

    /** Whether a relation is sure to have so few rows that they can be fetched at once. */
    public static boolean isSmall(Relation relation) {
        return maxRows(relation) <= FEW_ROWS;
    }

    /** Whether a relation's rows depend on how any column but an integer primary key compares. */
    public static boolean comparesValues(Relation relation) {
        if (relation instanceof Scan) {
            return false;
        } else if (!(relation instanceof Project || relation instanceof Filter || relation instanceof Sort)) {
            return true;
        }
        Relation input = relation.inputs().get(0);
        for (Symbol symbol : Trees.symbols(relation instanceof Project ? List.of() : relation.expressions())) {
            Origin origin = Origin.of(symbol, input);
            if (origin == null
                    || !symbol.type().isInteger()
                    || !origin.table().primaryKey().contains(origin.column())) {
                return true;
            }
        }
        return comparesValues(input);
    }

    static double maxRows(Relation relation) {
        if (relation instanceof Filter filter) {
            return filter.input() instanceof Scan scan ? byKey(scan, filter.condition()) : maxRows(filter.input());
        } else if (relation instanceof Project project) {
            return maxRows(project.input());
        } else if (relation instanceof Sort sort) {
            return Math.min(sort.limit() < 0 ? Double.POSITIVE_INFINITY : sort.limit(), maxRows(sort.input()));
        } else if (relation instanceof Aggregate aggregate && aggregate.sets().isEmpty()) {
            return aggregate.keys().isEmpty() ? 1 : maxRows(aggregate.input());
        } else if (relation instanceof Join join && join.type().filters()) {
            return maxRows(join.left());
        }
        return Double.POSITIVE_INFINITY;
    }

    private static double byKey(Scan scan, Expression condition) {
        Map<TableColumn, Integer> values = new HashMap<>();
        for (Expression term : Trees.conjuncts(condition)) {
            Expression test = Logic.is(term, Operator.COVER) ? term.children().get(0) : term;
            if ((Logic.is(test, Operator.EQUAL) || Logic.is(test, Operator.IN)) && Logic.testsSymbol(test)) {
                values.merge(
                        scan.columns().get((Symbol) test.children().get(0)),
                        test.children().size() - 1,
                        Math::min);
            }
        }
        double rows = scan.table().primaryKey().isEmpty() ? Double.POSITIVE_INFINITY : 1;
        for (TableColumn column : scan.table().primaryKey()) {
            rows *= values.containsKey(column) ? values.get(column) : Double.POSITIVE_INFINITY;
        }
        return rows;
    }
}
