package dev.braid.spi.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.Arrays;

/**
 * A growing buffer of UTF-8 that writes values as Braid shows them: {@code true}, decimals in full, a DATETIME(p) with
 * p digits, and arrays as {@code [1, NULL]} with JSON strings. One thread uses it at a time.
 */
public final class TextBuffer {
    private static final long[] POWERS_OF_TEN = new long[19];

    static {
        POWERS_OF_TEN[0] = 1;
        for (int i = 1; i < POWERS_OF_TEN.length; i++) {
            POWERS_OF_TEN[i] = POWERS_OF_TEN[i - 1] * 10;
        }
    }

    private byte[] bytes = new byte[64];
    private int length;

    /** Ten to a power from 0 to 18. */
    public static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    /** The array behind the buffer, valid up to {@link #length()} and until the next append. */
    public byte[] bytes() {
        return bytes;
    }

    public int length() {
        return length;
    }

    /** Drops all but the first bytes. */
    public void truncate(int newLength) {
        length = newLength;
    }

    /** Appends one ASCII character. */
    public TextBuffer append(char ascii) {
        reserve(1);
        bytes[length++] = (byte) ascii;
        return this;
    }

    public TextBuffer append(String text) {
        byte[] encoded = text.getBytes(UTF_8);
        return append(encoded, 0, encoded.length);
    }

    /** Appends the bytes from {@code start} up to {@code end}. */
    public TextBuffer append(byte[] source, int start, int end) {
        reserve(end - start);
        System.arraycopy(source, start, bytes, length, end - start);
        length += end - start;
        return this;
    }

    /** Appends a value, unquoted and unescaped. Null is {@code NULL}. */
    public TextBuffer append(ColumnVector column, int row) {
        if (column.isNull(row)) {
            return append("NULL");
        }
        DataType type = column.type();
        return switch (type.kind()) {
            case BOOLEAN -> append(column.getLong(row) != 0 ? "true" : "false");
            case TINYINT, SMALLINT, INT, BIGINT, LARGEINT, DECIMAL -> number(column, row);
            case FLOAT -> append(shortest((float) column.getDouble(row)));
            case DOUBLE -> append(shortest(column.getDouble(row)));
            case DATE -> date(column.getLong(row));
            case DATETIME -> datetime(column.getLong(row), column.getHigh(row), type.precision());
            case ARRAY -> array(column, row, "NULL");
            default -> append(column.bytes(), column.start(row), column.end(row));
        };
    }

    /** Appends a value as JSON. Dates, NaN and the infinities are strings; numbers keep every digit. */
    public TextBuffer appendJson(ColumnVector column, int row) {
        return column.isNull(row) ? append("null") : quotedIfText(column, row, "null");
    }

    @Override
    public String toString() {
        return new String(bytes, 0, length, UTF_8);
    }

    static String shortest(float value) {
        if (!Float.isFinite(value) || value == 0) {
            return special(value);
        }
        BigDecimal digits = new BigDecimal(Float.toString(value)).stripTrailingZeros();
        // Before Java 19, toString can give a digit more than is needed.
        while (digits.precision() > 1 && shorter(digits, value).floatValue() == value) {
            digits = shorter(digits, value);
        }
        return spelled(digits);
    }

    private static String shortest(double value) {
        if (!Double.isFinite(value) || value == 0) {
            return special(value);
        }
        BigDecimal digits = BigDecimal.valueOf(value).stripTrailingZeros();
        while (digits.precision() > 15 && shorter(digits, value).doubleValue() == value) {
            digits = shorter(digits, value);
        }
        return spelled(digits);
    }

    // Rounding the digits themselves would round twice: 2147483648 would go by 2.14748365e9 to 2.1474837e9.
    private static BigDecimal shorter(BigDecimal digits, double value) {
        MathContext fewer = new MathContext(digits.precision() - 1, RoundingMode.HALF_EVEN);
        return new BigDecimal(value).round(fewer).stripTrailingZeros();
    }

    private static String special(double value) {
        return value == 0 ? "0" : Double.toString(value);
    }

    private static String spelled(BigDecimal digits) {
        int exponent = digits.precision() - digits.scale() - 1;
        if (exponent >= -4 && exponent < 16) {
            return digits.toPlainString();
        }
        return digits.scaleByPowerOfTen(-exponent).toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }

    private TextBuffer number(ColumnVector column, int row) {
        long unscaled = column.getLong(row);
        int scale = column.type().scale();
        if (!column.fitsLong(row) || unscaled == Long.MIN_VALUE || scale >= POWERS_OF_TEN.length) {
            return append(column.getDecimal(row).toPlainString());
        }
        if (unscaled < 0) {
            append('-');
        }
        long magnitude = Math.abs(unscaled);
        if (scale == 0) {
            return digits(magnitude, 1);
        }
        long unit = POWERS_OF_TEN[scale];
        return digits(magnitude / unit, 1).append('.').digits(magnitude % unit, scale);
    }

    private TextBuffer date(long days) {
        if (Math.abs(days) == Temporals.INFINITE_DAYS) {
            return infinity(days);
        }
        LocalDate date = LocalDate.ofEpochDay(days);
        if (date.getYear() < 0) {
            append('-');
        }
        digits(Math.abs(date.getYear()), 4).append('-');
        return digits(date.getMonthValue(), 2).append('-').digits(date.getDayOfMonth(), 2);
    }

    private TextBuffer datetime(long micros, long nanos, int precision) {
        if (Math.abs(micros) == Temporals.INFINITE_MICROS) {
            return infinity(micros);
        }
        long ofDay = Math.floorMod(micros, Temporals.MICROS_PER_DAY);
        long seconds = ofDay / Temporals.MICROS_PER_SECOND;
        date(Math.floorDiv(micros, Temporals.MICROS_PER_DAY)).append(' ');
        digits(seconds / 3600, 2)
                .append(':')
                .digits(seconds / 60 % 60, 2)
                .append(':')
                .digits(seconds % 60, 2);
        if (precision > 0) {
            long fraction = ofDay % Temporals.MICROS_PER_SECOND * 1000 + nanos;
            append('.').digits(fraction / POWERS_OF_TEN[9 - precision], precision);
        }
        return this;
    }

    private TextBuffer infinity(long sign) {
        return append(sign > 0 ? "infinity" : "-infinity");
    }

    private TextBuffer array(ColumnVector column, int row, String nullText) {
        append('[');
        ColumnVector elements = column.elements();
        for (int i = column.start(row); i < column.end(row); i++) {
            if (i > column.start(row)) {
                append(',').append(' ');
            }
            if (elements.isNull(i)) {
                append(nullText);
            } else {
                quotedIfText(elements, i, nullText);
            }
        }
        return append(']');
    }

    private TextBuffer quotedIfText(ColumnVector column, int row, String nullText) {
        DataType type = column.type();
        if (type.kind() == Kind.ARRAY) {
            return array(column, row, nullText);
        } else if (column.holdsBytes()) {
            return jsonString(column.bytes(), column.start(row), column.end(row));
        } else if (type.isTemporal() || (type.isFloating() && !Double.isFinite(column.getDouble(row)))) {
            return append('"').append(column, row).append('"');
        }
        return append(column, row);
    }

    private TextBuffer jsonString(byte[] source, int start, int end) {
        append('"');
        int copied = start;
        for (int i = start; i < end; i++) {
            byte next = source[i];
            if (next == '"' || next == '\\' || (next >= 0 && next < ' ')) {
                append(source, copied, i).append('\\');
                copied = i + 1;
                switch (next) {
                    case '"', '\\' -> append((char) next);
                    case '\n' -> append('n');
                    case '\r' -> append('r');
                    case '\t' -> append('t');
                    default -> append(next < 16 ? "u000" : "u001").append(Character.forDigit(next & 15, 16));
                }
            }
        }
        return append(source, copied, end).append('"');
    }

    private TextBuffer digits(long value, int width) {
        int count = width;
        while (count < POWERS_OF_TEN.length && value >= POWERS_OF_TEN[count]) {
            count++;
        }
        reserve(count);
        long rest = value;
        for (int i = length + count - 1; i >= length; i--) {
            bytes[i] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
        length += count;
        return this;
    }

    private void reserve(int more) {
        if (more > bytes.length - length) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(length, more), bytes.length * 2));
        }
    }
}
