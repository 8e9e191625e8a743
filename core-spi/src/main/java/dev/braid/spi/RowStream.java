package dev.braid.spi;

import dev.braid.spi.data.Batch;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The rows of one query. One thread at a time fills and closes it; any thread may cancel it. */
public interface RowStream extends AutoCloseable {
    /**
     * Appends rows until the batch {@linkplain Batch#isFull() is full} or they end. The first call starts the query.
     * A result that is cut short must throw.
     *
     * @return whether more rows may follow
     */
    boolean fill(Batch batch) throws SQLException;

    /**
     * How the source describes a result column, counted from 0, after the first {@link #fill}: any text that changes
     * when the column's type does. With null, the engine spends a round trip on each small query to ask the source.
     */
    default @Nullable String describe(int column) throws SQLException {
        return null;
    }

    /** Whether the server goes on sending rows unasked, so that they gather while {@link #fill} is not being called. */
    default boolean flows() {
        return false;
    }

    /** Stops the work at the source, so that a blocked {@link #fill} throws. */
    void cancel() throws SQLException;

    /** Frees the query, without reading the remaining rows. It may abort the connection to do so. */
    @Override
    void close() throws SQLException;
}
