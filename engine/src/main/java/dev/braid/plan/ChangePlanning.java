package dev.braid.plan;

import dev.braid.catalog.TableColumn;
import dev.braid.function.Coercions;
import dev.braid.function.Functions;
import dev.braid.plan.bind.Binder;
import dev.braid.plan.bind.Clauses;
import dev.braid.plan.bind.Names;
import dev.braid.plan.optimize.Logic;
import dev.braid.plan.optimize.Optimizer;
import dev.braid.plan.optimize.Reach;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.NotPushable;
import dev.braid.remote.Relation;
import dev.braid.remote.Relation.Filter;
import dev.braid.remote.Relation.Project;
import dev.braid.remote.Relation.Scan;
import dev.braid.remote.Trees;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Kind;
import dev.braid.sql.Token;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Plans an UPDATE or DELETE, which its source must be able to run whole and exactly. */
record ChangePlanning(Binder binder, Names names, Reach reach) {
    Planner.Change plan(List<Token> tokens) {
        Clauses.Change change = Clauses.change(tokens);
        Relation rows = binder.bind(change.query(), names);
        List<Expression> values = List.copyOf(rows.outputs());
        while (rows instanceof Project project) {
            values = values.stream()
                    .map(value -> Trees.substitute(value, project.columns()))
                    .toList();
            rows = project.input();
        }
        Expression condition = rows instanceof Filter filter ? filter.condition() : Literal.TRUE;
        try {
            if (!((rows instanceof Filter filter ? filter.input() : rows) instanceof Scan scan)
                    || scan.table().query() != null) {
                throw new NotPushable("it must name one table, with no join, aggregate, ORDER BY or LIMIT");
            }
            Map<TableColumn, Expression> assignments = new LinkedHashMap<>();
            for (String name : change.columns()) {
                TableColumn column = scan.table().column(name);
                if (assignments.put(column, fitted(values.get(assignments.size()), column)) != null) {
                    throw new BraidException(
                            ErrorCode.INVALID_STATEMENT, "Column " + column.name() + " is assigned twice");
                }
            }
            String sql = reach.renderer(scan.table().source()).change(scan, readersFirst(assignments, scan), condition);
            Map<TableColumn, Planner.Planned> unchecked = new LinkedHashMap<>();
            assignments.forEach((column, value) -> {
                if (mayOverrun(value, column, scan)) {
                    unchecked.put(column, endingInSpace(value, scan, condition));
                }
            });
            return new Planner.Change(scan.table(), sql, unchecked);
        } catch (NotPushable e) {
            throw new BraidException(
                    ErrorCode.NOT_SUPPORTED,
                    "The source cannot run this statement exactly: " + e.getMessage()
                            + ". To run it by the source's own rules, use CALL EXECUTE_STMT");
        }
    }

    private static boolean mayOverrun(Expression value, TableColumn column, Scan scan) {
        TableColumn copied = value instanceof Symbol symbol ? scan.columns().get(symbol) : null;
        return column.type().isText()
                && column.source().size() > 0
                && !(value instanceof Literal)
                && (copied == null
                        || !copied.source()
                                .declaredType()
                                .equals(column.source().declaredType()));
    }

    private Planner.Planned endingInSpace(Expression value, Scan scan, Expression condition) {
        Expression spaced = Functions.call("like", List.of(value, Literal.of("% ")), names.environment());
        Relation rows = Logic.filter(scan, List.of(condition, spaced));
        return new QueryPlanning(reach)
                .plan(Optimizer.simplify(new Project(rows, Map.of(new Symbol("value", value.type()), value))));
    }

    private static Expression fitted(Expression value, TableColumn column) {
        DataType from = value.type();
        DataType to = column.type();
        if (value instanceof Literal literal) {
            return checked(literal, column);
        } else if ((from.isNumber() && to.kind() == Kind.DOUBLE)
                || (from.kind() == Kind.DATE && to.kind() == Kind.DATETIME)) {
            return Coercions.cast(value, to);
        }
        // A source refuses a value that is too large, but rounds or pads one that is too fine.
        boolean exact = from.equals(to)
                || (from.isExactNumber() && to.isExactNumber() && from.scale() <= to.scale())
                || (from.isText() && to.isText() && (to.kind() != Kind.CHAR || from.kind() == Kind.CHAR))
                || (from.kind() == Kind.DATETIME && to.kind() == Kind.DATETIME && from.precision() <= to.precision());
        if (!exact) {
            throw new NotPushable("it could round or change a value of type " + from + " to store it in "
                    + column.name() + ", of type " + to + ". CAST or ROUND the value first");
        }
        return value;
    }

    private static Literal checked(Literal literal, TableColumn column) {
        ColumnVector value = new ColumnVector(column.type(), 1);
        try {
            value.append(literal.value());
        } catch (BraidException e) {
            throw e.in("Column " + column.name());
        }
        String refusal = value.isNull(0) ? null : column.mapping().check().refusal(value, 0);
        if (refusal != null) {
            throw new BraidException(
                    ErrorCode.VALUE_OUT_OF_RANGE,
                    "Column " + column.name() + ": the value does not fit, since " + refusal);
        }
        return new Literal(value.get(0), column.type());
    }

    // Some sources assign from left to right, so a column is set only after all that read it.
    private static Map<TableColumn, Expression> readersFirst(Map<TableColumn, Expression> assignments, Scan scan) {
        Map<TableColumn, Expression> left = new LinkedHashMap<>(assignments);
        Map<TableColumn, Expression> ordered = new LinkedHashMap<>();
        while (!left.isEmpty()) {
            Map.Entry<TableColumn, Expression> next = left.entrySet().stream()
                    .filter(set -> left.entrySet().stream()
                            .noneMatch(other -> !other.getKey().equals(set.getKey())
                                    && reads(other.getValue(), set.getKey(), scan)))
                    .findFirst()
                    .orElseThrow(() -> new NotPushable("sources differ on assignments that read each other's columns"));
            ordered.put(next.getKey(), next.getValue());
            left.remove(next.getKey());
        }
        return ordered;
    }

    private static boolean reads(Expression value, TableColumn column, Scan scan) {
        return Trees.symbols(value).stream().map(scan.columns()::get).anyMatch(column::equals);
    }
}
