package dev.braid.mysql;

import dev.braid.spi.RowStream;
import dev.braid.spi.Rows;
import dev.braid.spi.data.Batch;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result that ends by stopping its session if it is unfinished, and fails if the server gave up on a value. */
final class SessionStream implements RowStream {
    private static final int PACKET_OVERFLOWED = 1301;

    private final MySqlSessions.Session session;
    private final RowStream rows;
    private final boolean lengthensText;
    private volatile boolean running;
    private volatile boolean stopped;

    SessionStream(MySqlSessions.Session session, RowStream rows, boolean lengthensText) {
        this.session = session;
        this.rows = rows;
        this.lengthensText = lengthensText;
    }

    @Override
    public boolean fill(Batch batch) throws SQLException {
        running = true;
        try {
            if (stopped) {
                throw cancelled(null);
            }
            running = rows.fill(batch);
            if (!running && lengthensText) {
                refuseOverlongText();
            }
            return running;
        } catch (SQLException e) {
            // An error from the server ends the result. After any other, such as a timeout, it is still at work.
            running = String.valueOf(e.getSQLState()).startsWith("08");
            throw e;
        } catch (RuntimeException e) {
            if (stopped) {
                throw cancelled(e); // The driver trips over its own aborted connection.
            }
            throw e;
        }
    }

    @Override
    public @Nullable String describe(int column) throws SQLException {
        return rows.describe(column);
    }

    @Override
    public boolean flows() {
        return true;
    }

    @Override
    public void cancel() throws SQLException {
        stopped = true;
        if (running) {
            session.stop();
        }
    }

    @Override
    public void close() throws SQLException {
        if (running && !stopped) {
            cancel();
        } else if (!running && !session.connection().isClosed()) {
            rows.close();
        }
    }

    // Text that grows past max_allowed_packet becomes NULL, with only a warning.
    private void refuseOverlongText() throws SQLException {
        List<String> warnings = Rows.query(
                session.connection(),
                "SHOW WARNINGS",
                row -> row.getInt("Code") == PACKET_OVERFLOWED ? row.getString("Message") : null);
        if (!warnings.isEmpty()) {
            throw new SQLException(
                    warnings.get(0) + ". Raise that server variable, or SET enable_pushdown = false",
                    "22001",
                    PACKET_OVERFLOWED);
        }
    }

    private static SQLException cancelled(@Nullable Throwable cause) {
        return new SQLException("The query was cancelled", "70100", cause);
    }
}
