package dev.braid.clickhouse;

import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The requests of one read or write, one after the other. Any thread can stop them. */
final class Exchange {
    private final Connection connection;
    private final Transport transport;
    private @Nullable String running;
    private boolean stopped;

    Exchange(Connection connection) throws SQLException {
        this.connection = connection;
        this.transport = Transport.under(connection);
    }

    /** Starts a query, which counts as running until {@link #ended()}. */
    InputStream query(String sql, Map<String, String> settings) throws SQLException {
        String id = begin();
        try {
            return transport.query(sql, id, settings);
        } catch (SQLException e) {
            ended();
            throw e;
        }
    }

    /** Runs a statement that gives no rows, with the settings for its id. */
    void execute(String sql, Function<String, Map<String, String>> settings) throws SQLException {
        String id = begin();
        try {
            drain(transport.change(sql, id, settings.apply(id)));
        } finally {
            ended();
        }
    }

    void insert(String target, List<byte[]> body, Server server) throws SQLException {
        String id = begin();
        try {
            transport.insert(target, body, id, server.forInsert(id));
        } finally {
            ended();
        }
    }

    synchronized void ended() {
        running = null;
    }

    /** Kills the running request, since the server would go on with it after its socket has closed. */
    synchronized void stop() throws SQLException {
        stopped = true;
        if (running == null) {
            return;
        }
        String kill = "KILL QUERY WHERE query_id = '" + running + "' ASYNC";
        running = null;
        try {
            drain(transport.query(kill, UUID.randomUUID().toString(), Map.of()));
        } finally {
            connection.close();
        }
    }

    private synchronized String begin() throws SQLException {
        if (stopped) {
            throw new SQLException("The statement was cancelled", "57014");
        }
        running = UUID.randomUUID().toString();
        return running;
    }

    private static void drain(InputStream response) throws SQLException {
        try (response) {
            Response rest = new Response(response);
            while (rest.hasMore()) {
                rest.take(1);
            }
        } catch (IOException e) {
            throw Failures.of(e);
        }
    }
}
