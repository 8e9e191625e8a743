package dev.braid.doris.load;

import dev.braid.spi.RowSink;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Fills one round of bodies while the last is being loaded. A round starts only when the last has ended, which keeps
 * the updates of a key in order, bounds memory at two buffers, and holds back a writer that is faster than Doris.
 */
final class LoadSink implements RowSink {
    /** Well under the 10 GB that Doris takes in one load. */
    private static final long MAX_LOAD_BYTES = 4L << 30;

    private final LoadOptions options;
    private final Lanes lanes;
    private final RowEncoder encoder;
    private final LoadClient client;
    private final Delivery delivery;
    private final ScheduledExecutorService threads;
    private final String labels;
    private final List<CompletableFuture<Void>> round = new ArrayList<>();
    private long bufferedBytes;
    private int bufferedRows;
    private long rows;
    private int loads;
    private boolean begun;
    private volatile boolean ended;
    private @Nullable BraidException failure;

    LoadSink(
            LoadOptions options,
            Lanes lanes,
            RowEncoder encoder,
            LoadClient client,
            Delivery delivery,
            ScheduledExecutorService threads) {
        this.options = options;
        this.lanes = lanes;
        this.encoder = encoder;
        this.client = client;
        this.delivery = delivery;
        this.threads = threads;
        this.labels = options.labelPrefix + "_" + UUID.randomUUID() + "_";
    }

    @Override
    public synchronized void write(Batch batch) throws SQLException {
        begin();
        if (round.stream().allMatch(CompletableFuture::isDone)) {
            awaitRound();
        }
        for (int row = 0; row < batch.rowCount(); row++) {
            bufferedBytes += lanes.of(batch, row).append(encoder, batch, row);
            if (++bufferedRows >= options.bufferCount || bufferedBytes >= options.bufferSize) {
                emptyBuffer();
            }
        }
        rows += batch.rowCount();
    }

    @Override
    public synchronized long finish() throws SQLException {
        begin();
        flush();
        awaitRound();
        delivery.publish();
        ended = true;
        return rows;
    }

    @Override
    public void cancel() throws SQLException {
        client.cancel();
        delivery.cancel();
    }

    @Override
    public void close() throws SQLException {
        boolean finished = ended;
        ended = true;
        client.cancel();
        synchronized (this) {
            try {
                // What a load in flight leaves behind is known only when it has ended.
                round.forEach(load -> load.exceptionally(cancelled -> null).join());
                if (begun && !finished) {
                    delivery.abandon();
                }
            } finally {
                threads.shutdownNow();
                lanes.clear();
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task keeps its own failure, and ends with the threads.
    private void begin() throws SQLException {
        if (!begun) {
            begun = true;
            delivery.begin();
            if (delivery instanceof StreamingUpsert) {
                threads.scheduleWithFixedDelay(
                        this::flushOnTime,
                        options.flushIntervalMillis,
                        options.flushIntervalMillis,
                        TimeUnit.MILLISECONDS);
            }
        }
    }

    // Doris commits each load by itself, so a batch is atomic only as one load. Its rows wait on disk.
    private void emptyBuffer() {
        if (delivery instanceof BatchUpsert && lanes.spill() < MAX_LOAD_BYTES) {
            bufferedBytes = 0;
            bufferedRows = 0;
        } else {
            flush();
        }
    }

    private synchronized void flushOnTime() {
        try {
            if (!ended && bufferedRows > 0) {
                flush();
            }
        } catch (BraidException e) {
            failure = e;
        }
    }

    private void flush() {
        awaitRound();
        for (Body body : lanes.take()) {
            String label = labels + loads++;
            round.add(CompletableFuture.runAsync(() -> delivery.send(label, body), threads));
        }
        bufferedBytes = 0;
        bufferedRows = 0;
    }

    /** Waits for every load of the round, and then throws the write's failure. An unknown outcome is never left out. */
    private void awaitRound() {
        BraidException worst = null;
        for (CompletableFuture<Void> load : round) {
            try {
                load.join();
            } catch (CompletionException e) {
                BraidException own = e.getCause() instanceof BraidException known
                        ? known
                        : new BraidException(
                                ErrorCode.OUTCOME_UNKNOWN,
                                "A Stream Load with a label that starts with " + labels + " broke off: " + e.getCause(),
                                e);
                if (worst == null) {
                    worst = own;
                } else if (own.code() == ErrorCode.OUTCOME_UNKNOWN) {
                    worst = new BraidException(own.code(), worst.getMessage() + ". " + own.getMessage(), own);
                }
            }
        }
        round.clear();
        if (worst != null) {
            failure = delivery.explain(worst);
        }
        if (failure != null) {
            throw failure;
        }
    }
}
