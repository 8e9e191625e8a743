package dev.braid.spark;

import dev.braid.function.Coercions;
import dev.braid.function.Functions;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Call;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Operation;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.NotPushable;
import dev.braid.remote.Operator;
import dev.braid.remote.Relation;
import dev.braid.remote.Trees;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.Temporals;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.Cast;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.aggregate.Count;
import org.apache.spark.sql.connector.expressions.aggregate.CountStar;
import org.apache.spark.sql.connector.expressions.aggregate.Max;
import org.apache.spark.sql.connector.expressions.aggregate.Min;
import org.apache.spark.sql.connector.expressions.aggregate.Sum;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Turns Spark's expressions on one table into Braid's. It takes only those that mean the same under both sets of rules,
 * and throws {@link NotPushable} for the others. Both order text by code point, and put NaN above all numbers.
 */
final class Translator {
    /** It takes ten billion values of this many digits to overflow Spark's sum of decimals. */
    private static final int SUMMABLE_DIGITS = 28;

    private static final Map<String, Operator> COMPARISONS = Map.of(
            "=", Operator.EQUAL,
            "<>", Operator.NOT_EQUAL,
            "<", Operator.LESS,
            "<=", Operator.LESS_OR_EQUAL,
            ">", Operator.GREATER,
            ">=", Operator.GREATER_OR_EQUAL,
            "<=>", Operator.SAME,
            "IN", Operator.IN);

    private final Relation.Scan scan;

    Translator(Relation.Scan scan) {
        this.scan = scan;
    }

    Optional<Symbol> column(String name) {
        return scan.outputs().stream()
                .filter(symbol -> symbol.name().equals(name))
                .findFirst();
    }

    /** The type in which Spark expects a translated value. */
    org.apache.spark.sql.types.DataType sparkType(Expression value) {
        boolean instant = Trees.symbols(value).stream()
                .map(scan.columns()::get)
                .anyMatch(column -> column != null && column.mapping().isInstant());
        return SparkTypes.of(value.type(), instant);
    }

    Expression translate(org.apache.spark.sql.connector.expressions.Expression spark) {
        if (spark instanceof NamedReference name && name.fieldNames().length == 1) {
            return column(name.fieldNames()[0])
                    .filter(column -> !SparkTypes.isSpelledOut(column.type())
                            && column.type().kind() != Kind.ARRAY)
                    .orElseThrow(() -> refusal(spark));
        } else if (spark instanceof org.apache.spark.sql.connector.expressions.Literal<?> literal) {
            DataType type = SparkTypes.toBraid(literal.dataType()).orElseThrow(() -> refusal(spark));
            return Literal.of(value(literal.value(), type), type);
        } else if (spark instanceof Cast cast) {
            Expression operand = translate(cast.expression());
            return SparkTypes.toBraid(cast.dataType())
                    .filter(type -> type.isExactNumber() && type.holds(operand.type()))
                    .map(type -> Coercions.cast(operand, type))
                    .orElseThrow(() -> refusal(spark));
        }
        List<Expression> operands =
                Stream.of(spark.children()).map(this::translate).toList();
        if (spark instanceof Predicate predicate) {
            return condition(predicate, operands);
        } else if (spark instanceof CountStar || spark instanceof Count) {
            return Functions.aggregate(
                    "count", operands, spark instanceof Count count && count.isDistinct(), List.of());
        } else if (spark instanceof Min || spark instanceof Max) {
            return Functions.aggregate(spark instanceof Min ? "min" : "max", operands, false, List.of());
        } else if (spark instanceof Sum sum && sumsAlike(operands.get(0).type())) {
            return Functions.aggregate("sum", operands, sum.isDistinct(), List.of());
        }
        throw refusal(spark);
    }

    /** Spark turns a key of -0.0 into 0.0, where a source gives whichever it met first. */
    Expression groupKey(org.apache.spark.sql.connector.expressions.Expression spark) {
        Expression key = translate(spark);
        if (key.type().isFloating()) {
            throw refusal(spark);
        }
        return key;
    }

    private static Expression condition(Predicate predicate, List<Expression> operands) {
        Operator comparison = COMPARISONS.get(predicate.name());
        if (comparison != null) {
            return new Operation(comparison, Coercions.comparable(operands), DataType.BOOLEAN);
        }
        return switch (predicate.name()) {
            case "AND", "OR", "NOT", "IS_NULL" ->
                new Operation(Operator.valueOf(predicate.name()), operands, DataType.BOOLEAN);
            case "IS_NOT_NULL" -> Operation.test(Operator.NOT, Operation.test(Operator.IS_NULL, operands.get(0)));
            case "STARTS_WITH" -> like(operands, "", "%");
            case "ENDS_WITH" -> like(operands, "%", "");
            case "CONTAINS" -> like(operands, "%", "%");
            default -> throw refusal(predicate);
        };
    }

    private static Expression like(List<Expression> operands, String before, String after) {
        if (operands.get(1) instanceof Literal literal && literal.value() instanceof String text) {
            Literal pattern = Literal.of(before + text.replaceAll("[\\\\%_]", "\\\\$0") + after);
            return new Call("like", List.of(operands.get(0), pattern), DataType.BOOLEAN);
        }
        throw new NotPushable("the pattern is not a constant");
    }

    /** A source fails on an overflow. Spark gives infinity for floating point, and outside ANSI mode it wraps or gives NULL. */
    private static boolean sumsAlike(DataType type) {
        boolean mayOverflow = type.kind() == Kind.BIGINT || type.precision() > SUMMABLE_DIGITS;
        return type.isExactNumber() && (!mayOverflow || SessionSettings.isAnsi());
    }

    private static @Nullable Object value(@Nullable Object internal, DataType type) {
        if (internal == null) {
            return null;
        } else if (type.kind() == Kind.ARRAY || (internal instanceof UTF8String text && !text.isValid())) {
            throw new NotPushable("Braid has no such constant");
        }
        return switch (type.kind()) {
            case DECIMAL -> ((Decimal) internal).toJavaBigDecimal();
            case DATE -> Temporals.date((Integer) internal);
            case DATETIME -> Temporals.datetime((Long) internal, 0);
            case CHAR, VARCHAR, STRING -> internal.toString();
            default -> internal;
        };
    }

    private static NotPushable refusal(org.apache.spark.sql.connector.expressions.Expression spark) {
        return new NotPushable(spark.getClass().getSimpleName() + " may have another meaning at the source");
    }
}
