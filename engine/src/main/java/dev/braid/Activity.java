package dev.braid;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Lexer;
import dev.braid.sql.Token;
import dev.braid.statement.Task;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A statement or table writer from its start to its end, which comes exactly once. */
final class Activity {
    /** How long to wait for a cancelled statement to clean up after itself. */
    private static final long GRACE_SECONDS = 10;

    private static final int REPORTED_CHARACTERS = 100_000;

    private final Activities activities;
    private final Session session;
    private final Object owner;
    private final String sql;
    private final Task task;
    private final long startNanos = System.nanoTime();
    private final ReentrantLock driver = new ReentrantLock();
    private final AtomicBoolean ended = new AtomicBoolean();
    private final AtomicLong rowsReturned = new AtomicLong();
    private volatile @Nullable BraidException failure;

    /** The owner is whatever can cancel it apart from the rest of its session. */
    Activity(Activities activities, Session session, Object owner, String sql, Task task) {
        this.activities = activities;
        this.session = session;
        this.owner = owner;
        this.sql = sql;
        this.task = task;
    }

    /** Does a step of the work. A failure ends the activity, and is thrown again at each later step. */
    <T extends @Nullable Object> T step(Function<Task, T> work) {
        driver.lock();
        try {
            checkLive();
            return Task.guarded(() -> work.apply(task));
        } catch (BraidException e) {
            end(e);
            throw e;
        } finally {
            driver.unlock();
        }
    }

    /** Does the last step, and ends. */
    <T> T lastStep(Function<Task, T> work) {
        return step(task -> {
            T outcome = work.apply(task);
            end(null);
            return outcome;
        });
    }

    void checkLive() {
        if (ended.get()) {
            BraidException earlier = failure;
            throw earlier != null ? earlier : new BraidException(ErrorCode.CLOSED, "The statement has ended");
        }
    }

    boolean belongsTo(Object sessionOrOwner) {
        return session.equals(sessionOrOwner) || owner.equals(sessionOrOwner);
    }

    void cancel() {
        task.run().cancel();
    }

    /** Ends it early at its caller's wish, which is a failure only if it had been cancelled or had timed out. */
    void close() {
        try {
            if (!ended.get()) {
                task.run().check();
            }
            stop(null);
        } catch (BraidException e) {
            stop(e);
        }
    }

    /** Ends it because its session or engine is closing. */
    void abandon() {
        stop(new BraidException(ErrorCode.CLOSED, "The statement was stopped, since its session or engine was closed"));
    }

    /** Ends it from any thread, once the thread that drives it, if any, has been cancelled and has left. */
    void stop(@Nullable BraidException reason) {
        boolean locked = driver.tryLock();
        try {
            if (!locked) {
                cancel();
                locked = driver.tryLock(GRACE_SECONDS, TimeUnit.SECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        try {
            end(reason);
        } finally {
            if (locked) {
                driver.unlock();
            }
        }
    }

    void returned(int rows) {
        rowsReturned.addAndGet(rows);
    }

    long rowsReturned() {
        return rowsReturned.get();
    }

    Progress progress() {
        return new Progress(task.run().rowsRead(), task.run().rowsWritten());
    }

    FinishedStatement report(@Nullable BraidException outcome) {
        Duration elapsed = Duration.ofNanos(System.nanoTime() - startNanos);
        return new FinishedStatement(
                session.user(), Script.mask(shortened(sql)), elapsed, progress(), rowsReturned(), outcome);
    }

    // The cut falls between tokens, since half a URL no longer shows where its password is.
    private static String shortened(String sql) {
        if (sql.length() <= REPORTED_CHARACTERS) {
            return sql;
        }
        List<Token> tokens = Lexer.tokens(sql.substring(0, REPORTED_CHARACTERS));
        return sql.substring(
                        0, tokens.isEmpty() ? 0 : tokens.get(tokens.size() - 1).start()) + "...";
    }

    private void end(@Nullable BraidException outcome) {
        if (ended.compareAndSet(false, true)) {
            failure = outcome;
            try {
                task.close();
            } finally {
                activities.ended(this, outcome);
            }
        }
    }
}
