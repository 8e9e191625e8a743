package dev.braid.spark;

import dev.braid.catalog.Table;
import dev.braid.catalog.TableColumn;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/** Gathers Spark's rows for a table into batches, with no object for a value but what Spark itself makes. */
final class RowBatcher {
    private static final int FIRST_CAPACITY = 64;

    private final Table table;
    /** For each column of a batch, its place in Spark's rows. */
    private final int[] written;

    private final int[] unsupported;
    private Batch batch;

    RowBatcher(Table table) {
        List<TableColumn> columns = table.columns();
        IntPredicate supported = i -> SparkTypes.isSupported(columns.get(i));
        this.table = table;
        this.written = IntStream.range(0, columns.size()).filter(supported).toArray();
        this.unsupported =
                IntStream.range(0, columns.size()).filter(supported.negate()).toArray();
        this.batch = new Batch(
                IntStream.of(written)
                        .mapToObj(columns::get)
                        .map(column -> SparkTypes.toBraid(column.name(), SparkTypes.of(column)))
                        .toList(),
                FIRST_CAPACITY);
    }

    /** Copies a row, and tells whether the batch is full. */
    boolean add(InternalRow row) {
        for (int i = 0; i < written.length; i++) {
            append(row, written[i], batch.column(i), written[i]);
        }
        for (int column : unsupported) {
            if (!row.isNullAt(column)) {
                throw refusal(
                        ErrorCode.UNSUPPORTED_TYPE, column, "Braid cannot write its type. Give NULL, for its default");
            }
        }
        return batch.isFull();
    }

    /** The rows so far, which the caller then owns. */
    Batch take() {
        Batch full = batch;
        batch = full.emptyLike();
        return full;
    }

    private void append(SpecializedGetters from, int at, ColumnVector to, int column) {
        if (from.isNullAt(at)) {
            to.appendNull();
            return;
        }
        DataType type = to.type();
        switch (type.kind()) {
            case BOOLEAN -> to.appendLong(from.getBoolean(at) ? 1 : 0);
            case TINYINT -> to.appendLong(from.getByte(at));
            case SMALLINT -> to.appendLong(from.getShort(at));
            case INT, DATE -> to.appendLong(from.getInt(at));
            case BIGINT, DATETIME -> to.appendLong(from.getLong(at));
            case FLOAT -> to.appendDouble(from.getFloat(at));
            case DOUBLE -> to.appendDouble(from.getDouble(at));
            case DECIMAL -> appendDecimal(from.getDecimal(at, type.precision(), type.scale()), to);
            case ARRAY -> {
                ArrayData elements = from.getArray(at);
                for (int i = 0; i < elements.numElements(); i++) {
                    append(elements, i, to.elements(), column);
                }
                to.endArray();
            }
            default -> appendText(from.getUTF8String(at), to, column);
        }
    }

    private static void appendDecimal(Decimal number, ColumnVector to) {
        if (to.isWide() || number.scale() != to.type().scale()) {
            to.append(number.toJavaBigDecimal());
        } else {
            to.appendLong(number.toUnscaledLong());
        }
    }

    private void appendText(UTF8String text, ColumnVector to, int column) {
        if (!text.isValid()) {
            throw refusal(
                    ErrorCode.INVALID_VALUE,
                    column,
                    "the text is not UTF-8. For bytes, write concat('0x', hex(value))");
        } else if (text.getBaseObject() instanceof byte[] bytes) {
            to.appendBytes(bytes, (int) (text.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET), text.numBytes());
        } else {
            to.appendBytes(text.getBytes(), 0, text.numBytes());
        }
    }

    private BraidException refusal(ErrorCode code, int column, String problem) {
        return new BraidException(
                code, table.name() + ": Column " + table.columns().get(column).name() + ": " + problem);
    }
}
