package dev.braid.spi.data;

import java.util.Arrays;
import java.util.List;

/** Some rows, as one or more column vectors of equal size. Whoever receives a batch must not change it. */
public final class Batch {
    /** The most rows in a batch. */
    public static final int MAX_ROWS = 2048;

    private static final long FULL_BYTES = 2L << 20;
    private static final int MAX_ROWS_BETWEEN_WEIGHINGS = 32;

    private final ColumnVector[] columns;
    private int nextWeighing;

    /** An empty batch with room for {@code capacity} rows before its vectors grow. */
    public Batch(List<DataType> types, int capacity) {
        this.columns = new ColumnVector[types.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = new ColumnVector(types.get(i), capacity);
        }
    }

    /** A batch of the given vectors, which it shares. */
    public Batch(ColumnVector... columns) {
        this.columns = columns.clone();
    }

    /** An empty batch with room for rows like these. */
    public Batch emptyLike() {
        return new Batch(Arrays.stream(columns).map(ColumnVector::emptyLike).toArray(ColumnVector[]::new));
    }

    public int columnCount() {
        return columns.length;
    }

    /** The column at an index that counts from 0. */
    public ColumnVector column(int index) {
        return columns[index];
    }

    public int rowCount() {
        return columns[0].size();
    }

    /** Roughly the memory that the values take. */
    public long sizeInBytes() {
        long total = 0;
        for (ColumnVector column : columns) {
            total += column.sizeInBytes();
        }
        return total;
    }

    /** Whether the batch has enough rows or bytes. A reader asks after each row. */
    public boolean isFull() {
        int rows = rowCount();
        if (rows >= MAX_ROWS) {
            return true;
        }
        if (rows < nextWeighing) {
            return false;
        }
        long bytes = sizeInBytes();
        long rowsLeft = rows * (FULL_BYTES - bytes) / Math.max(1, bytes);
        nextWeighing = rows + (int) Math.min(Math.min(rows, rowsLeft), MAX_ROWS_BETWEEN_WEIGHINGS);
        return bytes >= FULL_BYTES;
    }
}
