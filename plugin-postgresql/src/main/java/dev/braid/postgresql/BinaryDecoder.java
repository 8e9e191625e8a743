package dev.braid.postgresql;

import static java.nio.ByteOrder.BIG_ENDIAN;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.Temporals;
import dev.braid.spi.data.TextBuffer;
import dev.braid.spi.data.Values;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;

/** Turns the binary form of one column's values into Braid's. Only a rare value takes the checked path by objects. */
final class BinaryDecoder {
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, BIG_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, BIG_ENDIAN);
    private static final LocalDateTime EPOCH =
            LocalDate.ofEpochDay(Wire.EPOCH_DAYS).atStartOfDay();
    private static final long EPOCH_MICROS = Wire.EPOCH_DAYS * Temporals.MICROS_PER_DAY;
    private static final long ORDINARY_DAYS = 100_000_000;
    private static final int LONG_DIGITS = 18;
    private static final int NUMERIC_HEADER = 8;
    private static final int ARRAY_HEADER = 20;

    private final Wire wire;
    private final int width;
    private final boolean array;
    private final DataType type;
    private final boolean exact;
    private final long microsPerTick;

    BinaryDecoder(Wire wire, DataType columnType) {
        this.wire = wire;
        this.width = switch (wire) {
            case BOOL -> 1;
            case INT2 -> Short.BYTES;
            case INT4, FLOAT4, DATE -> Integer.BYTES;
            case INT8, FLOAT8, TIMESTAMP, TIMESTAMPTZ -> Long.BYTES;
            case NUMERIC, BYTEA, BPCHAR, TEXT -> -1;
        };
        this.array = columnType.kind() == Kind.ARRAY;
        this.type = array ? columnType.elementType() : columnType;
        this.exact = type.kind() == Kind.DECIMAL;
        this.microsPerTick =
                type.kind() == Kind.DATETIME ? TextBuffer.powerOfTen(Math.max(0, 6 - type.precision())) : 1;
    }

    static int int16(byte[] bytes, int at) {
        return bytes[at] << 8 | (bytes[at + 1] & 0xFF);
    }

    static int int32(byte[] bytes, int at) {
        return (int) INT.get(bytes, at);
    }

    /** Appends the field that starts with its length at a position, and returns the position after it. */
    int decode(byte[] bytes, int at, int end, ColumnVector target) {
        return field(bytes, at, end, target, array);
    }

    private int field(byte[] bytes, int at, int end, ColumnVector target, boolean isArray) {
        wellFormed(end - at >= Integer.BYTES);
        int length = int32(bytes, at);
        int start = at + Integer.BYTES;
        if (length < 0) {
            target.appendNull();
            return start;
        }
        wellFormed(length <= end - start);
        if (isArray) {
            elements(bytes, start, start + length, target);
        } else {
            scalar(bytes, start, length, target);
        }
        return start + length;
    }

    private void elements(byte[] bytes, int start, int end, ColumnVector target) {
        wellFormed(end - start >= Integer.BYTES);
        if (int32(bytes, start) > 1) {
            throw PostgresqlValues.nestedArray();
        }
        int at = start + ARRAY_HEADER;
        while (at < end) {
            at = field(bytes, at, end, target.elements(), false);
        }
        target.endArray();
    }

    private void scalar(byte[] bytes, int at, int length, ColumnVector target) {
        wellFormed(width < 0 || length == width);
        switch (wire) {
            case BOOL -> target.appendLong(bytes[at]);
            case INT2 -> small(int16(bytes, at), target);
            case INT4 -> target.appendLong(int32(bytes, at));
            case INT8 -> target.appendLong((long) LONG.get(bytes, at));
            case NUMERIC -> numeric(bytes, at, length, target);
            case FLOAT4 -> target.appendDouble(Float.intBitsToFloat(int32(bytes, at)));
            case FLOAT8 -> target.appendDouble(Double.longBitsToDouble((long) LONG.get(bytes, at)));
            case DATE -> date(int32(bytes, at), target);
            case TIMESTAMP, TIMESTAMPTZ -> timestamp((long) LONG.get(bytes, at), target);
            case BYTEA -> target.appendString(Values.toHex(Arrays.copyOfRange(bytes, at, at + length)));
            case BPCHAR -> unpadded(bytes, at, length, target);
            case TEXT -> target.appendBytes(bytes, at, length);
        }
    }

    private void small(int value, ColumnVector target) {
        if (type.kind() == Kind.TINYINT && value != (byte) value) {
            target.append(value);
        } else {
            target.appendLong(value);
        }
    }

    private static void unpadded(byte[] bytes, int at, int length, ColumnVector target) {
        int kept = length;
        while (kept > 0 && bytes[at + kept - 1] == ' ') {
            kept--;
        }
        target.appendBytes(bytes, at, kept);
    }

    private static void date(long days, ColumnVector target) {
        if (Math.abs(days) < ORDINARY_DAYS) {
            target.appendLong(days + Wire.EPOCH_DAYS);
        } else if (Math.abs(days) >= Integer.MAX_VALUE) {
            target.appendLong(Long.signum(days) * Temporals.INFINITE_DAYS);
        } else {
            target.append(EPOCH.toLocalDate().plusDays(days));
        }
    }

    private void timestamp(long micros, ColumnVector target) {
        if (micros == Long.MAX_VALUE || micros == Long.MIN_VALUE) {
            target.appendLong(Long.signum(micros) * Temporals.INFINITE_MICROS);
        } else if (micros < ORDINARY_DAYS * Temporals.MICROS_PER_DAY
                && (microsPerTick == 1 || micros % microsPerTick == 0)) {
            target.appendLong(micros + EPOCH_MICROS);
        } else {
            target.append(EPOCH.plus(micros, ChronoUnit.MICROS));
        }
    }

    // The header has the number of digits, the weight of the first, the sign and the scale to show.
    private void numeric(byte[] bytes, int at, int length, ColumnVector target) {
        wellFormed(length >= NUMERIC_HEADER && length == NUMERIC_HEADER + 2 * (int16(bytes, at) & 0xFFFF));
        int count = int16(bytes, at);
        int sign = int16(bytes, at + 4);
        if (exact && count >= 0 && count <= LONG_DIGITS / 4 && (sign & ~Wire.NUMERIC_NEGATIVE) == 0) {
            long digits = 0;
            for (int i = 0; i < count; i++) {
                digits = digits * Wire.NUMERIC_BASE + int16(bytes, at + NUMERIC_HEADER + 2 * i);
            }
            int shift = count == 0 ? 0 : 4 * (int16(bytes, at + 2) + 1 - count) + type.scale();
            while (shift < 0 && digits % 10 == 0) {
                digits /= 10;
                shift++;
            }
            int room = type.precision() - shift;
            if (shift >= 0
                    && shift <= LONG_DIGITS
                    && room >= 0
                    && digits < TextBuffer.powerOfTen(Math.min(room, LONG_DIGITS))) {
                long signed = sign == 0 ? digits : -digits;
                long factor = TextBuffer.powerOfTen(shift);
                target.appendWide(Math.multiplyHigh(signed, factor), signed * factor);
                return;
            }
        }
        target.append(anyNumeric(bytes, at));
    }

    private static Object anyNumeric(byte[] bytes, int at) {
        int count = int16(bytes, at) & 0xFFFF;
        int sign = int16(bytes, at + 4) & 0xFFFF;
        if (sign > Wire.NUMERIC_NEGATIVE) {
            return sign == 0xC000 ? "NaN" : sign == 0xD000 ? "Infinity" : "-Infinity";
        }
        BigInteger digits = BigInteger.ZERO;
        for (int i = 0; i < count; i++) {
            digits = digits.multiply(BigInteger.valueOf(Wire.NUMERIC_BASE))
                    .add(BigInteger.valueOf(int16(bytes, at + NUMERIC_HEADER + 2 * i)));
        }
        int scale = 4 * (count - 1 - int16(bytes, at + 2));
        BigDecimal value = new BigDecimal(sign == 0 ? digits : digits.negate(), scale);
        BigDecimal shown = value.setScale(int16(bytes, at + 6), RoundingMode.DOWN);
        wellFormed(shown.compareTo(value) == 0);
        return shown;
    }

    private static void wellFormed(boolean condition) {
        if (!condition) {
            throw new BraidException(
                    ErrorCode.SOURCE_ERROR, "the server sent a value that is not in its type's binary form");
        }
    }
}
