package dev.braid.function;

import dev.braid.spi.Syntax;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.Temporals;
import dev.braid.spi.data.TextBuffer;
import dev.braid.spi.data.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which casts there are, and what they give. */
final class Casts {
    private static final long LAST_DATE_NUMBER = 9999_12_31;
    private static final long CLOCK_DIGITS = 1_00_00_00;

    private Casts() {}

    static boolean exists(DataType from, DataType to) {
        if (from.kind() == Kind.UNSUPPORTED || to.kind() == Kind.UNSUPPORTED || to.kind() == Kind.NULL) {
            return from.equals(to);
        } else if (from.kind() == Kind.ARRAY && to.kind() == Kind.ARRAY) {
            return exists(from.elementType(), to.elementType());
        } else if (from.equals(to) || from.kind() == Kind.NULL || from.isText() || to.isText()) {
            return true;
        } else if (from.isTemporal()) {
            return to.isTemporal() || to.isNumber();
        }
        return to.isTemporal() ? Numbers.isWhole(from) : isNumeric(from) && isNumeric(to);
    }

    static boolean isBoundedText(DataType type) {
        return type.kind() == Kind.CHAR || type.kind() == Kind.VARCHAR;
    }

    /** A value in a type to which a cast {@link #exists}. */
    static Object convert(Object value, DataType from, DataType to) {
        try {
            return Values.convert(nearest(value, from, to), to);
        } catch (ArithmeticException e) {
            throw new BraidException(ErrorCode.VALUE_OUT_OF_RANGE, Values.toText(value, from) + " does not fit " + to);
        }
    }

    static @Nullable Object convertOrNull(Object value, DataType from, DataType to) {
        try {
            return convert(value, from, to);
        } catch (BraidException badValue) {
            return null;
        }
    }

    /** The value without the digits or the time of day that the cast drops. */
    private static Object nearest(Object value, DataType from, DataType to) {
        if (to.isText()) {
            return from.isText() ? value : Values.toText(value, from);
        } else if (to.kind() == Kind.ARRAY) {
            return elements(value, from, to.elementType());
        } else if (to.isTemporal()) {
            return temporal(from.isNumber() ? timeOfNumber(value, from, to) : parsed(Dates.inIsoForm(value), to), to);
        } else if (from.isTemporal()) {
            return nearest(numberOfTime(Dates.time(value), from), DataType.BIGINT, to);
        } else if (to.kind() == Kind.BOOLEAN) {
            return from.isNumber() ? ((Number) value).doubleValue() != 0 : value;
        } else if (to.isFloating()) {
            return floating(value, from, to);
        } else if (to.isExactNumber()) {
            return exact(value, from, to);
        }
        return Values.toHex(Values.fromHex((String) value));
    }

    private static Object floating(Object value, DataType from, DataType to) {
        double wide = from.isNumber() ? ((Number) value).doubleValue() : (Double) parsed(value, DataType.DOUBLE);
        if (to.kind() == Kind.DOUBLE) {
            return wide;
        }
        float narrow = from.isNumber() ? ((Number) value).floatValue() : (float) wide;
        return (float) Numbers.finite(narrow, wide);
    }

    private static BigDecimal exact(Object value, DataType from, DataType to) {
        BigDecimal number;
        if (value instanceof String text) {
            number = Values.toNumber(text, to);
        } else if (from.isFloating() && Numbers.isWhole(to)) {
            number = new BigDecimal(Numbers.finite(((Number) value).doubleValue()));
        } else {
            number = Numbers.digits(value, from);
        }
        return Numbers.rounded(number, to.scale(), Numbers.isWhole(to) ? RoundingMode.DOWN : RoundingMode.HALF_UP);
    }

    private static Object parsed(Object value, DataType to) {
        try {
            return Values.convert(value, to.isTemporal() ? Dates.FINEST : to);
        } catch (BraidException e) {
            // Fails as well, and names the type that was asked for.
            return Values.convert(value, to);
        }
    }

    private static Object temporal(Object value, DataType to) {
        LocalDateTime time = Dates.time(value);
        if (to.kind() == Kind.DATE) {
            return time.toLocalDate();
        }
        long unit = TextBuffer.powerOfTen(DataType.MAX_DATETIME_DIGITS - to.precision());
        return Temporals.isInfinite(time)
                ? time
                : time.withNano(0).plusNanos((time.getNano() + unit / 2) / unit * unit);
    }

    /** The time that a number such as 20240131 or 20240131235959 spells. */
    private static LocalDateTime timeOfNumber(Object value, DataType from, DataType to) {
        long number = Numbers.digits(value, from).longValueExact();
        long all = number <= LAST_DATE_NUMBER ? number * CLOCK_DIGITS : number;
        LocalDateTime time = all / CLOCK_DIGITS > LAST_DATE_NUMBER || number < 1000_01_01
                ? null
                : DateFormats.parse(Long.toString(all), "%Y%m%d%H%i%s");
        if (time == null) {
            throw new BraidException(ErrorCode.INVALID_VALUE, number + " is not a valid " + to);
        }
        return time;
    }

    private static long numberOfTime(LocalDateTime time, DataType from) {
        if (!Syntax.isCommonYear(time.toLocalDate())) {
            throw new ArithmeticException();
        }
        return Long.parseLong(DateFormats.format(time, from.kind() == Kind.DATE ? "%Y%m%d" : "%Y%m%d%H%i%s"));
    }

    private static List<@Nullable Object> elements(Object value, DataType from, DataType element) {
        List<? extends @Nullable Object> items = value instanceof String text ? Json.texts(text) : (List<?>) value;
        DataType itemType = from.isText() ? from : from.elementType();
        List<@Nullable Object> converted = new ArrayList<>(items.size());
        items.forEach(item -> converted.add(item == null ? null : convert(item, itemType, element)));
        return converted;
    }

    private static boolean isNumeric(DataType type) {
        return type.isNumber() || type.kind() == Kind.BOOLEAN;
    }
}
