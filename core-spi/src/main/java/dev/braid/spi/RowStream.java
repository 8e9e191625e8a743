package dev.braid.spi;

import dev.braid.spi.data.Batch;
import java.sql.SQLException;

/** The rows of one query. One thread at a time fills and closes it; any thread may cancel it. */
public interface RowStream extends AutoCloseable {
    /**
     * Appends rows until the batch {@linkplain Batch#isFull() is full} or they end. The first call starts the query.
     * A result that is cut short must throw.
     *
     * @return whether more rows may follow
     */
    boolean fill(Batch batch) throws SQLException;

    /** Stops the work at the source, so that a blocked {@link #fill} throws. */
    void cancel() throws SQLException;

    /** Frees the query, without reading the remaining rows. It may abort the connection to do so. */
    @Override
    void close() throws SQLException;
}
