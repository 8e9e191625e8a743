package dev.braid.jdbc;

import dev.braid.Prepared;
import dev.braid.Result;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs one statement at a time, and holds its one result. Any thread may cancel or close it. */
class BraidStatement extends AbstractStatement {
    private static final Object[] NO_PARAMETERS = {};

    final BraidConnection connection;
    private final List<String> batch = new ArrayList<>();
    private volatile @Nullable Prepared running;
    private volatile @Nullable BraidResultSet rows;
    private volatile boolean closed;
    private long updateCount = -1;
    private long maxRows;
    private Duration timeout = Duration.ZERO;
    private boolean closeOnCompletion;

    BraidStatement(BraidConnection connection) {
        this.connection = connection;
    }

    /** Reads the text that one of {@code Statement}'s own methods was given. */
    Prepared prepare(String sql) throws SQLException {
        checkOpen();
        return connection.prepare(sql);
    }

    /** Drops the last result, and makes a statement the one that the timeout and {@link #cancel} apply to. */
    final void begin(Prepared statement) throws SQLException {
        dropResult();
        running = statement;
        statement.timeout(timeout);
        checkOpen();
    }

    final ResultSet query(Prepared statement, @Nullable Object[] parameters) throws SQLException {
        if (!statement.givesRows()) {
            throw Failures.of(ErrorCode.INVALID_STATEMENT, "This statement gives no rows: use executeUpdate");
        }
        begin(statement);
        ZoneId zone = connection.session().zone();
        try {
            BraidResultSet opened = new BraidResultSet(statement.execute(parameters), maxRows, zone, this);
            rows = opened;
            opened.peek(); // So that a query that cannot start fails here, and not in next().
            return opened;
        } catch (BraidException e) {
            dropResult();
            throw Failures.translate(e);
        }
    }

    final long update(Prepared statement, @Nullable Object[] parameters) throws SQLException {
        checkNoRows(statement);
        begin(statement);
        try (Result result = statement.execute(parameters)) {
            updateCount = result.updateCount();
            return updateCount;
        } catch (BraidException e) {
            throw Failures.translate(e);
        }
    }

    final boolean run(Prepared statement, @Nullable Object[] parameters) throws SQLException {
        if (statement.givesRows()) {
            query(statement, parameters);
        } else {
            update(statement, parameters);
        }
        return statement.givesRows();
    }

    static void checkNoRows(Prepared statement) throws SQLException {
        if (statement.givesRows()) {
            throw Failures.of(ErrorCode.INVALID_STATEMENT, "This statement gives rows: use executeQuery or execute");
        }
    }

    /** The failure of a batch, with the counts of the statements that took effect before it. */
    static BatchUpdateException failedBatch(SQLException cause, long[] counts) {
        return new BatchUpdateException(cause.getMessage(), cause.getSQLState(), cause.getErrorCode(), counts, cause);
    }

    @Override
    public ResultSet executeQuery(String sql) throws SQLException {
        return query(prepare(sql), NO_PARAMETERS);
    }

    @Override
    public long executeLargeUpdate(String sql) throws SQLException {
        return update(prepare(sql), NO_PARAMETERS);
    }

    @Override
    public boolean execute(String sql) throws SQLException {
        return run(prepare(sql), NO_PARAMETERS);
    }

    @Override
    public void addBatch(String sql) throws SQLException {
        checkOpen();
        batch.add(sql);
    }

    @Override
    public void clearBatch() {
        batch.clear();
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        checkOpen();
        long[] counts = new long[batch.size()];
        int done = 0;
        try {
            for (; done < counts.length; done++) {
                counts[done] = executeLargeUpdate(batch.get(done));
            }
            return counts;
        } catch (SQLException e) {
            throw failedBatch(e, Arrays.copyOf(counts, done));
        } finally {
            batch.clear();
        }
    }

    @Override
    public @Nullable ResultSet getResultSet() throws SQLException {
        checkOpen();
        return rows;
    }

    @Override
    public long getLargeUpdateCount() throws SQLException {
        checkOpen();
        return updateCount;
    }

    @Override
    public boolean getMoreResults(int current) throws SQLException {
        checkOpen();
        if (current == KEEP_CURRENT_RESULT) {
            throw Failures.unsupported("several open results of one statement");
        }
        dropResult();
        return false;
    }

    @Override
    public long getLargeMaxRows() {
        return maxRows;
    }

    @Override
    public void setLargeMaxRows(long max) throws SQLException {
        maxRows = notNegative(max, "row limit");
    }

    @Override
    public int getQueryTimeout() {
        return (int) timeout.toSeconds();
    }

    @Override
    public void setQueryTimeout(int seconds) throws SQLException {
        timeout = Duration.ofSeconds(notNegative(seconds, "timeout"));
    }

    private static long notNegative(long value, String what) throws SQLException {
        if (value < 0) {
            throw Failures.misuse("The " + what + " is " + value + ": give a positive number, or 0 for none");
        }
        return value;
    }

    @Override
    public void cancel() {
        Prepared statement = running;
        if (statement != null) {
            statement.cancel();
        }
    }

    @Override
    public Connection getConnection() {
        return connection;
    }

    @Override
    public void closeOnCompletion() {
        closeOnCompletion = true;
    }

    @Override
    public boolean isCloseOnCompletion() {
        return closeOnCompletion;
    }

    /** Told by a result set that it was closed. */
    final void completed(Cursor result) {
        if (closeOnCompletion && result == rows) {
            closed = true;
        }
    }

    @Override
    public boolean isClosed() {
        return closed || connection.isClosed();
    }

    @Override
    public void close() throws SQLException {
        closed = true;
        dropResult();
        cancel();
    }

    final void checkOpen() throws SQLException {
        if (isClosed()) {
            throw Failures.closed(closed ? "statement" : "connection");
        }
    }

    private void dropResult() throws SQLException {
        BraidResultSet last = rows;
        rows = null;
        updateCount = -1;
        if (last != null) {
            last.close();
        }
    }
}
