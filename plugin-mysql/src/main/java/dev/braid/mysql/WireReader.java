package dev.braid.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.spi.ValueReader;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.Temporals;
import dev.braid.spi.data.TextBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Month;
import java.time.Year;
import java.util.Arrays;

/**
 * Reads a value from the text in which the server sends it, so that no driver's idea of a zone, a calendar or a zero
 * date comes between. Each reader parses the usual forms in place, and leaves the rest to the vector's checked path.
 */
public interface WireReader extends ValueReader {
    WireReader TEXT = (bytes, start, end, target) -> target.appendBytes(bytes, start, end - start);
    WireReader BINARY = (bytes, start, end, target) -> target.append(Arrays.copyOfRange(bytes, start, end));

    /** Appends the value, which is not NULL, that is spelled from {@code start} up to {@code end}. */
    void decode(byte[] bytes, int start, int end, ColumnVector target);

    @Override
    default void read(ResultSet row, int column, ColumnVector target) throws SQLException {
        byte[] bytes = row.getBytes(column);
        if (bytes == null) {
            target.appendNull();
        } else {
            decode(bytes, 0, bytes.length, target);
        }
    }

    /** The reader of a type's usual text. */
    static WireReader of(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> exact(0, 1, 0);
            case TINYINT -> exact(Byte.MIN_VALUE, Byte.MAX_VALUE, 0);
            case SMALLINT -> exact(Short.MIN_VALUE, Short.MAX_VALUE, 0);
            case INT -> exact(Integer.MIN_VALUE, Integer.MAX_VALUE, 0);
            case BIGINT, LARGEINT, DECIMAL -> {
                long max = TextBuffer.powerOfTen(Math.min(type.precision(), 18)) - 1;
                yield exact(-max, max, type.scale());
            }
            case FLOAT, DOUBLE -> WireReader::floating;
            case DATE, DATETIME -> temporal(type);
            case HLL, BITMAP -> BINARY;
            default -> TEXT;
        };
    }

    private static WireReader exact(long min, long max, int scale) {
        return (bytes, start, end, target) -> {
            int first = start < end && bytes[start] == '-' ? start + 1 : start;
            int point = scale == 0 ? end : end - scale - 1;
            boolean usual = point > first && point - first + scale <= 18 && (scale == 0 || bytes[point] == '.');
            long whole = usual ? digits(bytes, first, point) : -1;
            long fraction = usual ? digits(bytes, point + 1, end) : -1;
            if ((whole | fraction) >= 0) {
                long magnitude = whole * TextBuffer.powerOfTen(scale) + fraction;
                long value = first == start ? magnitude : -magnitude;
                if (value >= min && value <= max) {
                    target.appendLong(value);
                    return;
                }
            }
            checked(bytes, start, end, target);
        };
    }

    private static void floating(byte[] bytes, int start, int end, ColumnVector target) {
        int first = start < end && bytes[start] == '-' ? start + 1 : start;
        int point = first;
        while (point < end && bytes[point] != '.') {
            point++;
        }
        int scale = Math.max(0, end - point - 1);
        // Up to 15 digits and their power of ten are exact doubles, so one division rounds correctly.
        boolean usual =
                point > first && point - first + scale <= 15 && target.type().kind() == Kind.DOUBLE;
        long whole = usual ? digits(bytes, first, point) : -1;
        long fraction = usual ? digits(bytes, point + 1, end) : -1;
        if ((whole | fraction) >= 0) {
            long unit = TextBuffer.powerOfTen(scale);
            double magnitude = (double) (whole * unit + fraction) / unit;
            target.appendDouble(first == start ? magnitude : -magnitude);
            return;
        }
        String text = new String(bytes, start, end - start, UTF_8);
        double value;
        try {
            value = Double.parseDouble(text);
        } catch (NumberFormatException e) {
            value = Double.NaN; // The checked path reads or refuses it.
        }
        if (value == (target.type().kind() == Kind.FLOAT ? (float) value : value)) {
            target.appendDouble(value);
        } else {
            target.append(text);
        }
    }

    private static WireReader temporal(DataType type) {
        boolean isDate = type.kind() == Kind.DATE;
        int longest = isDate ? 10 : type.precision() == 0 ? 19 : 20 + Math.min(type.precision(), 6);
        return (bytes, start, end, target) -> {
            int length = end - start;
            if (length < 10 || bytes[start + 4] != '-') {
                checked(bytes, start, end, target);
                return;
            }
            int year = (int) digits(bytes, start, start + 4);
            int month = (int) digits(bytes, start + 5, start + 7);
            int day = (int) digits(bytes, start + 8, start + 10);
            if (month == 0 || day == 0) {
                target.appendNull();
            } else if (length > longest || (length > 10 && length < 19) || !isDate(year, month, day)) {
                checked(bytes, start, end, target);
            } else if (isDate) {
                target.appendLong(epochDay(year, month, day));
            } else {
                long time = length == 10 ? 0 : microsOfDay(bytes, start + 11, end);
                target.appendLong(epochDay(year, month, day) * Temporals.MICROS_PER_DAY + time);
            }
        };
    }

    private static boolean isDate(int year, int month, int day) {
        return (year | month | day) >= 0
                && month <= 12
                && (day <= 28 || day <= Month.of(month).length(Year.isLeap(year)));
    }

    private static long epochDay(int year, int month, int day) {
        // Years start in March here, which puts the leap day last, and 400 years early, which keeps them positive.
        int years = year + 400 - (month <= 2 ? 1 : 0);
        int dayOfYear = (153 * (month <= 2 ? month + 9 : month - 3) + 2) / 5 + day - 1;
        return years * 365L + years / 4 - years / 100 + years / 400 + dayOfYear - 865_565;
    }

    private static long microsOfDay(byte[] bytes, int start, int end) {
        long seconds = digits(bytes, start, start + 2) * 3600
                + digits(bytes, start + 3, start + 5) * 60
                + digits(bytes, start + 6, start + 8);
        int fractionDigits = Math.max(0, end - start - 9);
        return seconds * Temporals.MICROS_PER_SECOND
                + digits(bytes, start + 9, end) * TextBuffer.powerOfTen(6 - fractionDigits);
    }

    /** The number that up to 18 digits spell, or -1 if there is anything else among them. */
    private static long digits(byte[] bytes, int start, int end) {
        long value = 0;
        for (int i = start; i < end; i++) {
            int digit = bytes[i] - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            value = value * 10 + digit;
        }
        return value;
    }

    private static void checked(byte[] bytes, int start, int end, ColumnVector target) {
        target.append(new String(bytes, start, end - start, UTF_8));
    }
}
