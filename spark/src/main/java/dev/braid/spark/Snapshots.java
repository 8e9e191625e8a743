package dev.braid.spark;

import dev.braid.catalog.Catalog;
import dev.braid.catalog.Lease;
import dev.braid.spi.Split;
import dev.braid.spi.TableName;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkStatusTracker;
import org.apache.spark.sql.execution.SQLExecution;

/**
 * Keeps open, on the driver, the transactions whose snapshots the tasks of a split table share. Spark may run one plan
 * never or many times, so a snapshot is taken when the first task of a run asks for it, and kept until that run is over:
 * a task that is tried again then sees the rows that the others saw.
 */
final class Snapshots implements AutoCloseable {
    private static final long SWEEP_MILLIS = 200;
    /** Spark learns of its own jobs a little late. */
    private static final Duration STATUS_LAG = Duration.ofSeconds(2);
    /** Outside a SQL execution, each partition may be read by a job of its own, with pauses between. */
    private static final Duration PAUSE = Duration.ofMinutes(1);

    private final Shipment shipment;
    private final SparkStatusTracker status;
    private final Map<String, Held> held = new HashMap<>();
    private final ScheduledExecutorService sweeper = Executors.newSingleThreadScheduledExecutor(Snapshots::daemon);

    /**
     * A task's request.
     *
     * @param scan unique to the planned read
     * @param execution Spark's number for the SQL execution, or negative for a job on a bare RDD
     */
    record Request(String scan, TableName table, int part, int parts, long execution, int stage) {}

    private record Taken(Lease lease, List<Split> splits) {}

    Snapshots(Shipment shipment, SparkContext context) {
        this.shipment = shipment;
        this.status = context.statusTracker();
        var unused = sweeper.scheduleWithFixedDelay(
                () -> release(Held::hasExpired), SWEEP_MILLIS, SWEEP_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** A table's splits. Their conditions stay good, and their snapshot is gone already. */
    List<Split> plan(TableName table, int parts) {
        Taken taken = take(table, parts);
        taken.lease().close();
        return taken.splits();
    }

    /** The snapshot for a task. This does not block. */
    synchronized CompletableFuture<String> join(Request request) {
        Held shared = held.computeIfAbsent(request.scan() + "/" + request.execution(), absent -> new Held(request));
        shared.stages.add(request.stage());
        shared.begun.add(request.part());
        shared.lastUsed = System.nanoTime();
        return shared.taken.thenApply(taken -> {
            if (taken.splits().isEmpty()) {
                throw new BraidException(
                        ErrorCode.SCHEMA_CHANGED,
                        request.table()
                                + " can no longer be read in the parts that were planned. Build the query again");
            }
            return taken.splits().get(request.part() % taken.splits().size()).snapshot();
        });
    }

    /** Ends the snapshots that no running job needs, since their locks would hold up a DROP. */
    void releaseUnused() {
        release(snapshot -> !snapshot.isInUse());
    }

    @Override
    public void close() {
        sweeper.shutdown();
        release(snapshot -> true);
    }

    private void release(Predicate<Held> over) {
        List<Held> ended;
        synchronized (this) {
            ended = held.values().stream().filter(over).toList();
            held.values().removeAll(ended);
        }
        for (Held snapshot : ended) {
            var unused = snapshot.taken.thenAccept(taken -> taken.lease().close());
        }
    }

    private Taken take(TableName table, int parts) {
        Catalog catalog = shipment.open().catalog();
        Lease lease = catalog.lease();
        try {
            return new Taken(lease, catalog.dialect().reads().split(lease.connection(), table, parts));
        } catch (SQLException | RuntimeException e) {
            lease.close();
            throw catalog.failure(e);
        }
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "braid-snapshots");
        thread.setDaemon(true);
        return thread;
    }

    /** The snapshot of one run of one read. */
    private final class Held {
        private final Request first;
        private final CompletableFuture<Taken> taken;
        private final Set<Integer> stages = new HashSet<>();
        private final Set<Integer> begun = new HashSet<>();
        private long lastUsed;

        Held(Request first) {
            this.first = first;
            // On a thread of its own, since it may wait for a lock that only the end of another snapshot frees.
            this.taken = CompletableFuture.supplyAsync(
                    () -> take(first.table(), first.parts()),
                    work -> daemon(work).start());
        }

        boolean isInUse() {
            if (taken.isCompletedExceptionally()) {
                return false;
            } else if (first.execution() >= 0) {
                return SQLExecution.getQueryExecution(first.execution()) != null;
            }
            return IntStream.of(status.getActiveJobIds())
                    .mapToObj(status::getJobInfo)
                    .anyMatch(job -> job.isDefined()
                            && IntStream.of(job.get().stageIds()).anyMatch(stages::contains));
        }

        boolean hasExpired() {
            if (isInUse()) {
                lastUsed = System.nanoTime();
                return false;
            }
            Duration grace = begun.size() == first.parts() ? STATUS_LAG : PAUSE;
            return first.execution() >= 0
                    || taken.isCompletedExceptionally()
                    || System.nanoTime() - lastUsed > grace.toNanos();
        }
    }
}
