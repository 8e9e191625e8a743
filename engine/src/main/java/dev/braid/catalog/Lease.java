package dev.braid.catalog;

import java.sql.Connection;
import java.sql.SQLException;

/** The use of one pooled connection. It keeps its catalog's pool and class loader alive until it is closed. */
public interface Lease extends AutoCloseable {
    /** The driver's own connection, in auto-commit mode at first. */
    Connection connection();

    /** Marks the connection as unfit, so that closing ends it. Any thread may call this. */
    void discard();

    /** Ends a discarded connection while it is in use, and its work at the source. Any thread may call this. */
    void abort() throws SQLException;

    /**
     * Rolls back any transaction, and resets auto-commit and read-only. This may wait for the source, so call it while
     * something can still end that wait. If it fails, the connection is discarded.
     */
    void reset();

    /** Resets the connection if that is still needed, and gives it back. */
    @Override
    void close();
}
