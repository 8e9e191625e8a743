package dev.braid.jdbc;

import dev.braid.Result;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** The half of a result set that moves: its place in a stream of batches. */
abstract class Cursor extends AbstractResultSet {
    private final @Nullable Result result;
    private final @Nullable BraidStatement statement;
    private long rowsAllowed;
    private @Nullable Batch ahead;
    private boolean exhausted;
    private long rowsBefore;
    private int rowCount;
    private volatile boolean closed;

    /** The batch of the current row; null before the first row, after the last, and once closed. */
    @Nullable
    Batch batch;

    int row = -1;

    /** Streams a statement's result, or at most so many rows of it if that is not 0. */
    Cursor(Result result, long maxRows, BraidStatement statement) {
        this.result = result;
        this.statement = statement;
        this.rowsAllowed = maxRows == 0 ? Long.MAX_VALUE : maxRows;
    }

    Cursor(Batch rows) {
        this.result = null;
        this.statement = null;
        this.rowsAllowed = Long.MAX_VALUE;
        this.ahead = rows.rowCount() == 0 ? null : rows;
    }

    /** The batch after the current one, which this waits for. */
    final @Nullable Batch peek() {
        if (ahead == null && result != null && !exhausted) {
            ahead = rowsAllowed > 0 ? result.nextBatch() : null;
            exhausted = ahead == null;
            if (exhausted) {
                result.close();
            }
        }
        return ahead;
    }

    @Override
    public final boolean next() throws SQLException {
        checkOpen();
        if (row + 1 < rowCount) {
            row++;
            return true;
        }
        return nextBatch();
    }

    private boolean nextBatch() throws SQLException {
        batch = null;
        rowsBefore += rowCount;
        rowCount = 0;
        try {
            batch = peek();
        } catch (BraidException e) {
            throw Failures.translate(e);
        }
        ahead = null;
        row = 0;
        rowCount = batch == null ? 0 : (int) Math.min(batch.rowCount(), rowsAllowed);
        rowsAllowed -= rowCount;
        return batch != null;
    }

    @Override
    public final int getRow() throws SQLException {
        checkOpen();
        return batch == null ? 0 : AbstractStatement.narrow(rowsBefore + row + 1);
    }

    @Override
    public final boolean isBeforeFirst() throws SQLException {
        checkOpen();
        return row < 0 && ahead != null;
    }

    @Override
    public final boolean isFirst() throws SQLException {
        return getRow() == 1;
    }

    @Override
    public final boolean isLast() throws SQLException {
        return getRow() > 0 && row + 1 == rowCount && Failures.translating(() -> peek() == null);
    }

    @Override
    public final boolean isAfterLast() throws SQLException {
        return getRow() == 0 && rowsBefore > 0;
    }

    @Override
    public final @Nullable Statement getStatement() {
        return statement;
    }

    @Override
    public final boolean isClosed() {
        return closed || (statement != null && statement.isClosed());
    }

    @Override
    public final void close() throws SQLException {
        if (closed) {
            return;
        }
        closed = true;
        batch = null;
        ahead = null;
        rowCount = 0;
        if (result != null && statement != null) {
            statement.completed(this);
            Failures.run(result::close);
        }
    }

    final void checkOpen() throws SQLException {
        if (isClosed()) {
            throw Failures.closed("result set");
        }
    }
}
