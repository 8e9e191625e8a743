package dev.braid.jdbc;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.Temporals;
import dev.braid.spi.data.TextBuffer;
import dev.braid.spi.data.Values;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeParseException;
import java.util.Calendar;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Reads a value that is not NULL as the Java type that a getter asks for. A conversion that would lose a digit or a
 * time of day fails, except that {@code float} and {@code double} take the nearest value.
 */
final class Cells {
    private static final DataType ANY_DATETIME = DataType.datetime(DataType.MAX_DATETIME_DIGITS);
    private static final long EXACT_IN_DOUBLE = 1L << 53;

    private Cells() {}

    static boolean bool(ColumnVector column, int row) {
        return column.type().kind() == Kind.BOOLEAN
                ? column.getLong(row) != 0
                : (Boolean) convert(column, row, DataType.BOOLEAN);
    }

    /** An integer that fits {@code target}, which has so many bits. */
    static long integer(ColumnVector column, int row, DataType target, int bits) {
        if (column.type().isInteger()) {
            long value = column.getLong(row);
            if (value >> (bits - 1) == value >> 63) {
                return value;
            }
        }
        return ((Number) convert(column, row, target)).longValue();
    }

    static double floating(ColumnVector column, int row) {
        DataType type = column.type();
        if (type.isFloating()) {
            return column.getDouble(row);
        }
        if (type.isExactNumber() && column.fitsLong(row) && type.scale() <= 18) {
            long unscaled = column.getLong(row);
            // Both operands are exact as doubles, so their quotient is the nearest double.
            if (unscaled > -EXACT_IN_DOUBLE && unscaled < EXACT_IN_DOUBLE) {
                return (double) unscaled / (double) TextBuffer.powerOfTen(type.scale());
            }
        }
        return (Double) convert(column, row, DataType.DOUBLE);
    }

    static float real(ColumnVector column, int row) {
        double wide = floating(column, row);
        float narrow = (float) wide;
        boolean inRange = Float.isFinite(narrow) && (narrow != 0 || wide == 0);
        return inRange ? narrow : (Float) Values.convert(wide, DataType.FLOAT);
    }

    static BigDecimal decimal(ColumnVector column, int row) {
        return column.type().isExactNumber() ? column.getDecimal(row) : decimal(value(column, row));
    }

    static BigDecimal decimal(Object value) {
        String text = (String) Values.convert(value, DataType.STRING);
        try {
            return new BigDecimal(text.strip());
        } catch (NumberFormatException e) {
            throw invalid("a number");
        }
    }

    static String text(ColumnVector column, int row) {
        return column.holdsBytes()
                ? column.getString(row)
                : new TextBuffer().append(column, row).toString();
    }

    static byte[] bytes(ColumnVector column, int row) {
        return Values.fromHex(text(column, row));
    }

    static Date date(ColumnVector column, int row, @Nullable Calendar calendar) {
        LocalDate date = localDate(column, row);
        return shown(LegacyDates.date(date, calendar), date);
    }

    static Timestamp timestamp(ColumnVector column, int row, @Nullable Calendar calendar) {
        LocalDateTime time = localDateTime(column, row);
        return shown(LegacyDates.timestamp(time, calendar), time);
    }

    static Time time(ColumnVector column, int row, @Nullable Calendar calendar) {
        LocalTime time = localTime(column, row);
        return shown(LegacyDates.time(time, calendar), time);
    }

    static Array array(ColumnVector column, int row) {
        if (column.type().kind() != Kind.ARRAY) {
            throw invalid("an array");
        }
        return new BraidArray(column.elements(), column.start(row), column.end(row));
    }

    /** A value as its {@linkplain JdbcTypes#javaClass JDBC class}, or from {@code java.time} if that cannot show it. */
    static Object object(ColumnVector column, int row) {
        return switch (column.type().kind()) {
            case LARGEINT -> column.getDecimal(row);
            case DATE -> {
                LocalDate date = localDate(column, row);
                yield Objects.requireNonNullElse(LegacyDates.date(date, null), date);
            }
            case DATETIME -> {
                LocalDateTime time = localDateTime(column, row);
                yield Objects.requireNonNullElse(LegacyDates.timestamp(time, null), time);
            }
            case ARRAY -> array(column, row);
            default -> value(column, row);
        };
    }

    /** A value as a class. For the classes of instants, a DATETIME is a time in the zone. */
    static Object object(ColumnVector column, int row, Class<?> type, ZoneId zone) {
        Object value = value(column, row);
        if (type != Object.class && type.isInstance(value)) {
            return value;
        }
        return switch (type.getName()) {
            case "java.lang.Object" -> object(column, row);
            case "java.lang.String" -> text(column, row);
            case "java.lang.Boolean", "boolean" -> bool(column, row);
            case "java.lang.Byte", "byte" -> Byte.valueOf((byte) integer(column, row, DataType.TINYINT, Byte.SIZE));
            case "java.lang.Short", "short" ->
                Short.valueOf((short) integer(column, row, DataType.SMALLINT, Short.SIZE));
            case "java.lang.Integer", "int" -> Values.convert(value, DataType.INT);
            case "java.lang.Long", "long" -> Values.convert(value, DataType.BIGINT);
            case "java.lang.Float", "float" -> Float.valueOf(real(column, row));
            case "java.lang.Double", "double" -> Double.valueOf(floating(column, row));
            case "java.math.BigInteger" -> Values.convert(value, DataType.LARGEINT);
            case "java.math.BigDecimal" -> decimal(column, row);
            case "[B" -> bytes(column, row);
            case "java.util.UUID" -> uuid(column, row);
            case "java.sql.Array" -> array(column, row);
            case "java.sql.Date" -> date(column, row, null);
            case "java.sql.Time" -> time(column, row, null);
            case "java.sql.Timestamp", "java.util.Date" -> timestamp(column, row, null);
            case "java.time.LocalDate" -> localDate(column, row);
            case "java.time.LocalTime" -> localTime(column, row);
            case "java.time.LocalDateTime" -> localDateTime(column, row);
            case "java.time.ZonedDateTime" -> zoned(column, row, zone);
            case "java.time.OffsetDateTime" -> zoned(column, row, zone).toOffsetDateTime();
            case "java.time.Instant" -> zoned(column, row, zone).toInstant();
            default ->
                throw new BraidException(
                        ErrorCode.UNSUPPORTED_TYPE, column.type() + " cannot be read as " + type.getName());
        };
    }

    private static LocalDate localDate(ColumnVector column, int row) {
        return column.type().kind() == Kind.DATE
                ? Temporals.date(column.getLong(row))
                : (LocalDate) convert(column, row, DataType.DATE);
    }

    private static LocalDateTime localDateTime(ColumnVector column, int row) {
        return (LocalDateTime)
                (column.type().kind() == Kind.DATETIME ? value(column, row) : convert(column, row, ANY_DATETIME));
    }

    private static ZonedDateTime zoned(ColumnVector column, int row, ZoneId zone) {
        LocalDateTime time = localDateTime(column, row);
        if (Temporals.isInfinite(time) || zone.getRules().getValidOffsets(time).isEmpty()) {
            throw invalid("a time in " + zone);
        }
        return time.atZone(zone);
    }

    private static LocalTime localTime(ColumnVector column, int row) {
        try {
            return LocalTime.parse(text(column, row));
        } catch (DateTimeParseException e) {
            throw invalid("a time of day");
        }
    }

    private static UUID uuid(ColumnVector column, int row) {
        try {
            return UUID.fromString(text(column, row));
        } catch (IllegalArgumentException e) {
            throw invalid("a UUID");
        }
    }

    private static Object convert(ColumnVector column, int row, DataType target) {
        return Values.convert(value(column, row), target);
    }

    private static Object value(ColumnVector column, int row) {
        return Objects.requireNonNull(column.get(row));
    }

    private static <T> T shown(@Nullable T legacy, Object value) {
        if (legacy == null) {
            throw new BraidException(
                    ErrorCode.VALUE_OUT_OF_RANGE,
                    "java.sql has no such date or time as " + value + " in this zone. Use getObject(column, "
                            + value.getClass().getSimpleName() + ".class)");
        }
        return legacy;
    }

    private static BraidException invalid(String expected) {
        return new BraidException(ErrorCode.INVALID_VALUE, "The value is not " + expected);
    }
}
