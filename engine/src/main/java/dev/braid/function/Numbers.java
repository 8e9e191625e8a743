package dev.braid.function;

import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The types that arithmetic gives, and what it shares with casts and rounding. */
final class Numbers {
    static final int MAX_DIGITS = DataType.MAX_DECIMAL_DIGITS;

    /** Where a product has too many digits, its scale stops here, to leave room before the point. */
    private static final int MAX_PRODUCT_SCALE = 30;

    private static final int DIVISION_DIGITS = 4;

    private Numbers() {}

    static boolean isWhole(DataType type) {
        return type.isInteger() || type.kind() == Kind.LARGEINT;
    }

    /** A DECIMAL that keeps the scale, and as many of the whole digits as there is room for. */
    static DataType decimal(int wholeDigits, int scale) {
        return DataType.decimal(Math.max(1, Math.min(MAX_DIGITS, wholeDigits + scale)), scale);
    }

    /** The type that holds the values of two exact types. */
    static DataType common(DataType left, DataType right) {
        if (isWhole(left) && isWhole(right)) {
            return left.precision() >= right.precision() ? left : right;
        }
        return decimal(Math.max(left.wholeDigits(), right.wholeDigits()), Math.max(left.scale(), right.scale()));
    }

    /** The next wider integer type, up to BIGINT. Other types stay. */
    static DataType widened(DataType type) {
        return switch (type.kind()) {
            case TINYINT -> DataType.SMALLINT;
            case SMALLINT -> DataType.INT;
            case INT -> DataType.BIGINT;
            default -> type;
        };
    }

    /** The first integer type that holds a number, or null if none does. */
    static @Nullable DataType narrowest(BigInteger value) {
        int bits = value.bitLength();
        if (bits < Integer.SIZE) {
            return bits < Byte.SIZE ? DataType.TINYINT : bits < Short.SIZE ? DataType.SMALLINT : DataType.INT;
        }
        return bits < Long.SIZE ? DataType.BIGINT : bits < 2 * Long.SIZE ? DataType.LARGEINT : null;
    }

    static DataType sum(DataType left, DataType right) {
        DataType common = common(left, right);
        return isWhole(common) ? widened(common) : decimal(common.wholeDigits() + 1, common.scale());
    }

    static DataType product(DataType left, DataType right) {
        if (isWhole(left) && isWhole(right)) {
            return sum(left, right);
        }
        int scale = left.scale() + right.scale();
        if (left.precision() + right.precision() > MAX_DIGITS) {
            scale = Math.min(scale, Math.max(MAX_PRODUCT_SCALE, Math.max(left.scale(), right.scale())));
        }
        return decimal(left.wholeDigits() + right.wholeDigits(), scale);
    }

    static DataType quotient(DataType dividend, DataType divisor) {
        return decimal(
                dividend.wholeDigits() + divisor.scale(), Math.min(MAX_DIGITS, dividend.scale() + DIVISION_DIGITS));
    }

    /** A number or a BOOLEAN as a decimal. A FLOAT or a DOUBLE gives the digits that it prints as. */
    static BigDecimal digits(Object value, DataType type) {
        if (value instanceof BigDecimal number) {
            return number;
        } else if (value instanceof BigInteger number) {
            return new BigDecimal(number);
        } else if (value instanceof Boolean flag) {
            return flag ? BigDecimal.ONE : BigDecimal.ZERO;
        } else if (type.isFloating()) {
            finite(((Number) value).doubleValue());
            return new BigDecimal(Values.toText(value, type));
        }
        return BigDecimal.valueOf(((Number) value).longValue());
    }

    /** A result that must not have overflowed, unless one of its operands was infinite or NaN already. */
    static double finite(double result, double... operands) {
        if (Arrays.stream(operands).allMatch(Double::isFinite)
                && (Double.isInfinite(result) || (operands.length == 0 && Double.isNaN(result)))) {
            throw new ArithmeticException();
        }
        return result;
    }

    /** The average that an exact sum and a count give in a type. */
    static Object mean(BigDecimal sum, long count, DataType type) {
        return type.isFloating()
                ? sum.doubleValue() / count
                : sum.divide(BigDecimal.valueOf(count), type.scale(), RoundingMode.HALF_UP);
    }

    /** A number with some digits after the point, or with zeros before it if they are negative. */
    static BigDecimal rounded(BigDecimal number, long digits, RoundingMode mode) {
        // No type has a digit this far from the point, and the limit keeps the powers of ten small.
        int limit = 400;
        return digits >= number.scale() ? number : number.setScale((int) Math.max(digits, -limit), mode);
    }
}
