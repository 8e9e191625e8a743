package dev.braid.execution;

import dev.braid.spi.data.Batch;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A queue of batches between any number of producers and consumers. When its share of the heap is used up, producers
 * wait or, if that is urgent, overflow to a file. Every wait ends with an error when the scope stops.
 */
final class Spool implements Batches {
    private static final long URGENCY_POLL_MILLIS = 20;
    /** With room for fewer batches than this, producers and consumers would take turns. */
    private static final int MIN_BATCHES = 4;

    private final Scope scope;
    private final Allowance heap;
    private final long window;
    private final BooleanSupplier urgent;
    private final Supplier<SpillFile> files;
    private final Queue<Entry> entries = new ArrayDeque<>(4);
    private @Nullable SpillFile file;
    private long heldBytes;
    private long rows;
    private boolean overflowing;
    private boolean finished;

    private record Entry(Supplier<Batch> batch, long heapBytes) {}

    Spool(Scope scope, Allowance heap, long window, BooleanSupplier urgent, Supplier<SpillFile> files) {
        this.scope = scope;
        this.heap = heap;
        this.window = window;
        this.urgent = urgent;
        this.files = files;
    }

    void put(Batch batch) {
        SpillFile overflow = keepOrOverflow(batch);
        if (overflow != null) {
            add(new Entry(overflow.append(batch), 0), batch);
        }
    }

    /** Marks the end of the rows. */
    synchronized boolean finish() {
        finished = true;
        notifyAll();
        return true;
    }

    /** Whether producers never wait, so that the consumer may start after they end. */
    boolean isUnbounded() {
        return window == Long.MAX_VALUE;
    }

    /** The number of all rows, or -1 while more may come. */
    synchronized long totalRows() {
        return finished ? rows : -1;
    }

    @Override
    public @Nullable Batch next() {
        Entry entry = take();
        return entry == null ? null : entry.batch().get();
    }

    /** Frees what was not consumed. */
    synchronized void discard() {
        entries.clear();
        heap.giveBack(heldBytes);
        heldBytes = 0;
        if (file != null) {
            scope.workers().execute(file::close);
        }
        notifyAll();
    }

    private synchronized @Nullable SpillFile keepOrOverflow(Batch batch) {
        long bytes = batch.sizeInBytes();
        // A consumer that is only a little behind gets a moment to catch up.
        for (boolean waited = overflowing || isUnbounded(); !reserve(bytes); waited = true) {
            if (waited && urgent.getAsBoolean()) {
                overflowing = true;
                if (file == null) {
                    file = files.get();
                }
                return file;
            }
            await(URGENCY_POLL_MILLIS);
        }
        overflowing = false;
        heldBytes += bytes;
        add(new Entry(() -> batch, bytes), batch);
        return null;
    }

    private boolean reserve(long bytes) {
        scope.check();
        if (heldBytes == 0) {
            heap.take(bytes);
            return true;
        }
        return heldBytes + bytes <= Math.max(window, MIN_BATCHES * bytes) && heap.tryTake(bytes);
    }

    private synchronized void add(Entry entry, Batch batch) {
        entries.add(entry);
        rows += batch.rowCount();
        notifyAll();
    }

    private synchronized @Nullable Entry take() {
        scope.check();
        while (entries.isEmpty() && !finished) {
            await(0);
            scope.check();
        }
        Entry entry = entries.poll();
        if (entry != null) {
            heldBytes -= entry.heapBytes();
            heap.giveBack(entry.heapBytes());
            // Producers are woken for many batches at a time, which spares both sides a switch for each.
            if (heldBytes <= window / 2) {
                notifyAll();
            }
        }
        return entry;
    }

    @SuppressWarnings("WaitNotInLoop") // The callers loop.
    private void await(long millis) {
        try {
            wait(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Scope.interruption();
        }
    }
}
