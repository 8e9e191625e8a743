package dev.braid.function;

import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Call;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Operation;
import dev.braid.remote.Operator;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.Values;
import java.util.List;

/** Makes expressions of the types that their places need. */
public final class Coercions {
    /** What text is read as where a date or a time is needed, unless it is a constant. */
    static final DataType DATETIME_OF_TEXT = DataType.datetime(6);

    private Coercions() {}

    /** A value in another type. A value that is malformed or does not fit is an error when a row needs it. */
    public static Expression cast(Expression value, DataType type) {
        return convert("cast", value, type);
    }

    /** A value in another type, or NULL where {@link #cast} would fail. */
    public static Expression tryCast(Expression value, DataType type) {
        return convert(type.holds(value.type()) ? "cast" : "try_cast", value, type);
    }

    /** A value as a BOOLEAN. A number is true unless it is zero. */
    public static Expression condition(Expression value) {
        DataType type = value.type();
        if (!Parameter.CONDITION.accepts(type)) {
            throw new BraidException(ErrorCode.TYPE_MISMATCH, "A condition must be a BOOLEAN or a number, not " + type);
        }
        return type.isNumber() && !(value instanceof Literal)
                ? Operation.test(Operator.NOT_EQUAL, value, Literal.of(0, type))
                : cast(value, DataType.BOOLEAN);
    }

    /** The type that holds the values of all these, for UNION, CASE and COALESCE. */
    public static DataType common(List<DataType> types) {
        return types.stream().reduce(DataType.NULL, Coercions::common);
    }

    /**
     * The operands of a comparison, as {@link Operator} demands them. Constants take the type of the other operands
     * where that loses nothing, so that a column stays bare and its index serves.
     */
    public static List<Expression> comparable(List<Expression> operands) {
        return Comparisons.comparable(operands);
    }

    /**
     * As {@link #comparable}, for a value and a subquery's column. Where two exact types need more than 38 digits
     * together, DuckDB would round one of them there, so both are cast.
     */
    public static List<Expression> comparableWithRows(List<Expression> operands) {
        List<Expression> pair = comparable(operands);
        DataType common = common(Definition.types(pair));
        return !common.isExactNumber() || pair.stream().allMatch(operand -> common.holds(operand.type()))
                ? pair
                : pair.stream().map(operand -> cast(operand, common)).toList();
    }

    static DataType common(DataType left, DataType right) {
        if (left.equals(right) || right.kind() == Kind.NULL) {
            return left;
        } else if (left.kind() == Kind.NULL) {
            return right;
        } else if (left.kind() == Kind.ARRAY && right.kind() == Kind.ARRAY) {
            return DataType.array(common(left.elementType(), right.elementType()));
        } else if (left.kind() != Kind.ARRAY && right.kind() != Kind.ARRAY && (left.isText() || right.isText())) {
            boolean bounded = Casts.isBoundedText(left) && Casts.isBoundedText(right);
            return bounded ? DataType.varchar(Math.max(left.precision(), right.precision())) : DataType.STRING;
        } else if (left.isTemporal() && right.isTemporal()) {
            return DataType.datetime(Math.max(left.precision(), right.precision()));
        }
        DataType first = left.kind() == Kind.BOOLEAN ? DataType.TINYINT : left;
        DataType second = right.kind() == Kind.BOOLEAN ? DataType.TINYINT : right;
        if (first.isNumber() && second.isNumber()) {
            return first.isFloating() || second.isFloating() ? DataType.DOUBLE : Numbers.common(first, second);
        }
        throw new BraidException(
                ErrorCode.TYPE_MISMATCH, left + " and " + right + " have no common type. CAST one of them");
    }

    /** A DATE or a DATETIME. Constant text gives the type that it spells. */
    static Expression temporal(Expression value) {
        if (value.type().isTemporal()) {
            return value;
        }
        if (tryCast(value, Dates.FINEST) instanceof Literal literal && literal.value() != null) {
            boolean hasTime = value instanceof Literal text
                    && Dates.inIsoForm(String.valueOf(text.value())).toString().contains(":");
            return cast(literal, hasTime ? Values.typeOf(literal.value()) : DataType.DATE);
        }
        return cast(value, DATETIME_OF_TEXT);
    }

    private static Expression convert(String function, Expression value, DataType type) {
        DataType from = value.type();
        if (from.equals(type)) {
            return value;
        } else if (from.kind() == Kind.NULL) {
            return new Literal(null, type);
        } else if (!Casts.exists(from, type)) {
            throw new BraidException(ErrorCode.TYPE_MISMATCH, "Cannot cast " + from + " to " + type);
        }
        return Section.resolved(function, List.of(from)).fold(new Call(function, List.of(value), type));
    }
}
