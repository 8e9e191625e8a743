package dev.braid.execution;

import dev.braid.spi.data.Batch;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts a query when it is first read, and frees it when it ends. After a failure, every read fails alike. */
final class QueryStream implements BatchStream {
    private final Scope scope;
    private final Supplier<Batches> start;
    private @Nullable Batches rows;
    private boolean ended;

    QueryStream(Scope scope, Supplier<Batches> start) {
        this.scope = scope;
        this.start = start;
    }

    @Override
    public @Nullable Batch next() {
        if (ended) {
            return null;
        }
        Batch batch;
        try {
            scope.check();
            if (rows == null) {
                rows = start.get();
            }
            do {
                batch = rows.next();
            } while (batch != null && batch.rowCount() == 0);
            scope.check();
        } catch (RuntimeException | Error e) {
            throw scope.fail(e);
        }
        if (batch == null) {
            ended = true;
            scope.close();
        }
        return batch;
    }

    @Override
    public void close() {
        scope.close();
    }
}
