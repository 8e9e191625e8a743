package dev.braid.execution;

import dev.braid.spi.data.Batch;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that have started to flow. Whatever they hold is freed when their {@link Scope} stops. */
@FunctionalInterface
interface Batches {
    static Batches of(List<Batch> batches) {
        Iterator<Batch> rest = batches.iterator();
        return () -> rest.hasNext() ? rest.next() : null;
    }

    /** The next rows, or null after the last. */
    @Nullable
    Batch next();
}
