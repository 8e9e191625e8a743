package dev.braid.spi.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDate;
import java.util.Arrays;

/**
 * A growing buffer of UTF-8 that writes values as Braid shows them: {@code true}, decimals in full, a DATETIME(p) with
 * p digits, and arrays as {@code [1, NULL]} with JSON strings. One thread uses it at a time.
 */
public final class TextBuffer {
    /** So many bytes are quicker to move as words than by a call. */
    private static final int SHORT = 3 * Long.BYTES;

    private byte[] bytes;
    private int length;

    public TextBuffer() {
        this(64);
    }

    /** An empty buffer with room for about so many bytes before it grows. */
    public TextBuffer(int capacity) {
        this.bytes = new byte[Math.max(capacity, SHORT)];
    }

    /** Ten to a power from 0 to 18. */
    public static long powerOfTen(int exponent) {
        return Digits.POWERS_OF_TEN[exponent];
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

    /** Appends the bytes from {@code start} up to {@code end}, with some of them escaped. */
    public TextBuffer append(byte[] source, int start, int end, Escapes escapes) {
        reserve(end - start + 2 * Long.BYTES);
        int to = length;
        int at = start;
        while (at < end) {
            long word = Words.read(source, at);
            Words.write(bytes, to, word);
            int plain = Escapes.plainBytes(word);
            if (plain == Long.BYTES || plain >= end - at) {
                at += Long.BYTES;
                to += Long.BYTES;
            } else {
                length = escapes.write(source[at + plain], bytes, to + plain);
                at += plain + 1;
                reserve(end - at + 2 * Long.BYTES);
                to = length;
            }
        }
        length = to - (at - end);
        return this;
    }

    /** Appends what another buffer holds. For a few bytes, such as a delimiter, this is the quickest way. */
    public TextBuffer append(TextBuffer other) {
        int count = other.length;
        if (count > SHORT) {
            return append(other.bytes, 0, count);
        }
        reserve(SHORT);
        byte[] source = other.bytes;
        byte[] target = bytes;
        int at = length;
        Words.write(target, at, Words.read(source, 0));
        if (count > Long.BYTES) {
            Words.write(target, at + Long.BYTES, Words.read(source, Long.BYTES));
            Words.write(target, at + 2 * Long.BYTES, Words.read(source, 2 * Long.BYTES));
        }
        length = at + count;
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
            case TINYINT, SMALLINT, INT, BIGINT, LARGEINT, DECIMAL -> appendNumber(column, row);
            case FLOAT -> append(FloatText.shortest((float) column.getDouble(row)));
            case DOUBLE -> append(FloatText.shortest(column.getDouble(row)));
            case DATE -> appendDate(column.getLong(row));
            case DATETIME -> datetime(column.getLong(row), column.getHigh(row), type.precision());
            case ARRAY -> array(column, row, "NULL");
            default -> append(column.bytes(), column.start(row), column.end(row));
        };
    }

    /** Appends an integer or a DECIMAL that is not NULL. */
    public TextBuffer appendNumber(ColumnVector column, int row) {
        long unscaled = column.getLong(row);
        int scale = column.type().scale();
        if (!column.fitsLong(row) || unscaled == Long.MIN_VALUE || scale >= Digits.POWERS_OF_TEN.length) {
            return append(column.getDecimal(row).toPlainString());
        }
        reserve(Digits.ROOM);
        length = Digits.decimal(bytes, length, unscaled, scale);
        return this;
    }

    /** Appends a DATE, given as days. */
    public TextBuffer appendDate(long days) {
        if (Math.abs(days) == Temporals.INFINITE_DAYS) {
            return infinity(days);
        }
        reserve(Digits.ROOM);
        length = Digits.date(bytes, length, LocalDate.ofEpochDay(days));
        return this;
    }

    /** Appends a value as JSON. Dates, NaN and the infinities are strings; numbers keep every digit. */
    public TextBuffer appendJson(ColumnVector column, int row) {
        return column.isNull(row) ? append("null") : quotedIfText(column, row, "null");
    }

    @Override
    public String toString() {
        return new String(bytes, 0, length, UTF_8);
    }

    private TextBuffer datetime(long micros, long nanos, int precision) {
        if (Math.abs(micros) == Temporals.INFINITE_MICROS) {
            return infinity(micros);
        }
        long ofDay = Math.floorMod(micros, Temporals.MICROS_PER_DAY);
        int seconds = (int) (ofDay / Temporals.MICROS_PER_SECOND);
        appendDate(Math.floorDiv(micros, Temporals.MICROS_PER_DAY)).reserve(Digits.ROOM);
        int at = Digits.pair(' ', bytes, length, seconds / 3600);
        at = Digits.pair(':', bytes, at, seconds / 60 % 60);
        length = Digits.pair(':', bytes, at, seconds % 60);
        if (precision > 0) {
            long fraction = ofDay % Temporals.MICROS_PER_SECOND * 1000 + nanos;
            length = Digits.after('.', bytes, length, fraction / powerOfTen(9 - precision), precision);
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
            return append('"')
                    .append(column.bytes(), column.start(row), column.end(row), Escapes.JSON)
                    .append('"');
        } else if (type.isTemporal() || (type.isFloating() && !Double.isFinite(column.getDouble(row)))) {
            return append('"').append(column, row).append('"');
        }
        return append(column, row);
    }

    private void reserve(int more) {
        if (more > bytes.length - length) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(length, more), bytes.length * 2));
        }
    }
}
