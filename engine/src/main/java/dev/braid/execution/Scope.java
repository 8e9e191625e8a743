package dev.braid.execution;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Work that stops together: an engine, a statement, or one query or write of it. The first reason to stop is the one
 * that everybody reports, and it stops the scopes inside too. Any thread may call it.
 */
final class Scope implements AutoCloseable {
    private static final Reason CLOSED = new Reason(ErrorCode.CLOSED, "The statement was closed", null);
    private static final long CLOSE_NANOS = TimeUnit.MILLISECONDS.toNanos(1500);

    private final Workers workers;
    private final Set<Runnable> hooks = new LinkedHashSet<>(4);
    private volatile @Nullable Reason reason;
    private int tasks;

    private record Reason(
            ErrorCode code, String message, @Nullable Throwable cause) {}

    /** Something to do when a scope stops, until it is closed. */
    interface Hook extends AutoCloseable {
        @Override
        void close();
    }

    Scope(Workers workers) {
        this.workers = workers;
    }

    Workers workers() {
        return workers;
    }

    /** A scope that stops with this one, and may stop earlier. */
    Scope child() {
        Scope child = new Scope(workers);
        child.onStop(onStop(() -> child.stop(reason))::close);
        return child;
    }

    /** Runs an action that does not block when this stops, or at once if it has. */
    Hook onStop(Runnable action) {
        synchronized (this) {
            if (reason == null) {
                hooks.add(action);
                return () -> forget(action);
            }
        }
        action.run();
        return () -> {};
    }

    void stopAfter(Duration timeout, String message) {
        Future<?> timer = workers.schedule(() -> stop(ErrorCode.TIMED_OUT, message), timeout);
        onStop(() -> timer.cancel(false));
    }

    void stop(ErrorCode code, String message) {
        stop(new Reason(code, message, null));
    }

    /** Stops because of a failure, and returns the first reason for stopping, which may be an earlier one. */
    BraidException fail(Throwable failure) {
        BraidException error = explained(failure);
        Reason own = new Reason(error.code(), String.valueOf(error.getMessage()), error);
        stop(own);
        return own.equals(reason) ? error : error();
    }

    /** An interrupt of a waiting thread counts as a cancel. */
    static BraidException interruption() {
        return new BraidException(ErrorCode.CANCELLED, "The statement was cancelled: its thread was interrupted");
    }

    boolean isStopped() {
        return reason != null;
    }

    /** Throws the reason for stopping, if there is one. */
    void check() {
        if (reason != null) {
            throw error();
        }
    }

    /** Why this has stopped. */
    BraidException error() {
        Reason why = reason == null ? CLOSED : reason;
        return new BraidException(why.code(), why.message(), why.cause());
    }

    /** Runs a task on another thread. If it fails, this scope stops. */
    <T> CompletableFuture<T> start(Supplier<T> task) {
        CompletableFuture<T> result = new CompletableFuture<>();
        countTasks(1);
        workers.execute(() -> {
            try {
                result.complete(task.get());
            } catch (Throwable e) {
                BraidException own = explained(e);
                stop(new Reason(own.code(), String.valueOf(own.getMessage()), own));
                result.completeExceptionally(own);
            } finally {
                countTasks(-1);
            }
        });
        return result;
    }

    /** The same for a question to a catalog, which is withdrawn from its source if this scope stops. */
    <T> CompletableFuture<T> ask(Supplier<T> question) {
        return start(() -> Interrupter.during(this, question));
    }

    /** Waits for a result, or throws as soon as this stops. */
    <T> T await(CompletableFuture<T> result) {
        CompletableFuture<T> either = result.copy();
        Hook hook = onStop(() -> either.completeExceptionally(error()));
        try (hook) {
            return either.get();
        } catch (ExecutionException e) {
            throw error();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw fail(interruption());
        }
    }

    /** Stops, and gives the tasks a moment to let go of their connections. */
    @Override
    public void close() {
        stop(CLOSED);
        synchronized (this) {
            long deadline = System.nanoTime() + CLOSE_NANOS;
            try {
                for (long left = CLOSE_NANOS; tasks > 0 && left > 0; left = deadline - System.nanoTime()) {
                    TimeUnit.NANOSECONDS.timedWait(this, left);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** A failure as the user sees it. */
    static BraidException explained(Throwable failure) {
        if (failure instanceof BraidException known) {
            return known;
        } else if (failure instanceof OutOfMemoryError) {
            return new BraidException(ErrorCode.OUT_OF_RESOURCES, "The Java heap is full. Raise -Xmx", failure);
        }
        return new BraidException(ErrorCode.INTERNAL_ERROR, "Internal error: " + failure, failure);
    }

    private void stop(@Nullable Reason why) {
        List<Runnable> actions;
        synchronized (this) {
            if (reason != null) {
                return;
            }
            reason = why;
            actions = new ArrayList<>(hooks);
            hooks.clear();
        }
        actions.forEach(Runnable::run);
    }

    private synchronized void forget(Runnable action) {
        hooks.remove(action);
    }

    private synchronized void countTasks(int change) {
        tasks += change;
        notifyAll();
    }
}
