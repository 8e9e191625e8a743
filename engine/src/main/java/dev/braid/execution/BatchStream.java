package dev.braid.execution;

import dev.braid.spi.data.Batch;
import org.jspecify.annotations.Nullable;

/** The rows of a query. One thread at a time reads it; any thread may close it. */
public interface BatchStream extends AutoCloseable {
    /** The next rows, never empty, or null after the last. The first call starts the query. */
    @Nullable
    Batch next();

    /** Stops any work that is left, and waits briefly until its connections are given back. */
    @Override
    void close();
}
