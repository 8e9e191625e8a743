package dev.braid.jdbc;

import dev.braid.Column;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.TextBuffer;
import dev.braid.sql.TypeNames;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An ARRAY value: a range of a vector. */
record BraidArray(ColumnVector elements, int start, int end) implements Array {
    static BraidArray of(String typeName, List<?> values) {
        DataType type = TypeNames.parse(typeName);
        ColumnVector elements = new ColumnVector(type, values.size());
        values.forEach(elements::append);
        return new BraidArray(elements, 0, values.size());
    }

    @Override
    public Object getArray() {
        @Nullable
        Object[] values = IntStream.range(start, end)
                .mapToObj(i -> elements.isNull(i) ? null : Cells.object(elements, i))
                .toArray();
        Class<?> type = JdbcTypes.javaClass(elements.type());
        boolean typed = Arrays.stream(values).allMatch(value -> value == null || type.isInstance(value));
        return typed ? Arrays.copyOf(values, values.length, type.arrayType().asSubclass(Object[].class)) : values;
    }

    @Override
    public ResultSet getResultSet(long index, int count) throws SQLException {
        BraidArray slice = slice(index, count);
        List<Column> columns = List.of(new Column("INDEX", DataType.INT), new Column("VALUE", elements.type()));
        Batch rows = new Batch(List.of(DataType.INT, elements.type()), slice.end - slice.start);
        for (int i = slice.start; i < slice.end; i++) {
            rows.column(0).appendLong(i - start + 1L);
            rows.column(1).appendFrom(elements, i);
        }
        return new BraidResultSet(columns, rows);
    }

    private BraidArray slice(long index, int count) throws SQLException {
        if (index < 1 || index > end - start + 1 || count < 0) {
            throw Failures.noSuch("element", AbstractStatement.narrow(index), end - start);
        }
        int first = start + (int) index - 1;
        return new BraidArray(elements, first, first + Math.min(count, end - first));
    }

    @Override
    public String toString() {
        ColumnVector array = new ColumnVector(DataType.array(elements.type()), 1);
        IntStream.range(start, end).forEach(i -> array.elements().appendFrom(elements, i));
        array.endArray();
        return new TextBuffer().append(array, 0).toString();
    }

    @Override
    public int getBaseType() {
        return JdbcTypes.code(elements.type());
    }

    @Override
    public String getBaseTypeName() {
        return JdbcTypes.name(elements.type());
    }

    @Override
    public Object getArray(Map<String, Class<?>> types) {
        return getArray();
    }

    @Override
    public Object getArray(long index, int count) throws SQLException {
        return slice(index, count).getArray();
    }

    @Override
    public Object getArray(long index, int count, Map<String, Class<?>> types) throws SQLException {
        return getArray(index, count);
    }

    @Override
    public ResultSet getResultSet() throws SQLException {
        return getResultSet(1, end - start);
    }

    @Override
    public ResultSet getResultSet(Map<String, Class<?>> types) throws SQLException {
        return getResultSet();
    }

    @Override
    public ResultSet getResultSet(long index, int count, Map<String, Class<?>> types) throws SQLException {
        return getResultSet(index, count);
    }

    @Override
    public void free() {}
}
