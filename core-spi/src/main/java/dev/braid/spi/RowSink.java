package dev.braid.spi;

import dev.braid.spi.data.Batch;
import java.sql.SQLException;

/** Takes the rows of one write. One thread at a time writes and closes it; any thread may cancel it. */
public interface RowSink extends AutoCloseable {
    /** Takes a batch, which is never reused. Its values have the columns' types and have passed their checks. */
    void write(Batch batch) throws SQLException;

    /** Sends what is still buffered, and returns the number of rows that the source took in all. */
    long finish() throws SQLException;

    /** Stops the work at the source, so that a blocked call throws. */
    void cancel() throws SQLException;

    /** Frees the write, and gives it up if it has not finished. It may abort the connection to do so. */
    @Override
    void close() throws SQLException;
}
