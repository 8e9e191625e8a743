package dev.braid.execution;

import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Takes the rows of one write. They are converted on the caller's thread and sent on another, except that one small
 * batch is sent by {@link #commit()} itself. One thread at a time writes and commits; any thread may close it. After a
 * failure the write is over, and every call fails alike.
 */
public final class TableWrite implements AutoCloseable {
    private static final int SMALL_ROWS = 256;
    private static final long SMALL_BYTES = 256 << 10;
    private static final long OUTCOME_SECONDS = 5;

    private final Destination destination;
    private final Scope scope;
    private final RowConverter converter;
    private final Spool spool;
    private final Loader loader;
    private final SchemaGuard guard;
    private @Nullable CompletableFuture<Long> loading;
    private @Nullable BraidException failure;
    private boolean small;
    private long rows;

    TableWrite(
            Destination destination,
            Scope scope,
            RowConverter converter,
            Spool spool,
            Loader loader,
            SchemaGuard guard,
            boolean mayBeSmall) {
        this.destination = destination;
        this.scope = scope;
        this.converter = converter;
        this.spool = spool;
        this.loader = loader;
        this.guard = guard;
        this.small = mayBeSmall;
    }

    /** Adds rows of any types that convert without loss, and blocks while the target is behind. */
    public void write(Batch batch) {
        try {
            scope.check();
            if (batch.rowCount() == 0) {
                return;
            }
            Batch converted = convert(batch);
            small &= rows == 0 && batch.rowCount() <= SMALL_ROWS && converted.sizeInBytes() <= SMALL_BYTES;
            rows += batch.rowCount();
            if (!small) {
                sendNow();
            }
            spool.put(converted);
        } catch (RuntimeException | Error e) {
            throw giveUp(e);
        }
    }

    /** Starts to send, which for one small batch would wait until the commit. */
    public void sendNow() {
        if (loading == null && !spool.isUnbounded()) {
            loading = startLoading();
        }
    }

    /** Ends the write, and returns the number of rows written. */
    public long commit() {
        try {
            scope.check();
            spool.finish();
            if (loading == null && !small) {
                loading = startLoading();
            }
            long written = loading == null ? loadSmall() : outcome(loading);
            scope.close();
            return written;
        } catch (RuntimeException | Error e) {
            throw giveUp(e);
        }
    }

    /** Gives up the write, unless it was committed. */
    @Override
    public void close() {
        scope.close();
    }

    /** Ends the write because of a failure, and returns the error that also says what became of the rows. */
    BraidException giveUp(Throwable cause) {
        if (failure == null) {
            BraidException first = scope.fail(cause);
            failure = Link.isVerdict(cause) ? Scope.explained(cause) : first;
            try {
                if (loading != null) {
                    outcome(loading);
                }
            } catch (BraidException e) {
                failure = Link.isVerdict(e) ? e : failure;
            }
        }
        return failure;
    }

    private Batch convert(Batch batch) {
        try {
            return converter.convert(batch);
        } catch (BraidException e) {
            BraidException placed = e.in(destination.table().name());
            throw loading == null ? guard.blame(placed, List.of(destination.table())) : placed;
        }
    }

    private CompletableFuture<Long> startLoading() {
        return scope.start(() -> loader.loadLarge(spool));
    }

    private long loadSmall() {
        try {
            guard.verifySmallWrite(destination, scope);
            return loader.loadSmall(spool, rows);
        } catch (BraidException e) {
            throw guard.blame(e, List.of(destination.table()));
        }
    }

    // Only the loader knows whether a commit went through, so it gets some time to say, and to clean up.
    private long outcome(CompletableFuture<Long> load) {
        try {
            return scope.await(load);
        } catch (BraidException stopped) {
            boolean wanted = stopped.code() == ErrorCode.CANCELLED || stopped.code() == ErrorCode.TIMED_OUT;
            if (wanted && !loader.mayHaveCommitted()) {
                throw stopped;
            }
            boolean interrupted = Thread.interrupted();
            try {
                return load.get(OUTCOME_SECONDS, TimeUnit.SECONDS);
            } catch (ExecutionException e) {
                throw e.getCause() instanceof BraidException own ? own : stopped;
            } catch (InterruptedException | TimeoutException e) {
                interrupted |= e instanceof InterruptedException;
                throw loader.mayHaveCommitted() ? Link.unknownOutcome(loader.description(), stopped) : stopped;
            } finally {
                if (interrupted) {
                    Thread.currentThread().interrupt();
                }
            }
        }
    }
}
