package dev.braid.catalog;

import java.sql.Connection;

/** The use of one pooled connection. It keeps its catalog's pool and class loader alive until it is closed. */
public interface Lease extends AutoCloseable {
    /** The driver's own connection, in auto-commit mode at first. */
    Connection connection();

    /** Marks the connection as unfit, so that closing ends it. Any thread may call this. */
    void discard();

    /** Rolls back any transaction, resets auto-commit and read-only, and gives the connection back. */
    @Override
    void close();
}
