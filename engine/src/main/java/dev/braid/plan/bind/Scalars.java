package dev.braid.plan.bind;

import dev.braid.function.Coercions;
import dev.braid.function.Environment;
import dev.braid.function.Functions;
import dev.braid.plan.bind.Shape.Slot;
import dev.braid.plan.optimize.Logic;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Aggregation;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Expression.Window;
import dev.braid.remote.Operator;
import dev.braid.remote.SortKey;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;
import org.jspecify.annotations.Nullable;

/** Gives types to the untyped expressions over one row. */
final class Scalars {
    private static final Map<String, Operator> COMPARISONS = Map.of(
            "$=", Operator.EQUAL,
            "$<>", Operator.NOT_EQUAL,
            "$<", Operator.LESS,
            "$<=", Operator.LESS_OR_EQUAL,
            "$>", Operator.GREATER,
            "$>=", Operator.GREATER_OR_EQUAL,
            "$is not distinct from", Operator.SAME);

    /** More rows than any table has, and small enough to add to another count. */
    private static final long MAX_COUNT = 1L << 61;

    private final Shape shape;
    private final Environment environment;
    private final List<Symbol> fields;
    private final Relations relations;
    private final @Nullable Map<Symbol, Expression> drawn;

    /** If {@code drawn} is given, each call such as {@code rand()} goes there, so that no rewrite can repeat it. */
    Scalars(
            Shape shape,
            Environment environment,
            List<Symbol> fields,
            Relations relations,
            @Nullable Map<Symbol, Expression> drawn) {
        this.drawn = drawn;
        this.shape = shape;
        this.environment = environment;
        this.fields = fields;
        this.relations = relations;
    }

    /** The name of a call, with {@code $} before those of Calcite's own operators; empty for anything else. */
    static String name(RexNode node) {
        if (!(node instanceof RexCall call) || node instanceof RexSubQuery || node instanceof RexOver) {
            return "";
        }
        String name = call.getOperator().getName();
        return call.getOperator() instanceof Untyped.Scalar ? name : "$" + name.toLowerCase(Locale.ROOT);
    }

    static List<RexNode> operands(RexNode call) {
        return ((RexCall) call).getOperands();
    }

    Expression bind(RexNode node) {
        if (node instanceof RexInputRef field) {
            return fields.get(field.getIndex());
        } else if (node instanceof RexFieldAccess access
                && access.getReferenceExpr() instanceof RexCorrelVariable row) {
            return relations.correlations().resolve(row, access.getField());
        } else if (node instanceof RexLiteral literal) {
            return literal.isAlwaysTrue() ? Literal.TRUE : literal.isAlwaysFalse() ? Literal.FALSE : Literal.of(null);
        } else if (node instanceof RexSubQuery query) {
            return new Subqueries(relations, this).bind(query);
        } else if (node instanceof RexOver over) {
            return window(over);
        }
        return call(name(node), operands(node));
    }

    Expression condition(RexNode node) {
        return Coercions.condition(bind(node));
    }

    /** A constant that counts rows. */
    long count(RexNode slot, String clause) {
        Literal count = literal(slot);
        if (!count.type().isExactNumber() || count.value() == null || ((Number) count.value()).doubleValue() < 0) {
            throw new BraidException(
                    ErrorCode.INVALID_STATEMENT, clause + " needs a whole number that is not negative");
        }
        return ((Number) count.value()).doubleValue() >= MAX_COUNT
                ? MAX_COUNT
                : (Long) Values.convert(count.value(), DataType.BIGINT);
    }

    Expression function(String name, Expression... arguments) {
        return Functions.call(name, List.of(arguments), environment);
    }

    private Expression call(String name, List<RexNode> operands) {
        Operator comparison = COMPARISONS.get(name);
        if (comparison != null) {
            return compare(comparison, operands.get(0), operands.get(1));
        } else if (!name.startsWith("$")) {
            if (Functions.role(Shape.unquoted(name)).isEmpty()) {
                throw Functions.unknown(Shape.unquoted(name));
            }
            return new Arithmetic(this)
                    .dateCall(name, operands)
                    .orElseGet(() -> once(Functions.call(Shape.unquoted(name), all(operands), environment)));
        }
        RexNode first = operands.isEmpty() ? null : operands.get(0);
        if (first == null || name.startsWith("$interval_")) {
            throw new BraidException(
                    ErrorCode.SYNTAX_ERROR, "An INTERVAL, or an operator such as DIV, has nothing to work on");
        }
        return switch (name) {
            case "$slot" -> literal(first);
            case Untyped.SAME, "$+" -> bind(first);
            case "$cast" -> operands.size() == 1 ? bind(first) : Coercions.cast(bind(first), type(operands.get(1)));
            case "$try_cast" -> Coercions.tryCast(bind(first), type(operands.get(1)));
            case "$and" -> Logic.and(operands.stream().map(this::condition).toList());
            case "$or" -> new Arithmetic(this).or(operands);
            case "$not" -> Logic.not(condition(first));
            case "$is null", "$is unknown" -> Logic.isNull(bind(first));
            case "$is true" -> Logic.compare(Operator.SAME, condition(first), Literal.TRUE);
            case "$is false" -> Logic.compare(Operator.SAME, condition(first), Literal.FALSE);
            case "$is not null", "$is not unknown", "$is not true", "$is not false" ->
                Logic.not(call(name.replace(" not", ""), operands));
            case "$is distinct from" -> Logic.not(compare(Operator.SAME, first, operands.get(1)));
            case "$not in", "$not like", "$not rlike", "$not between asymmetric" ->
                Logic.not(call(name.replace("not ", ""), operands));
            case "$between asymmetric" -> {
                List<Expression> value = row(first);
                yield Logic.and(List.of(
                        Logic.compareRows(Operator.GREATER_OR_EQUAL, value, row(operands.get(1))),
                        Logic.compareRows(Operator.LESS_OR_EQUAL, value, row(operands.get(2)))));
            }
            case "$in" -> in(first, operands.subList(1, operands.size()));
            case "$case" -> Logic.caseWhen(all(operands));
            case "$switch" -> switched(all(operands));
            case "$plus" -> new Arithmetic(this).sum(operands);
            case "$times" -> new Arithmetic(this).product(operands);
            case "$-" -> function("negate", bind(first));
            case "$like" -> Functions.call("like", all(operands), environment);
            case "$rlike" -> Functions.call("regexp", all(operands), environment);
            case "$json_text" -> function("json_unquote", Functions.call("json_extract", all(operands), environment));
            case "$item" -> Functions.call("element_at", all(operands), environment);
            default ->
                throw new BraidException(
                        ErrorCode.NOT_SUPPORTED, name.substring(1).toUpperCase(Locale.ROOT) + " is not supported here");
        };
    }

    private Expression once(Expression value) {
        if (drawn == null || !Logic.varies(value) || !value.children().stream().allMatch(Literal.class::isInstance)) {
            return value;
        }
        Symbol symbol = new Symbol(((Expression.Call) value).name(), value.type());
        drawn.put(symbol, value);
        return symbol;
    }

    /** A CASE of a subject, pairs of value and result, and maybe an ELSE. */
    private static Expression switched(List<Expression> operands) {
        List<Expression> parts = new ArrayList<>(operands.subList(1, operands.size()));
        for (int i = 0; i + 1 < parts.size(); i += 2) {
            parts.set(i, Logic.compare(Operator.EQUAL, operands.get(0), parts.get(i)));
        }
        return Logic.caseWhen(parts);
    }

    private Expression compare(Operator operator, RexNode left, RexNode right) {
        return Logic.compareRows(operator, row(left), row(right));
    }

    private List<Expression> row(RexNode node) {
        return name(node).equals("$row") ? all(operands(node)) : List.of(bind(node));
    }

    private Expression in(RexNode value, List<RexNode> items) {
        if (name(value).equals("$row")) {
            List<Expression> row = row(value);
            return Logic.or(items.stream()
                    .map(item -> Logic.compareRows(Operator.EQUAL, row, row(item)))
                    .toList());
        }
        List<Expression> list = new ArrayList<>();
        for (RexNode item : items) {
            if (name(item).equals("$slot") && slot(item) instanceof Slot.ValueList constants) {
                list.addAll(constants.literals());
            } else {
                list.add(bind(item));
            }
        }
        return Logic.in(bind(value), list);
    }

    private Expression window(RexOver over) {
        RexWindow window = over.getWindow();
        Aggregation function = windowFunction(over);
        List<SortKey> order = window.orderKeys.stream()
                .map(key -> new SortKey(
                        bind(key.left),
                        key.getDirection().isDescending(),
                        key.getNullDirection() == RelFieldCollation.NullDirection.FIRST))
                .toList();
        RexWindowBound lower = window.getLowerBound();
        RexWindowBound upper = window.getUpperBound();
        boolean usual = lower.isUnbounded()
                && (order.isEmpty() ? upper.isUnbounded() : !window.isRows() && upper.isCurrentRow());
        String frame =
                usual ? "" : (window.isRows() ? "ROWS" : "RANGE") + " BETWEEN " + bound(lower) + " AND " + bound(upper);
        return new Window(function, all(window.partitionKeys), order, frame);
    }

    private Aggregation windowFunction(RexOver over) {
        List<Expression> arguments = new ArrayList<>();
        List<SortKey> order = new ArrayList<>();
        Expression filter = null;
        for (RexNode operand : over.getOperands()) {
            if (name(operand).equals("$filter")) {
                filter = condition(operands(operand).get(0));
            } else if (name(operand).startsWith("$nulls ")) {
                RexNode key = operands(operand).get(0);
                boolean descending = name(key).equals("$desc");
                order.add(new SortKey(
                        bind(descending ? operands(key).get(0) : key),
                        descending,
                        name(operand).equals("$nulls first")));
            } else {
                arguments.add(bind(operand));
            }
        }
        return Aggregations.of(over.getOperator().getName(), arguments, over.isDistinct(), order, filter);
    }

    private String bound(RexWindowBound bound) {
        RexNode offset = bound.getOffset();
        return offset == null
                ? bound.toString()
                : count(offset, "A window's frame") + (bound.isPreceding() ? " PRECEDING" : " FOLLOWING");
    }

    List<Expression> all(List<RexNode> nodes) {
        return nodes.stream().map(this::bind).toList();
    }

    private Literal literal(RexNode node) {
        if (slot(node) instanceof Slot.Value value) {
            return value.literal();
        }
        throw new BraidException(ErrorCode.INVALID_STATEMENT, "A list of values stands where one value should");
    }

    private DataType type(RexNode node) {
        return ((Slot.TypeName) slot(node)).type();
    }

    private Slot slot(RexNode node) {
        return node instanceof RexLiteral number
                ? shape.slot(Objects.requireNonNull(number.getValueAs(Integer.class)))
                : slot(operands(node).get(0));
    }
}
