package dev.braid.function;

import static java.util.Objects.requireNonNull;

import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Literal;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.TextBuffer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Brings the operands of a comparison to types that compare. */
final class Comparisons {
    /** A DOUBLE tells apart all numbers of this many digits. */
    private static final int DOUBLE_DIGITS = 15;

    private Comparisons() {}

    static List<Expression> comparable(List<Expression> operands) {
        List<Expression> read = readConstants(operands);
        DataType column = leadingType(read);
        List<Expression> fitted = new ArrayList<>(read.size());
        DataType common = DataType.NULL;
        for (Expression operand : read) {
            Expression fit = column != null && operand instanceof Literal literal ? fit(literal, column) : operand;
            fitted.add(fit);
            common = common(common, fit.type());
        }
        if (common.kind() == Kind.HLL || common.kind() == Kind.BITMAP) {
            throw new BraidException(ErrorCode.TYPE_MISMATCH, "Values of type " + common + " cannot be compared");
        }
        DataType target = common.kind() == Kind.NULL ? DataType.BOOLEAN : common;
        return fitted.stream()
                .map(operand -> comparesAsItIs(operand.type(), target) ? operand : Coercions.cast(operand, target))
                .toList();
    }

    /** The type that constants should take: the first column's, or FLOAT among constants, so that they compare alike. */
    private static @Nullable DataType leadingType(List<Expression> operands) {
        DataType ofConstants = null;
        for (Expression operand : operands) {
            if (!(operand instanceof Literal) && operand.type().kind() != Kind.NULL) {
                return operand.type();
            } else if (operand.type().kind() == Kind.FLOAT) {
                ofConstants = operand.type();
            }
        }
        return ofConstants;
    }

    /** Reads constant text as the numbers or dates that it is compared with, and constant numbers as dates. */
    private static List<Expression> readConstants(List<Expression> operands) {
        boolean dates = false;
        boolean numbers = false;
        for (Expression operand : operands) {
            dates |= operand.type().isTemporal();
            numbers |= operand.type().isNumber();
        }
        List<Expression> read = new ArrayList<>(operands);
        for (int i = 0; i < read.size() && (dates || numbers); i++) {
            if (read.get(i) instanceof Literal literal && literal.value() != null) {
                if (dates && (literal.type().isText() || literal.type().isInteger())) {
                    read.set(
                            i,
                            fit(
                                    Literal.of(Casts.convert(literal.value(), literal.type(), Dates.FINEST)),
                                    DataType.DATE));
                } else if (literal.value() instanceof String text) {
                    read.set(i, number(text));
                }
            }
        }
        return read;
    }

    private static Literal number(String text) {
        Literal nearest = Literal.of(text, DataType.DOUBLE);
        if (!Double.isFinite((Double) requireNonNull(nearest.value()))) {
            return nearest;
        }
        BigDecimal exact = new BigDecimal(text.strip()).stripTrailingZeros();
        int digits = Math.max(exact.precision() - exact.scale(), 0) + Math.max(exact.scale(), 0);
        return digits <= Numbers.MAX_DIGITS ? Literal.of(exact) : nearest;
    }

    /** A constant in a column's type, if it is the same value there. */
    private static Literal fit(Literal literal, DataType column) {
        Object value = literal.value();
        if (value == null) {
            return new Literal(null, column);
        }
        try {
            return literal.type().equals(column) || !mayFit(value, literal.type(), column)
                    ? literal
                    : Literal.of(value, column);
        } catch (BraidException doesNotFit) {
            return literal;
        }
    }

    private static boolean mayFit(Object value, DataType type, DataType column) {
        if (type.isFloating()) {
            double number = ((Number) value).doubleValue();
            return column.isInteger()
                    ? Math.abs(number) < TextBuffer.powerOfTen(DOUBLE_DIGITS)
                    : column.isFloating() && (float) number == number;
        }
        return type.isTemporal()
                ? column.isTemporal()
                : Parameter.EXACT.accepts(type) && (column.isNumber() || column.kind() == Kind.BOOLEAN);
    }

    private static DataType common(DataType left, DataType right) {
        if (left.kind() == Kind.NULL || right.kind() == Kind.NULL) {
            return Coercions.common(left, right);
        } else if (left.isText() != right.isText()) {
            return left.isText() ? withText(right) : withText(left);
        }
        try {
            return Coercions.common(left, right);
        } catch (BraidException noCommonType) {
            throw mismatch(left, right);
        }
    }

    /** The type in which text is compared with a value that is not text. */
    private static DataType withText(DataType other) {
        if (other.isExactNumber() && other.precision() > DOUBLE_DIGITS) {
            // As DOUBLE, two long ids could be equal. Twenty whole digits hold any 64-bit integer.
            int scale = other.wholeDigits() <= 20 ? 18 : 9;
            return DataType.decimal(Numbers.MAX_DIGITS, Math.max(scale, other.scale()));
        } else if (other.isNumber()) {
            return DataType.DOUBLE;
        } else if (other.isTemporal()) {
            return Coercions.common(other, Coercions.DATETIME_OF_TEXT);
        } else if (other.kind() == Kind.BOOLEAN) {
            return other;
        }
        throw mismatch(DataType.STRING, other);
    }

    private static boolean comparesAsItIs(DataType type, DataType common) {
        return (type.isExactNumber() && common.isExactNumber())
                || (type.isText() && common.isText())
                || (type.kind() == Kind.DATETIME && LocalSyntax.isNanos(type) == LocalSyntax.isNanos(common));
    }

    private static BraidException mismatch(DataType left, DataType right) {
        return new BraidException(
                ErrorCode.TYPE_MISMATCH, "Cannot compare " + left + " with " + right + ". CAST one of them");
    }
}
