package dev.braid.jdbc;

import dev.braid.Column;
import dev.braid.Result;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The half of a result set that reads. Getters take their values straight from the current batch. */
final class BraidResultSet extends Cursor {
    @FunctionalInterface
    private interface Getter<T> {
        T get(ColumnVector column, int row);
    }

    private final List<Column> columns;
    private final ZoneId zone;
    private final Map<String, Integer> byLabel = new HashMap<>();
    private boolean wasNull;

    BraidResultSet(Result result, long maxRows, ZoneId zone, BraidStatement statement) {
        super(result, maxRows, statement);
        this.columns = result.columns();
        this.zone = zone;
    }

    BraidResultSet(List<Column> columns, Batch rows) {
        super(rows);
        this.columns = columns;
        this.zone = ZoneOffset.UTC;
    }

    @Override
    public ResultSetMetaData getMetaData() {
        return new BraidResultSetMetaData(columns);
    }

    /** The first column with exactly this label, or else the first with it in another case. */
    @Override
    public int findColumn(String label) throws SQLException {
        Integer known = byLabel.get(label);
        if (known != null) {
            return known;
        }
        List<String> labels = columns.stream().map(Column::name).toList();
        int index = labels.contains(label)
                ? labels.indexOf(label)
                : IntStream.range(0, labels.size())
                        .filter(i -> labels.get(i).equalsIgnoreCase(label))
                        .findFirst()
                        .orElseThrow(() -> Failures.of(
                                ErrorCode.COLUMN_NOT_FOUND,
                                "The result has no column '" + label + "', only " + labels));
        byLabel.put(label, index + 1);
        return index + 1;
    }

    @Override
    public boolean wasNull() {
        return wasNull;
    }

    /** A column of the current batch. Sets {@link #wasNull} for the current row. */
    private ColumnVector vector(int column) throws SQLException {
        Batch current = batch;
        if (current == null || column < 1 || column > current.columnCount()) {
            checkOpen();
            throw current == null
                    ? Failures.misuse("There is no current row: call next(), and check that it gives true")
                    : Failures.noSuch("column", column, columns.size());
        }
        ColumnVector vector = current.column(column - 1);
        wasNull = vector.isNull(row);
        return vector;
    }

    private SQLException failure(BraidException cause, int column) {
        return Failures.translate(cause.in("Column " + columns.get(column - 1).name()));
    }

    private <T> @Nullable T get(int column, Getter<T> getter) throws SQLException {
        ColumnVector vector = vector(column);
        try {
            return wasNull ? null : getter.get(vector, row);
        } catch (BraidException e) {
            throw failure(e, column);
        }
    }

    private long integer(int column, DataType type, int bits) throws SQLException {
        ColumnVector vector = vector(column);
        try {
            return wasNull ? 0 : Cells.integer(vector, row, type, bits);
        } catch (BraidException e) {
            throw failure(e, column);
        }
    }

    @Override
    public double getDouble(int column) throws SQLException {
        ColumnVector vector = vector(column);
        try {
            return wasNull ? 0 : Cells.floating(vector, row);
        } catch (BraidException e) {
            throw failure(e, column);
        }
    }

    @Override
    public float getFloat(int column) throws SQLException {
        Float value = get(column, Cells::real);
        return value == null ? 0 : value;
    }

    @Override
    public boolean getBoolean(int column) throws SQLException {
        return Boolean.TRUE.equals(get(column, Cells::bool));
    }

    @Override
    @SuppressWarnings("unchecked") // Class.cast refuses a box for a primitive class.
    public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
        return (T) get(column, (vector, at) -> Cells.object(vector, at, type, zone));
    }

    @Override
    public byte getByte(int column) throws SQLException {
        return (byte) integer(column, DataType.TINYINT, Byte.SIZE);
    }

    @Override
    public short getShort(int column) throws SQLException {
        return (short) integer(column, DataType.SMALLINT, Short.SIZE);
    }

    @Override
    public int getInt(int column) throws SQLException {
        return (int) integer(column, DataType.INT, Integer.SIZE);
    }

    @Override
    public long getLong(int column) throws SQLException {
        return integer(column, DataType.BIGINT, Long.SIZE);
    }

    @Override
    public @Nullable String getString(int column) throws SQLException {
        return get(column, Cells::text);
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
        return get(column, Cells::decimal);
    }

    @Override
    public byte @Nullable [] getBytes(int column) throws SQLException {
        return get(column, Cells::bytes);
    }

    @Override
    public @Nullable Array getArray(int column) throws SQLException {
        return get(column, Cells::array);
    }

    @Override
    public @Nullable Object getObject(int column) throws SQLException {
        return get(column, Cells::object);
    }

    @Override
    public @Nullable Date getDate(int column) throws SQLException {
        return getDate(column, null);
    }

    @Override
    public @Nullable Time getTime(int column) throws SQLException {
        return getTime(column, null);
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column) throws SQLException {
        return getTimestamp(column, null);
    }

    @Override
    public @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
        return get(column, (vector, at) -> Cells.date(vector, at, calendar));
    }

    @Override
    public @Nullable Time getTime(int column, @Nullable Calendar calendar) throws SQLException {
        return get(column, (vector, at) -> Cells.time(vector, at, calendar));
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar) throws SQLException {
        return get(column, (vector, at) -> Cells.timestamp(vector, at, calendar));
    }

    @Override
    public @Nullable Reader getCharacterStream(int column) throws SQLException {
        return get(column, (vector, at) -> new StringReader(Cells.text(vector, at)));
    }

    @Override
    public @Nullable InputStream getBinaryStream(int column) throws SQLException {
        return get(column, (vector, at) -> new ByteArrayInputStream(Cells.bytes(vector, at)));
    }
}
