package dev.braid;

import dev.braid.spi.data.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@link Result} of a statement that gives no rows, and is over. */
record UpdateResult(long updateCount) implements Result {
    @Override
    public List<Column> columns() {
        return List.of();
    }

    @Override
    public boolean next() {
        return false;
    }

    @Override
    public @Nullable Object get(int column) {
        throw QueryResult.noRow();
    }

    @Override
    public @Nullable String getString(int column) {
        throw QueryResult.noRow();
    }

    @Override
    public @Nullable Batch nextBatch() {
        return null;
    }

    @Override
    public void cancel() {}

    @Override
    public void close() {}
}
