package dev.braid.mysql;

import dev.braid.spi.ReadRequest;
import dev.braid.spi.Reads;
import dev.braid.spi.RowStream;
import dev.braid.spi.Split;
import dev.braid.spi.TableName;
import dev.braid.spi.data.Batch;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Streams every result but those of lookups by key. */
public class MySqlReads implements Reads {
    private final MySqlSessions sessions;
    private final boolean splitsByKey;

    public MySqlReads(MySqlSessions sessions, boolean splitsByKey) {
        this.sessions = sessions;
        this.splitsByKey = splitsByKey;
    }

    @Override
    public RowStream open(Connection connection, ReadRequest request) throws SQLException {
        if (!request.parameters().isEmpty()) {
            return Reads.super.open(connection, request);
        }
        boolean raw = !request.small()
                && Drivers.isModernConnectorJ(connection)
                && request.columns().stream()
                        .allMatch(column -> column.mapping().reader() instanceof WireReader);
        RowStream rows = raw ? new PacketStream(this, connection, request) : Reads.super.open(connection, request);
        return new Stoppable(sessions.of(connection), rows);
    }

    @Override
    public void stream(Connection connection, Statement statement) throws SQLException {
        statement.setFetchSize(Integer.MIN_VALUE);
    }

    @Override
    public boolean streamsForFree() {
        return true;
    }

    @Override
    public List<Split> split(Connection connection, TableName table, int parts) throws SQLException {
        return splitsByKey ? KeyRanges.of(connection, table, parts) : List.of();
    }

    /** Ends an unfinished result by stopping its session. */
    private static final class Stoppable implements RowStream {
        private final MySqlSessions.Session session;
        private final RowStream rows;
        private volatile boolean running;
        private volatile boolean stopped;

        Stoppable(MySqlSessions.Session session, RowStream rows) {
            this.session = session;
            this.rows = rows;
        }

        @Override
        public boolean fill(Batch batch) throws SQLException {
            running = true;
            try {
                if (stopped) {
                    throw cancelled(null);
                }
                running = rows.fill(batch);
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

        private static SQLException cancelled(@Nullable Throwable cause) {
            return new SQLException("The query was cancelled", "70100", cause);
        }
    }
}
