package dev.braid.spi.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column, in primitive arrays that grow as rows are appended. One thread uses it at a time.
 *
 * <table>
 * <caption>How values are held</caption>
 * <tr><td>BOOLEAN, integers<td>a long
 * <tr><td>FLOAT, DOUBLE<td>a double
 * <tr><td>DECIMAL to 18 digits<td>a long, unscaled
 * <tr><td>LARGEINT, longer DECIMAL<td>{@linkplain #isWide() wide}: 128 bits, unscaled
 * <tr><td>DATE<td>a long: {@linkplain Temporals days since 1970}
 * <tr><td>DATETIME<td>a long: {@linkplain Temporals microseconds since 1970}; past 6 digits it is wide, and the high
 *     half holds the remaining 0 to 999 nanoseconds
 * <tr><td>Text, HLL, BITMAP<td>UTF-8 bytes
 * <tr><td>ARRAY<td>a range of {@link #elements()}
 * </table>
 *
 * <p>The primitive appenders trust their caller: the value must fit the type. {@link #append(Object)} checks.
 */
public final class ColumnVector {
    private static final long[] NO_LONGS = {};
    private static final int[] NO_OFFSETS = {};
    private static final byte[] NO_BYTES = {};
    private static final int FIRST_BYTES_PER_ROW = 8;

    private final DataType type;
    private final boolean wide;
    private final boolean ranged;
    private final @Nullable ColumnVector elements;
    private boolean[] nulls;
    private long[] low;
    private long[] high;
    private int[] offsets;
    private byte[] bytes;
    private boolean hasNulls;
    private int size;

    /** An empty vector with room for {@code capacity} rows before it grows. */
    public ColumnVector(DataType type, int capacity) {
        Kind kind = type.kind();
        boolean text = type.isText() || kind == Kind.HLL || kind == Kind.BITMAP;
        this.type = type;
        this.wide = kind == Kind.LARGEINT
                || (kind == Kind.DECIMAL && type.precision() > 18)
                || (kind == Kind.DATETIME && type.precision() > 6);
        this.ranged = text || kind == Kind.ARRAY;
        this.elements = kind == Kind.ARRAY ? new ColumnVector(type.elementType(), capacity) : null;
        this.nulls = new boolean[capacity];
        this.low = ranged ? NO_LONGS : new long[capacity];
        this.high = wide ? new long[capacity] : NO_LONGS;
        this.offsets = ranged ? new int[capacity + 1] : NO_OFFSETS;
        this.bytes = text ? new byte[capacity * FIRST_BYTES_PER_ROW] : NO_BYTES;
    }

    /** An empty vector with room for values like these, so that filling it seldom makes it grow. */
    public ColumnVector emptyLike() {
        ColumnVector empty = new ColumnVector(type, 0);
        empty.grow(size);
        if (holdsBytes()) {
            empty.bytes = new byte[offsets[size] + offsets[size] / 16];
        }
        return empty;
    }

    /** The same values, not copied, under a type that holds them alike and that they all fit. Neither may change after. */
    public ColumnVector viewAs(DataType other) {
        if (other.equals(type)) {
            return this;
        }
        ColumnVector view = new ColumnVector(other, 0);
        if (view.wide != wide || view.ranged != ranged || view.elements != null || elements != null) {
            throw new IllegalArgumentException(type + " is not held as " + other + " is");
        }
        view.nulls = nulls;
        view.low = low;
        view.high = high;
        view.offsets = offsets;
        view.bytes = bytes;
        view.hasNulls = hasNulls;
        view.size = size;
        return view;
    }

    public DataType type() {
        return type;
    }

    public int size() {
        return size;
    }

    /** Whether a value has a high half too. */
    public boolean isWide() {
        return wide;
    }

    /** Whether values are UTF-8 bytes. */
    public boolean holdsBytes() {
        return ranged && elements == null;
    }

    public boolean hasNulls() {
        return hasNulls;
    }

    /** Roughly the memory that the values take. */
    public long sizeInBytes() {
        if (!ranged) {
            return size * (wide ? 17L : 9L);
        }
        return size * 5L + (elements == null ? offsets[size] : elements.sizeInBytes());
    }

    public void appendNull() {
        int row = nextRow();
        nulls[row] = true;
        hasNulls = true;
        if (ranged) {
            offsets[row + 1] = offsets[row];
        }
    }

    /** Appends a value that is held as a long. A wide number is sign-extended. */
    public void appendLong(long value) {
        int row = nextRow();
        low[row] = value;
        if (wide && type.kind() != Kind.DATETIME) {
            high[row] = value >> 63;
        }
    }

    /** Appends both halves of a value. A vector that is not wide keeps only the low half. */
    public void appendWide(long highHalf, long lowHalf) {
        int row = nextRow();
        low[row] = lowHalf;
        if (wide) {
            high[row] = highHalf;
        }
    }

    public void appendDouble(double value) {
        appendLong(Double.doubleToRawLongBits(value));
    }

    /** Appends text, given as UTF-8. The bytes are copied. */
    public void appendBytes(byte[] source, int offset, int length) {
        int row = nextRow();
        int start = offsets[row];
        int end = Math.addExact(start, length);
        if (end > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(end, bytes.length * 2));
        }
        System.arraycopy(source, offset, bytes, start, length);
        offsets[row + 1] = end;
    }

    public void appendString(String value) {
        byte[] encoded = value.getBytes(UTF_8);
        appendBytes(encoded, 0, encoded.length);
    }

    /** Appends an ARRAY that holds all that was appended to {@link #elements()} since the last row. */
    public void endArray() {
        int row = nextRow();
        offsets[row + 1] = elements().size;
    }

    /** Appends a row of another vector of the same type. */
    public void appendFrom(ColumnVector source, int row) {
        if (source.nulls[row]) {
            appendNull();
        } else if (elements != null) {
            for (int i = source.start(row); i < source.end(row); i++) {
                elements.appendFrom(source.elements(), i);
            }
            endArray();
        } else if (ranged) {
            appendBytes(source.bytes, source.start(row), source.end(row) - source.start(row));
        } else {
            appendWide(source.getHigh(row), source.low[row]);
        }
    }

    /** Appends null, or any Java value that {@link Values#convert} turns into this type without loss. */
    public void append(@Nullable Object value) {
        if (value == null) {
            appendNull();
            return;
        }
        Object exact = Values.convert(value, type);
        switch (type.kind()) {
            case BOOLEAN -> appendLong((Boolean) exact ? 1 : 0);
            case TINYINT, SMALLINT, INT, BIGINT -> appendLong(((Number) exact).longValue());
            case FLOAT, DOUBLE -> appendDouble(((Number) exact).doubleValue());
            case LARGEINT -> appendUnscaled((BigInteger) exact);
            case DECIMAL -> appendUnscaled(((BigDecimal) exact).unscaledValue());
            case DATE -> appendLong(Temporals.days((LocalDate) exact));
            case DATETIME -> {
                LocalDateTime time = (LocalDateTime) exact;
                appendWide(Temporals.isInfinite(time) ? 0 : time.getNano() % 1000, Temporals.micros(time));
            }
            case ARRAY -> {
                ((List<?>) exact).forEach(elements()::append);
                endArray();
            }
            default -> appendString((String) exact);
        }
    }

    public boolean isNull(int row) {
        return nulls[row];
    }

    /** A value that is held as a long, or the low half of a wide one. */
    public long getLong(int row) {
        return low[row];
    }

    /** The high half of a value. Without one, a number gives its sign's extension and a DATETIME gives 0. */
    public long getHigh(int row) {
        if (wide) {
            return high[row];
        }
        return type.kind() == Kind.DATETIME ? 0 : low[row] >> 63;
    }

    /** Whether {@link #getLong} is the whole of an exact number. */
    public boolean fitsLong(int row) {
        return !wide || high[row] == low[row] >> 63;
    }

    public double getDouble(int row) {
        return Double.longBitsToDouble(low[row]);
    }

    /** The array behind all text values, which must not be changed. See {@link #start} and {@link #end}. */
    public byte[] bytes() {
        return bytes;
    }

    /** Where a row begins in {@link #bytes()} or {@link #elements()}. */
    public int start(int row) {
        return offsets[row];
    }

    /** Where a row ends, exclusive. */
    public int end(int row) {
        return offsets[row + 1];
    }

    /** The elements of all rows of this ARRAY vector. */
    public ColumnVector elements() {
        return Objects.requireNonNull(elements, "not an ARRAY");
    }

    /** A text value that is not null. */
    public String getString(int row) {
        return new String(bytes, offsets[row], offsets[row + 1] - offsets[row], UTF_8);
    }

    /** An exact number that is not null. */
    public BigDecimal getDecimal(int row) {
        return fitsLong(row) ? BigDecimal.valueOf(low[row], type.scale()) : new BigDecimal(unscaled(row), type.scale());
    }

    /** A value as the Java class that its {@link Kind} names, or null. */
    public @Nullable Object get(int row) {
        if (nulls[row]) {
            return null;
        }
        return switch (type.kind()) {
            case BOOLEAN -> low[row] != 0;
            case TINYINT, SMALLINT, INT -> Integer.valueOf((int) low[row]);
            case BIGINT -> Long.valueOf(low[row]);
            case LARGEINT -> unscaled(row);
            case FLOAT -> Float.valueOf((float) getDouble(row));
            case DOUBLE -> Double.valueOf(getDouble(row));
            case DECIMAL -> getDecimal(row);
            case DATE -> Temporals.date(low[row]);
            case DATETIME -> Temporals.datetime(low[row], (int) getHigh(row));
            case ARRAY -> list(row);
            default -> getString(row);
        };
    }

    private List<@Nullable Object> list(int row) {
        List<@Nullable Object> values = new ArrayList<>(end(row) - start(row));
        for (int i = start(row); i < end(row); i++) {
            values.add(elements().get(i));
        }
        return Collections.unmodifiableList(values);
    }

    private BigInteger unscaled(int row) {
        BigInteger lowHalf = BigInteger.valueOf(low[row]);
        if (fitsLong(row)) {
            return lowHalf;
        }
        BigInteger highHalf = BigInteger.valueOf(high[row]);
        return (low[row] < 0 ? highHalf.add(BigInteger.ONE) : highHalf)
                .shiftLeft(64)
                .add(lowHalf);
    }

    private void appendUnscaled(BigInteger value) {
        appendWide(value.shiftRight(64).longValue(), value.longValue());
    }

    private int nextRow() {
        if (size == nulls.length) {
            grow(Math.max(4, size * 2));
        }
        return size++;
    }

    private void grow(int capacity) {
        nulls = Arrays.copyOf(nulls, capacity);
        if (ranged) {
            offsets = Arrays.copyOf(offsets, capacity + 1);
        } else {
            low = Arrays.copyOf(low, capacity);
        }
        if (wide) {
            high = Arrays.copyOf(high, capacity);
        }
    }
}
