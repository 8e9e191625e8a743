package dev.braid.plan.optimize;

import dev.braid.catalog.Table;
import dev.braid.catalog.TableColumn;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Relation;
import dev.braid.remote.Relation.Aggregate;
import dev.braid.remote.Relation.Join;
import dev.braid.remote.Relation.Project;
import dev.braid.remote.Relation.Scan;
import org.jspecify.annotations.Nullable;

/** The table column whose values a symbol holds, and whether it may hold NULL on the way up. */
record Origin(Table table, TableColumn column, boolean nullable) {
    /** The origin of an expression over a relation's outputs, or null if it is computed. */
    static @Nullable Origin of(@Nullable Expression value, Relation relation) {
        if (!(value instanceof Symbol symbol)) {
            return null;
        } else if (relation instanceof Scan scan) {
            TableColumn column = scan.columns().get(symbol);
            return column == null ? null : new Origin(scan.table(), column, column.nullable());
        } else if (relation instanceof Project project) {
            return of(project.columns().get(symbol), project.input());
        } else if (relation instanceof Aggregate aggregate) {
            return padded(
                    of(aggregate.keys().get(symbol), aggregate.input()),
                    !aggregate.sets().isEmpty());
        } else if (relation instanceof Join join) {
            Origin left = padded(of(symbol, join.left()), join.type() == Join.Type.FULL);
            return left != null
                    ? left
                    : padded(of(symbol, join.right()), join.type() == Join.Type.LEFT || join.type() == Join.Type.FULL);
        }
        return relation.inputs().size() == 1 ? of(symbol, relation.inputs().get(0)) : null;
    }

    static boolean isNeverNull(Expression value, Relation relation) {
        if (value instanceof Literal literal) {
            return literal.value() != null;
        }
        Origin origin = of(value, relation);
        return origin != null && !origin.nullable;
    }

    private static @Nullable Origin padded(@Nullable Origin origin, boolean padded) {
        return origin != null && padded ? new Origin(origin.table, origin.column, true) : origin;
    }
}
