package dev.braid.catalog;

import dev.braid.spi.data.BraidException;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Gives HikariCP its connections. Hikari would hide a failure until its wait is over, and retry for ever, which can lock
 * an account. So a failure is kept here for those who wait, and the next attempt is made only when one of them asks.
 */
final class ConnectionFeed implements DataSource, AutoCloseable {
    private final Connector connector;
    private @Nullable Connection first;
    private @Nullable Thread dialling;
    private boolean paused;
    private boolean closed;
    private long attemptStarted;
    private @Nullable Failure lastFailure;

    private record Failure(long started, BraidException cause) {}

    ConnectionFeed(Connector connector, Connection first) {
        this.connector = connector;
        this.first = first;
    }

    /**
     * Throws the failure of an attempt that began after a {@link System#nanoTime}, since an earlier one says nothing
     * about now. Otherwise allows another. This is one step, or an attempt that failed in between would be repeated.
     */
    synchronized void demand(long sinceNanos) {
        if (lastFailure != null && lastFailure.started() - sinceNanos >= 0) {
            throw lastFailure.cause();
        }
        paused = false;
        notifyAll();
    }

    @Override
    public Connection getConnection() throws SQLException {
        return Discreet.wrap(next(), connector.failures().secrets(), connector::isValid);
    }

    private Connection next() throws SQLException {
        while (true) {
            Connection ready = awaitTurn();
            if (ready != null) {
                return ready;
            }
            BraidException failure = null;
            try {
                return connector.connecting(() -> connector.connect(connector.url()));
            } catch (BraidException e) {
                failure = e;
            } finally {
                endTurn(failure);
            }
        }
    }

    @Override
    public void close() {
        Connection unused;
        synchronized (this) {
            closed = true;
            unused = first;
            first = null;
            if (dialling != null) {
                dialling.interrupt();
            }
            notifyAll();
        }
        if (unused != null) {
            Errands.end(unused);
        }
    }

    private synchronized @Nullable Connection awaitTurn() throws SQLException {
        try {
            while (paused && !closed) {
                wait();
            }
        } catch (InterruptedException e) {
            throw new SQLException(Errands.interrupted());
        }
        if (closed) {
            throw new SQLException("The catalog is closed");
        }
        attemptStarted = System.nanoTime();
        Connection ready = first;
        first = null;
        dialling = ready == null ? Thread.currentThread() : null;
        return ready;
    }

    private synchronized void endTurn(@Nullable BraidException failure) {
        dialling = null;
        if (failure != null) {
            paused = true;
            lastFailure = new Failure(attemptStarted, failure);
        }
    }

    @Override
    public Connection getConnection(String user, String password) throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return null;
    }

    @Override
    public void setLogWriter(PrintWriter writer) {}

    /** Hikari reads this as the seconds to wait for its own thread at shutdown. */
    @Override
    public int getLoginTimeout() {
        return 1;
    }

    @Override
    public void setLoginTimeout(int seconds) {}

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return false;
    }
}
