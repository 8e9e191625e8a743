package dev.braid;

import dev.braid.spi.data.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a statement gave. Read it by row or by batch, from one thread at a time. Columns count from 0. Rows that end
 * without an exception are all the rows.
 */
public interface Result extends AutoCloseable {
    /** The columns; none if the statement gives no rows. It waits for the first rows, as only they confirm the types. */
    List<Column> columns();

    /** The number of rows that the statement changed; 0 for a query. */
    long updateCount();

    /** Moves to the next row, if there is one. */
    boolean next();

    /** A value of the current row, as the Java class that its {@link dev.braid.spi.data.Kind} names. */
    @Nullable
    Object get(int column);

    /** A value of the current row, as the shell prints it. */
    @Nullable
    String getString(int column);

    /** The next rows, or null at the end. The batch is never empty, and stays valid for as long as it is held. */
    @Nullable
    Batch nextBatch();

    /** Stops the statement, at its sources too. Any thread may call this. */
    void cancel();

    /** Frees the result, and stops any work that is left. */
    @Override
    void close();
}
