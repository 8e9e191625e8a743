package dev.braid.catalog;

import dev.braid.spi.Dialect;
import dev.braid.spi.TableStatistics;
import dev.braid.spi.data.BraidException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** An open catalog, as planning and execution see it. Any number of threads may share it. */
public interface Source {
    /** The catalog's name. */
    String name();

    /** The dialect, with the catalog's {@code function_rules} applied. */
    Dialect dialect();

    /** A pooled connection. Fails if none is free within the catalog's wait time. */
    Lease lease();

    /** A pooled connection, or null if all are in use. */
    @Nullable
    Lease tryLease();

    /** The most connections that can be leased at once. */
    int poolSize();

    /** Whether some thread is waiting in {@link #lease()}. */
    boolean isContended();

    /** Whether the server answers a new connection within a time, even if only to refuse it. The pool is not used. */
    boolean answers(Duration limit);

    /** What ANALYZE stored, else the source's own estimates. Cached. */
    TableStatistics statistics(Table table);

    /** Whether a table still has the columns that were cached, which costs one round trip. */
    boolean isCurrent(Table table);

    /** Drops what is cached of a table. */
    void forget(Table table);

    /** The error that the user sees for a driver's or plugin's failure: with catalog and remedy, and no secret. */
    BraidException failure(Throwable cause);
}
