package dev.braid.execution;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Kind;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.LongStream;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** Copies columns into and out of DuckDB's own memory. Both count days and microseconds alike, infinities included. */
final class DuckVectors {
    private static final long BATCH_TEXT_BYTES = 2L << 20;
    private static final int STRING_BYTES = 16;
    private static final int INLINE_STRING_BYTES = 12;
    private static final int NANOS_PER_MICRO = 1000;
    private static final BigInteger BIG_NANOS_PER_MICRO = BigInteger.valueOf(NANOS_PER_MICRO);

    /** How DuckDB holds a value. */
    private enum Layout {
        INT8,
        INT16,
        INT32,
        INT64,
        INT128,
        FLOAT,
        NANOS,
        TEXT
    }

    private DuckVectors() {}

    /** The type in which values cross, for a table function's column. The caller closes it. */
    static DuckDBLogicalType carrierType(DataType type) throws SQLException {
        return type.kind() == Kind.DECIMAL
                ? DuckDBLogicalType.decimal(type.precision(), type.scale())
                : DuckDBLogicalType.of(carrier(type));
    }

    static void write(ColumnVector column, DuckDBWritableVector vector) throws SQLException {
        Layout layout = layout(column.type());
        if (layout == Layout.TEXT) {
            writeText(column.type().kind() == Kind.ARRAY ? DuckArrays.toText(column) : column, vector);
            return;
        }
        ByteBuffer data = DuckDriver.data(vector);
        int rows = column.size();
        for (int row = 0; row < rows; row++) {
            long value = column.getLong(row);
            switch (layout) {
                case INT8 -> data.put(row, (byte) value);
                case INT16 -> data.putShort(row * 2, (short) value);
                case INT32 -> data.putInt(row * 4, (int) value);
                case INT128 -> data.putLong(row * 16, value).putLong(row * 16 + 8, column.getHigh(row));
                case FLOAT -> data.putFloat(row * 4, (float) column.getDouble(row));
                case NANOS -> putNanos(value, column.getHigh(row), data, row * 16);
                default -> data.putLong(row * 8, value);
            }
        }
        writeValidity(column, DuckDriver.validity(vector));
    }

    /** Where a batch that starts at a row of a chunk should end. A chunk of long texts may not fit the heap. */
    static int batchEnd(DuckDBDataChunkReader chunk, int from) {
        List<DuckDBReadableVector> texts = LongStream.range(0, chunk.columnCount())
                .mapToObj(chunk::vector)
                .filter(vector -> vector.getType() == DuckDBColumnType.VARCHAR)
                .toList();
        int to = from;
        for (long bytes = 0; to < chunk.rowCount() && bytes < BATCH_TEXT_BYTES; to++) {
            for (DuckDBReadableVector text : texts) {
                bytes += isNull(DuckDriver.validity(text), to)
                        ? 0
                        : DuckDriver.data(text).getInt(to * STRING_BYTES);
            }
        }
        return to;
    }

    /** The rows of a vector from one up to another. */
    static ColumnVector read(DuckDBReadableVector vector, DataType type, int from, int to) throws SQLException {
        if (type.kind() == Kind.ARRAY) {
            return DuckArrays.fromText(read(vector, DataType.STRING, from, to), type);
        }
        ColumnVector column = new ColumnVector(type, to - from);
        Layout layout = layout(type);
        ByteBuffer data = DuckDriver.data(vector);
        ByteBuffer validity = DuckDriver.validity(vector);
        byte[] inline = new byte[INLINE_STRING_BYTES];
        for (int row = from; row < to; row++) {
            if (isNull(validity, row)) {
                column.appendNull();
                continue;
            }
            switch (layout) {
                case INT8 -> column.appendLong(data.get(row));
                case INT16 -> column.appendLong(data.getShort(row * 2));
                case INT32 -> column.appendLong(data.getInt(row * 4));
                case INT64 -> column.appendLong(data.getLong(row * 8));
                case INT128 -> column.appendWide(data.getLong(row * 16 + 8), data.getLong(row * 16));
                case FLOAT -> column.appendDouble(data.getFloat(row * 4));
                case NANOS -> appendNanos(data.getLong(row * 16 + 8), data.getLong(row * 16), column);
                case TEXT -> appendText(data, row, inline, column);
            }
        }
        return column;
    }

    private static DuckDBColumnType carrier(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> DuckDBColumnType.BOOLEAN;
            case TINYINT -> DuckDBColumnType.TINYINT;
            case SMALLINT -> DuckDBColumnType.SMALLINT;
            case INT, NULL -> DuckDBColumnType.INTEGER;
            case BIGINT -> DuckDBColumnType.BIGINT;
            case LARGEINT -> DuckDBColumnType.HUGEINT;
            case FLOAT -> DuckDBColumnType.FLOAT;
            case DOUBLE -> DuckDBColumnType.DOUBLE;
            case DECIMAL -> DuckDBColumnType.DECIMAL;
            case DATE -> DuckDBColumnType.DATE;
            case DATETIME -> type.precision() > 6 ? DuckDBColumnType.HUGEINT : DuckDBColumnType.TIMESTAMP;
            default -> DuckDBColumnType.VARCHAR;
        };
    }

    private static Layout layout(DataType type) {
        int digits = type.precision();
        return switch (carrier(type)) {
            case BOOLEAN, TINYINT -> Layout.INT8;
            case SMALLINT -> Layout.INT16;
            case INTEGER, DATE -> Layout.INT32;
            case BIGINT, DOUBLE, TIMESTAMP -> Layout.INT64;
            case HUGEINT -> type.kind() == Kind.DATETIME ? Layout.NANOS : Layout.INT128;
            case FLOAT -> Layout.FLOAT;

            case DECIMAL ->
                digits <= 4 ? Layout.INT16 : digits <= 9 ? Layout.INT32 : digits <= 18 ? Layout.INT64 : Layout.INT128;
            default -> Layout.TEXT;
        };
    }

    private static boolean isNull(@Nullable ByteBuffer validity, int row) {
        return validity != null && (validity.getLong(row / Long.SIZE * Long.BYTES) & (1L << row)) == 0;
    }

    private static void writeValidity(ColumnVector column, ByteBuffer validity) {
        for (int first = 0; first < column.size(); first += Long.SIZE) {
            long bits = -1;
            for (int row = first; column.hasNulls() && row < Math.min(first + Long.SIZE, column.size()); row++) {
                bits &= column.isNull(row) ? ~(1L << row) : -1;
            }
            validity.putLong(first / Long.SIZE * Long.BYTES, bits);
        }
    }

    private static void writeText(ColumnVector column, DuckDBWritableVector vector) {
        long[] lengths = new long[column.size()];
        for (int row = 0; row < lengths.length; row++) {
            lengths[row] = column.isNull(row) ? -1 : column.end(row) - column.start(row);
        }
        try {
            DuckDriver.setStrings(vector, column.bytes(), lengths, column.end(lengths.length - 1));
        } catch (SQLException e) {
            throw new BraidException(ErrorCode.INVALID_VALUE, "a value is not valid UTF-8", e);
        }
    }

    // A string is its length, then either its bytes or, if it is long, a pointer that only the driver can follow.
    private static void appendText(ByteBuffer data, int row, byte[] inline, ColumnVector column) throws SQLException {
        int length = data.getInt(row * STRING_BYTES);
        if (length <= INLINE_STRING_BYTES) {
            data.get(row * STRING_BYTES + Integer.BYTES, inline, 0, length);
            column.appendBytes(inline, 0, length);
        } else {
            column.appendBytes(DuckDriver.getString(data, row), 0, length);
        }
    }

    private static void putNanos(long micros, long nanos, ByteBuffer data, int at) {
        long low = micros * NANOS_PER_MICRO + nanos;
        long carry = Long.compareUnsigned(low, nanos) < 0 ? 1 : 0;
        data.putLong(at, low).putLong(at + 8, Math.multiplyHigh(micros, NANOS_PER_MICRO) + carry);
    }

    private static void appendNanos(long high, long low, ColumnVector column) {
        if (high == low >> 63) {
            column.appendWide(Math.floorMod(low, NANOS_PER_MICRO), Math.floorDiv(low, NANOS_PER_MICRO));
        } else {
            appendNanos(
                    new BigInteger(
                            ByteBuffer.allocate(16).putLong(high).putLong(low).array()),
                    column);
        }
    }

    /** Appends a DATETIME of over 6 digits, which DuckDB holds as nanoseconds since 1970. */
    static void appendNanos(BigInteger nanos, ColumnVector column) {
        BigInteger rest = nanos.mod(BIG_NANOS_PER_MICRO);
        column.appendWide(
                rest.longValue(),
                nanos.subtract(rest).divide(BIG_NANOS_PER_MICRO).longValueExact());
    }

    /** The reverse of {@link #appendNanos(BigInteger, ColumnVector)}. */
    static BigInteger nanos(ColumnVector column, int row) {
        return BigInteger.valueOf(column.getLong(row))
                .multiply(BIG_NANOS_PER_MICRO)
                .add(BigInteger.valueOf(column.getHigh(row)));
    }

    static boolean isNanos(DataType type) {
        return layout(type) == Layout.NANOS;
    }
}
