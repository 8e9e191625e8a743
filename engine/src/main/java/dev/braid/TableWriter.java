package dev.braid;

import dev.braid.spi.data.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Streams rows into a table, and blocks while the target is behind. One thread uses it at a time. */
public interface TableWriter extends AutoCloseable {
    /** The columns of each row. */
    List<Column> columns();

    /** Adds a row. A value that does not fit its column is an error, and any error ends the write. */
    void write(@Nullable Object... row);

    /** Adds the rows of a batch, which the caller must not change afterwards. */
    void write(Batch rows);

    /** Ends the write, and returns the number of rows written. */
    long commit();

    /** Frees the writer. Without {@link #commit()}, rows that the target has not made visible are given up. */
    @Override
    void close();
}
