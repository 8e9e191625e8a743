package dev.braid;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement that can be run many times. Each run looks its names up anew, in its session. It holds nothing that needs
 * closing, and any thread may call it. Parameters are of the Java classes that {@link dev.braid.spi.data.Kind} names.
 */
public interface Prepared {
    /** How many {@code ?} it has. */
    int parameterCount();

    /** Whether its result has columns. If not, it has an {@linkplain Result#updateCount() update count}. */
    boolean givesRows();

    /** The columns of its result, found without running it. With no parameters given, each counts as NULL. */
    List<Column> describe(@Nullable Object... parameters);

    /** Runs it, as {@link Session#execute} does. The caller closes the result. */
    Result execute(@Nullable Object... parameters);

    /** Whether the runs of a batch are one write, as for {@code INSERT INTO .. VALUES}. If not, each stands alone. */
    boolean isBatchOneWrite();

    /** Runs a statement that gives no rows once for each set of parameters, and returns each run's update count. */
    long[] executeBatch(List<@Nullable Object[]> parameters);

    /** Limits the time of later runs, in place of the variable {@code query_timeout}. Zero goes back to that. */
    void timeout(Duration limit);

    /** Stops its runs, at their sources too, and leaves the session's other statements alone. */
    void cancel();
}
