package dev.braid.execution;

import dev.braid.spi.data.Batch;
import dev.braid.spi.data.ColumnVector;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBPreparedStatement;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One query in DuckDB, which runs as its rows are read. */
final class DuckQuery implements Batches {
    private static final long INTERRUPT_MILLIS = 20;

    private final DuckDatabase database;
    private final DuckSql sql;
    private final Scope scope;
    private final DuckDBConnection connection;
    private final Scope.Hook hook;

    // Held while DuckDB's memory is in use, since freeing it then would crash the JVM.
    private final ReentrantLock lock = new ReentrantLock();
    private @Nullable DuckDBChunkedResult result;
    private int nextRow;
    private boolean released;

    DuckQuery(DuckDatabase database, DuckSql sql, Scope scope) {
        this.database = database;
        this.sql = sql;

        this.scope = scope;
        try {
            this.connection = database.take();
        } catch (SQLException e) {
            throw DuckErrors.translate(e);
        }
        this.hook = scope.onStop(() -> {
            var unused = scope.start(this::stop);
        });
    }

    @Override
    public @Nullable Batch next() {
        lock.lock();
        try {
            scope.check();
            if (result == null) {
                DuckDBPreparedStatement statement = sql.prepare(connection);
                statement.closeOnCompletion();
                result = statement.query();
            }
            if (nextRow > 0 || result.nextChunk()) {
                return batch(result.chunk());
            }
            DuckDriver.checkError(result);
            result.close();
            hook.close();
            release(true);
            return null;
        } catch (SQLException e) {
            throw scope.fail(DuckErrors.translate(e));
        } finally {
            lock.unlock();
        }
    }

    private Batch batch(DuckDBDataChunkReader chunk) throws SQLException {
        int end = DuckVectors.batchEnd(chunk, nextRow);
        ColumnVector[] vectors = new ColumnVector[sql.types().size()];
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] = DuckVectors.read(chunk.vector(i), sql.types().get(i), nextRow, end);
        }
        nextRow = end < chunk.rowCount() ? end : 0;
        return new Batch(vectors);
    }

    // More than once, since DuckDB forgets an interrupt that comes before its query starts.
    private boolean stop() {
        try {
            while (!lock.tryLock(INTERRUPT_MILLIS, TimeUnit.MILLISECONDS)) {
                interrupt();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
        try {
            return release(false);
        } finally {
            lock.unlock();
        }
    }

    private synchronized void interrupt() {
        try {
            if (!released) {
                DuckDriver.interrupt(connection);
            }
        } catch (SQLException e) {
            LoggerFactory.getLogger(DuckQuery.class).warn("Cannot interrupt DuckDB", e);
        }
    }

    private synchronized boolean release(boolean clean) {
        if (!released) {
            released = true;
            database.giveBack(connection, clean);
        }
        return true;
    }
}
