package dev.braid.execution;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Loads no class of DuckDB's until a plan has a local part, so that a program whose plans have none can do without it. */
final class LocalEngine implements AutoCloseable {
    private final Resources resources;
    private final Supplier<Path> directory;
    private @Nullable DuckDatabase database;
    private boolean closed;

    LocalEngine(Resources resources, Supplier<Path> directory) {
        this.resources = resources;
        this.directory = directory;
    }

    synchronized DuckDatabase database() {
        if (closed) {
            throw new BraidException(ErrorCode.CLOSED, "The engine was closed");
        } else if (database == null) {
            database = new DuckDatabase(resources, directory);
        }
        return database;
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (database != null) {
            database.close();
        }
    }
}
