package dev.braid.spark;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.TextBuffer;
import java.math.BigDecimal;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Shows one of Braid's vectors to Spark. Nothing is copied: text, too, points into the vector's own bytes. */
final class SparkVector extends org.apache.spark.sql.vectorized.ColumnVector {
    private final String name;
    private final ColumnVector values;
    private final @Nullable SparkVector elements;

    SparkVector(String name, DataType type, ColumnVector values) {
        super(type);
        this.name = name;
        this.values = values;
        this.elements =
                type instanceof ArrayType array ? new SparkVector(name, array.elementType(), values.elements()) : null;
    }

    @Override
    public boolean hasNull() {
        return values.hasNulls();
    }

    @Override
    public int numNulls() {
        return (int) IntStream.range(0, values.size()).filter(values::isNull).count();
    }

    @Override
    public boolean isNullAt(int row) {
        return values.isNull(row);
    }

    @Override
    public boolean getBoolean(int row) {
        return values.getLong(row) != 0;
    }

    @Override
    public byte getByte(int row) {
        return (byte) values.getLong(row);
    }

    @Override
    public short getShort(int row) {
        return (short) values.getLong(row);
    }

    @Override
    public int getInt(int row) {
        return (int) values.getLong(row);
    }

    @Override
    public long getLong(int row) {
        return values.getLong(row);
    }

    @Override
    public float getFloat(int row) {
        return (float) values.getDouble(row);
    }

    @Override
    public double getDouble(int row) {
        return values.getDouble(row);
    }

    @Override
    public @Nullable Decimal getDecimal(int row, int precision, int scale) {
        if (values.isNull(row)) {
            return null;
        } else if (!values.isWide()) {
            return Decimal.createUnsafe(values.getLong(row), precision, scale);
        }
        BigDecimal number = values.getDecimal(row);
        if (number.precision() > precision) {
            throw new BraidException(
                    ErrorCode.VALUE_OUT_OF_RANGE,
                    "Column " + name + ": " + number
                            + " has more digits than any number of Spark's. Read it through a view that casts it to text");
        }
        return Decimal.apply(number, precision, scale);
    }

    @Override
    public @Nullable UTF8String getUTF8String(int row) {
        if (values.isNull(row)) {
            return null;
        }
        return values.holdsBytes()
                ? UTF8String.fromBytes(values.bytes(), values.start(row), values.end(row) - values.start(row))
                : UTF8String.fromString(new TextBuffer().append(values, row).toString());
    }

    @Override
    public @Nullable ColumnarArray getArray(int row) {
        return values.isNull(row)
                ? null
                : new ColumnarArray(elements, values.start(row), values.end(row) - values.start(row));
    }

    @Override
    public byte[] getBinary(int row) {
        throw noSuchType();
    }

    @Override
    public ColumnarMap getMap(int row) {
        throw noSuchType();
    }

    @Override
    public SparkVector getChild(int field) {
        throw noSuchType();
    }

    @Override
    public void close() {}

    private UnsupportedOperationException noSuchType() {
        return new UnsupportedOperationException("Column " + name + " has the type " + type.sql());
    }
}
