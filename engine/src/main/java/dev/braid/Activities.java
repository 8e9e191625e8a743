package dev.braid;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** An engine's running statements, and the count of those that have ended. */
final class Activities {
    private final Set<Activity> running = ConcurrentHashMap.newKeySet();
    private final List<Consumer<FinishedStatement>> listeners;
    private final AtomicBoolean closed = new AtomicBoolean();
    private final LongAdder succeeded = new LongAdder();
    private final LongAdder failed = new LongAdder();
    private final LongAdder rowsRead = new LongAdder();
    private final LongAdder rowsWritten = new LongAdder();
    private final LongAdder rowsReturned = new LongAdder();

    /** The counts at one moment. */
    record Totals(int running, long succeeded, long failed, long rowsRead, long rowsWritten, long rowsReturned) {}

    Activities(List<Consumer<FinishedStatement>> listeners) {
        this.listeners = listeners;
    }

    void checkOpen() {
        if (closed.get()) {
            throw new BraidException(ErrorCode.CLOSED, "The engine is closed");
        }
    }

    void add(Activity activity) {
        running.add(activity);
    }

    void ended(Activity activity, @Nullable BraidException failure) {
        running.remove(activity);
        Progress progress = activity.progress();
        (failure == null ? succeeded : failed).increment();
        rowsRead.add(progress.rowsRead());
        rowsWritten.add(progress.rowsWritten());
        rowsReturned.add(activity.rowsReturned());
        if (!listeners.isEmpty()) {
            tell(activity.report(failure));
        }
    }

    void cancel(Predicate<Activity> which) {
        running.stream().filter(which).forEach(Activity::cancel);
    }

    /** Cancels some statements, and then waits for each to let go of what it holds. */
    void abandon(Predicate<Activity> which) {
        cancel(which);
        running.stream().filter(which).forEach(Activity::abandon);
    }

    /** Abandons all statements, and returns whether this was the first call. */
    boolean close() {
        boolean first = closed.compareAndSet(false, true);
        abandon(activity -> true);
        return first;
    }

    Totals totals() {
        return new Totals(
                running.size(), succeeded.sum(), failed.sum(), rowsRead.sum(), rowsWritten.sum(), rowsReturned.sum());
    }

    private void tell(FinishedStatement statement) {
        for (Consumer<FinishedStatement> listener : listeners) {
            try {
                listener.accept(statement);
            } catch (RuntimeException e) {
                LoggerFactory.getLogger(Braid.class).warn("A statement listener failed", e);
            }
        }
    }
}
