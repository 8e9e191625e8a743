package dev.braid.spi.data;

import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A Braid type. Make one with the constants and factories.
 *
 * @param precision the digits of an integer or DECIMAL, the fraction digits of a DATETIME, or the characters of a
 *     CHAR or VARCHAR; else 0
 * @param scale the fraction digits of a DECIMAL; else 0
 * @param element the element type of an ARRAY; else null
 */
public record DataType(
        Kind kind, int precision, int scale, @Nullable DataType element) implements Serializable {
    public static final int MAX_DECIMAL_DIGITS = 38;
    public static final int MAX_DATETIME_DIGITS = 9;

    public static final DataType BOOLEAN = of(Kind.BOOLEAN, 0);
    public static final DataType TINYINT = of(Kind.TINYINT, 3);
    public static final DataType SMALLINT = of(Kind.SMALLINT, 5);
    public static final DataType INT = of(Kind.INT, 10);
    public static final DataType BIGINT = of(Kind.BIGINT, 19);
    public static final DataType LARGEINT = of(Kind.LARGEINT, 39);
    public static final DataType FLOAT = of(Kind.FLOAT, 0);
    public static final DataType DOUBLE = of(Kind.DOUBLE, 0);
    public static final DataType DATE = of(Kind.DATE, 0);
    public static final DataType STRING = of(Kind.STRING, 0);
    public static final DataType HLL = of(Kind.HLL, 0);
    public static final DataType BITMAP = of(Kind.BITMAP, 0);
    public static final DataType UNSUPPORTED = of(Kind.UNSUPPORTED, 0);
    public static final DataType NULL = of(Kind.NULL, 0);

    public static DataType decimal(int precision, int scale) {
        require(
                precision >= 1 && precision <= MAX_DECIMAL_DIGITS && scale >= 0 && scale <= precision,
                "DECIMAL(" + precision + "," + scale + ") needs 1 to 38 digits, and a scale from 0 to that number");
        return new DataType(Kind.DECIMAL, precision, scale, null);
    }

    public static DataType datetime(int fractionDigits) {
        require(fractionDigits >= 0 && fractionDigits <= MAX_DATETIME_DIGITS, "DATETIME has 0 to 9 fraction digits");
        return of(Kind.DATETIME, fractionDigits);
    }

    /** CHAR(length). */
    public static DataType character(int length) {
        require(length >= 0, "CHAR cannot have a negative length");
        return of(Kind.CHAR, length);
    }

    public static DataType varchar(int length) {
        require(length >= 0, "VARCHAR cannot have a negative length");
        return of(Kind.VARCHAR, length);
    }

    public static DataType array(DataType element) {
        return new DataType(Kind.ARRAY, 0, 0, element);
    }

    /** TINYINT to BIGINT: the integers that fit a {@code long}. */
    public boolean isInteger() {
        return kind == Kind.TINYINT || kind == Kind.SMALLINT || kind == Kind.INT || kind == Kind.BIGINT;
    }

    /** An integer, LARGEINT or DECIMAL. */
    public boolean isExactNumber() {
        return isInteger() || kind == Kind.LARGEINT || kind == Kind.DECIMAL;
    }

    /** FLOAT or DOUBLE. */
    public boolean isFloating() {
        return kind == Kind.FLOAT || kind == Kind.DOUBLE;
    }

    public boolean isNumber() {
        return isExactNumber() || isFloating();
    }

    /** CHAR, VARCHAR or STRING. */
    public boolean isText() {
        return kind == Kind.CHAR || kind == Kind.VARCHAR || kind == Kind.STRING;
    }

    /** DATE or DATETIME. */
    public boolean isTemporal() {
        return kind == Kind.DATE || kind == Kind.DATETIME;
    }

    /** The digits before the point of an exact number. */
    public int wholeDigits() {
        return precision - scale;
    }

    /** Whether every value of another type is a value of this one, as it is. */
    public boolean holds(DataType other) {
        if (isExactNumber() && other.isExactNumber()) {
            // An integer type holds only some of the numbers with as many digits as its largest.
            int spare = kind != Kind.DECIMAL && other.kind == Kind.DECIMAL ? 1 : 0;
            return scale >= other.scale && wholeDigits() - spare >= other.wholeDigits();
        } else if (isText() && other.isText()) {
            return kind == Kind.STRING || (other.kind != Kind.STRING && other.precision <= precision);
        } else if (kind == Kind.DATETIME && other.isTemporal()) {
            return other.precision <= precision;
        }
        return equals(other) || other.kind == Kind.NULL;
    }

    /** The element type of this ARRAY. */
    public DataType elementType() {
        return Objects.requireNonNull(element, "not an ARRAY");
    }

    /** The type as SQL spells it, such as {@code DECIMAL(15,2)}. */
    @Override
    public String toString() {
        return switch (kind) {
            case DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
            case DATETIME, CHAR, VARCHAR -> kind + "(" + precision + ")";
            case ARRAY -> "ARRAY<" + element + ">";
            default -> kind.name();
        };
    }

    private static DataType of(Kind kind, int precision) {
        return new DataType(kind, precision, 0, null);
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new BraidException(ErrorCode.UNSUPPORTED_TYPE, message);
        }
    }
}
