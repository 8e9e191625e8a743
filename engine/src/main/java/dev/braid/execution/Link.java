package dev.braid.execution;

import dev.braid.catalog.Lease;
import dev.braid.catalog.Source;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A connection that is in use within a scope. If the scope stops and the connection is not given back at once, its work
 * is cancelled at the source; if that does not free it either, it is aborted. One thread uses it.
 */
final class Link implements AutoCloseable {
    private static final long FIRST_CANCEL_MILLIS = 25;
    private static final long NEXT_CANCEL_MILLIS = 250;
    private static final long ABORT_MILLIS = 1000;

    private final Source source;
    private final Lease lease;
    private final Connection connection;
    private final Scope scope;
    private final Consumer<Link> onClose;
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Scope.Hook hook;
    private volatile @Nullable Action cancel;
    private volatile long quietSinceNanos = System.nanoTime();
    private volatile boolean elsewhere;

    /** A call into a plugin or driver. */
    @FunctionalInterface
    interface Call<T> {
        T call() throws SQLException;
    }

    /** The same, without a result. */
    @FunctionalInterface
    interface Action {
        void run() throws SQLException;
    }

    Link(Source source, Lease lease, Scope scope, Consumer<Link> onClose) {
        this.source = source;
        this.lease = lease;
        this.connection = lease.connection();
        this.scope = scope;
        this.onClose = onClose;
        this.hook = scope.onStop(() -> {
            scope.workers().execute(this::cancelUntilClosed);
            scope.workers().execute(this::abortUnlessClosed);
        });
    }

    Source source() {
        return source;
    }

    /** Whether the source has kept its user waiting for so long. Any thread may ask. */
    boolean hasWaited(Duration time) {
        return !elsewhere && System.nanoTime() - quietSinceNanos > time.toNanos();
    }

    /** Notes a sign of life from the source. Any thread may call this. */
    void reassure() {
        quietSinceNanos = System.nanoTime();
    }

    /** Fails the work, in the source's name. Any thread may call this. */
    void giveUp(BraidException cause) {
        BraidException failure = source.failure(cause);
        scope.stop(failure.code(), String.valueOf(failure.getMessage()));
    }

    /** Does the engine's own work in the midst of a call. Neither its time nor its failure is the source's. */
    <T extends @Nullable Object> T elsewhere(Supplier<T> work) {
        elsewhere = true;
        try {
            return work.get();
        } catch (RuntimeException e) {
            throw scope.fail(e);
        } finally {
            reassure();
            elsewhere = false;
        }
    }

    Connection connection() {
        return connection;
    }

    /** Keeps the connection from being used again. */
    void discard() {
        lease.discard();
    }

    /** Says how the work that comes next is cancelled. */
    void cancelWith(Action action) {
        cancel = action;
    }

    /** Calls a plugin or driver. Whatever that throws, an Error too, fails only this statement. */
    <T> T call(Call<T> work) {
        scope.check();
        try {
            return work.call();
        } catch (Throwable e) {
            if (!(e instanceof SQLException || e instanceof BraidException)) {
                lease.discard();
            }
            throw scope.isStopped() && !isVerdict(e) ? scope.error() : source.failure(e);
        }
    }

    void run(Action work) {
        call(() -> {
            work.run();
            return true;
        });
    }

    /** Makes a call that commits. If its answer never comes, the source may have done it all the same. */
    <T> T commit(String what, Call<T> work) {
        boolean[] sent = {false};
        try {
            return call(() -> {
                sent[0] = true;
                return work.call();
            });
        } catch (BraidException e) {
            if (!sent[0] || isVerdict(e) || !(e.code() == ErrorCode.CONNECTION_LOST || isBroken())) {
                throw e;
            }
            throw unknownOutcome(what, e);
        }
    }

    /** Runs a statement that gives no rows, and returns the number that it changed. */
    long execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            cancelWith(statement::cancel);
            statement.execute(sql);
            return Math.max(0, statement.getUpdateCount());
        }
    }

    @Override
    public void close() {
        try (lease) {
            // Here a silent source can still be aborted. Also, some drivers commit when a connection is ended.
            lease.reset();
            synchronized (this) {
                closed.countDown();
            }
        } finally {
            hook.close();
            onClose.accept(this);
        }
    }

    static BraidException unknownOutcome(String what, BraidException cause) {
        String message = "It is unknown whether " + what + " took effect. Check the source before you run it again. ";
        return new BraidException(ErrorCode.OUTCOME_UNKNOWN, message + cause.getMessage(), cause);
    }

    /** Whether a failure already says what became of the rows. */
    static boolean isVerdict(Throwable failure) {
        return failure instanceof BraidException known
                && (known.code() == ErrorCode.OUTCOME_UNKNOWN || known.code() == ErrorCode.PARTIAL_WRITE);
    }

    private boolean isBroken() {
        try {
            return connection.isClosed();
        } catch (SQLException e) {
            return true;
        }
    }

    // More than once, since a cancel that overtakes its statement does nothing.
    private void cancelUntilClosed() {
        for (long waited = 0, wait = FIRST_CANCEL_MILLIS;
                waited < ABORT_MILLIS;
                waited += wait, wait = NEXT_CANCEL_MILLIS) {
            if (!stillBusyAfter(wait)) {
                return;
            }
            Action action = cancel;
            if (action != null) {
                quietly(action);
            }
        }
    }

    private void abortUnlessClosed() {
        if (stillBusyAfter(ABORT_MILLIS)) {
            quietly(lease::abort);
        }
    }

    // A connection that is about to be disturbed is discarded first, so that a late cancel cannot hit its next user.
    private boolean stillBusyAfter(long millis) {
        try {
            if (closed.await(millis, TimeUnit.MILLISECONDS)) {
                return false;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        synchronized (this) {
            boolean busy = closed.getCount() > 0;
            if (busy) {
                lease.discard();
            }
            return busy;
        }
    }

    private void quietly(Action action) {
        try {
            action.run();
        } catch (SQLException | RuntimeException | LinkageError e) {
            LoggerFactory.getLogger(Link.class)
                    .debug("While stopping: {}", source.failure(e).getMessage());
        }
    }
}
