package dev.braid;

import dev.braid.execution.Destination;
import dev.braid.execution.TableWrite;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import java.util.List;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A {@link TableWriter} that gathers single rows into batches. Any failure ends the write. */
final class BatchingWriter implements TableWriter {
    /** The longest that a row of a streaming write waits for others. */
    private static final long LINGER_MILLIS = 100;

    private final Activity activity;
    private final TableWrite target;
    private final List<Column> columns;
    private final List<DataType> types;
    private final boolean streams;
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, BatchingWriter::timerThread);
    private Batch pending;

    BatchingWriter(Activity activity, Destination destination, TableWrite target) {
        this.activity = activity;
        this.target = target;
        this.columns = destination.columns().stream()
                .map(column -> new Column(column.name(), column.type()))
                .toList();
        this.types = columns.stream().map(Column::type).toList();
        this.streams = destination.mode() == WriteRequest.Mode.STREAM;
        this.pending = new Batch(types, 16);
        // The thread must end even if the writer is left for its session to close.
        timer.setKeepAliveTime(2 * LINGER_MILLIS, TimeUnit.MILLISECONDS);
        timer.allowCoreThreadTimeOut(true);
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public void write(@Nullable Object... row) {
        activity.step(task -> {
            append(row);
            if (pending.isFull()) {
                flush();
            } else if (streams && pending.rowCount() == 1) {
                flushSoon();
            }
            return this;
        });
    }

    @Override
    public void write(Batch rows) {
        activity.step(task -> {
            checkWidth(rows.columnCount());
            flush();
            send(rows);
            return this;
        });
    }

    @Override
    public long commit() {
        return activity.lastStep(task -> {
            flush();
            return target.commit();
        });
    }

    @Override
    public void close() {
        activity.stop(new BraidException(ErrorCode.CANCELLED, "The table writer was closed without a commit"));
    }

    // Java passes a lone null as the array itself.
    private void append(@Nullable Object @Nullable [] row) {
        checkWidth(row == null ? 1 : row.length);
        for (int i = 0; i < columns.size(); i++) {
            try {
                pending.column(i).append(row == null ? null : row[i]);
            } catch (BraidException e) {
                throw e.in("Column '" + columns.get(i).name() + "'");
            }
        }
    }

    private void checkWidth(int values) {
        if (values != columns.size()) {
            throw new BraidException(
                    ErrorCode.INVALID_PARAMETER,
                    "The writer has " + columns.size() + " columns, but the row has " + values + " values");
        }
    }

    private Batch flush() {
        if (pending.rowCount() > 0) {
            Batch full = pending;
            pending = new Batch(types, full.rowCount());
            send(full);
        }
        return pending;
    }

    private void send(Batch rows) {
        target.write(rows);
        if (streams) {
            target.sendNow();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The activity keeps a failure, and throws it at the next call.
    private void flushSoon() {
        timer.schedule(() -> activity.step(task -> flush()), LINGER_MILLIS, TimeUnit.MILLISECONDS);
    }

    private static Thread timerThread(Runnable work) {
        Thread thread = new Thread(work, "braid-writer-flush");
        thread.setDaemon(true);
        return thread;
    }
}
