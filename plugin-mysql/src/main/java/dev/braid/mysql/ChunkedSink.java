package dev.braid.mysql;

import dev.braid.spi.RowSink;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.TextBuffer;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Gathers rows into chunks, and keeps the next chunk ready while the server stores the last. */
final class ChunkedSink implements RowSink {
    private final MySqlSessions.Session session;
    private final Lane lane;
    private final boolean sendsEachBatch;
    private final ExecutorService sender = Executors.newSingleThreadExecutor(work -> {
        Thread thread = new Thread(work, "braid-mysql-writer");
        thread.setDaemon(true);
        return thread;
    });
    private TextBuffer chunk = new TextBuffer();
    private TextBuffer spare = new TextBuffer();
    private int rows;
    /** The count of the rows of all chunks so far. No chunk is sent after one that failed. */
    private CompletableFuture<Long> written = CompletableFuture.completedFuture(0L);

    ChunkedSink(MySqlSessions.Session session, Lane lane, boolean sendsEachBatch) {
        this.session = session;
        this.lane = lane;
        this.sendsEachBatch = sendsEachBatch;
    }

    @Override
    public void write(Batch batch) throws SQLException {
        for (int row = 0; row < batch.rowCount(); row++) {
            int before = chunk.length();
            lane.append(chunk, batch, row);
            if (chunk.length() > lane.maxChunk() && rows > 0) {
                chunk.truncate(before);
                sendInBackground();
                lane.append(chunk, batch, row);
            }
            rows++;
        }
        if (sendsEachBatch) {
            finish();
        }
    }

    @Override
    public long finish() throws SQLException {
        long total = await(written);
        if (rows > 0) {
            total += lane.send(session.connection(), chunk, rows);
            written = CompletableFuture.completedFuture(total);
            chunk.truncate(0);
            rows = 0;
        }
        return total;
    }

    @Override
    public void cancel() throws SQLException {
        session.stop();
    }

    @Override
    public void close() throws SQLException {
        sender.shutdown();
        if (!written.isDone()) {
            session.stop();
        }
    }

    private void sendInBackground() throws SQLException {
        TextBuffer full = chunk;
        int count = rows;
        CompletableFuture<Long> earlier = written;
        written = earlier.thenApplyAsync(total -> total + send(full, count), sender);
        await(earlier);
        chunk = spare;
        chunk.truncate(0);
        spare = full;
        rows = 0;
    }

    private long send(TextBuffer full, int count) {
        try {
            return lane.send(session.connection(), full, count);
        } catch (SQLException e) {
            throw new CompletionException(e);
        }
    }

    private static long await(CompletableFuture<Long> count) throws SQLException {
        try {
            return count.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SQLException("The write was interrupted", "70100", e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof SQLException failure ? failure : new SQLException(e.getCause());
        }
    }
}
