package dev.braid.mysql;

import dev.braid.spi.RowSink;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.TextBuffer;
import java.sql.SQLException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Gathers rows into chunks, and fills the next chunk while the server stores the last. */
final class ChunkedSink implements RowSink {
    private final MySqlSessions.Session session;
    private final Lane lane;
    private final boolean sendsEachBatch;
    private TextBuffer chunk = new TextBuffer();
    private TextBuffer spare = new TextBuffer();
    private int rows;
    private long written;
    private @Nullable FutureTask<Long> sending;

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
        await();
        if (rows > 0) {
            written += lane.send(session.connection(), chunk, rows);
            chunk.truncate(0);
            rows = 0;
        }
        return written;
    }

    @Override
    public void cancel() throws SQLException {
        session.stop();
    }

    @Override
    public void close() throws SQLException {
        if (sending != null && !sending.isDone()) {
            session.stop();
        }
    }

    private void sendInBackground() throws SQLException {
        await();
        TextBuffer full = chunk;
        int count = rows;
        sending = new FutureTask<>(() -> lane.send(session.connection(), full, count));
        Thread sender = new Thread(sending, "braid-mysql-writer");
        sender.setDaemon(true);
        sender.start();
        chunk = spare;
        chunk.truncate(0);
        spare = full;
        rows = 0;
    }

    private void await() throws SQLException {
        if (sending == null) {
            return;
        }
        try {
            written += sending.get();
            sending = null;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SQLException("The write was interrupted", "70100", e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof SQLException failure ? failure : new SQLException(e.getCause());
        }
    }
}
