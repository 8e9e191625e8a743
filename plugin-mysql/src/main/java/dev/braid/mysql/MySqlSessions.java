package dev.braid.mysql;

import dev.braid.spi.CatalogContext;
import dev.braid.spi.Rows;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.regex.Pattern;

/**
 * Stops a connection's work. The drivers' own cancel does nothing once rows flow, and their close reads all that is
 * left, so this drops the connection and has the server kill the statement.
 */
public final class MySqlSessions {
    private static final int UNKNOWN_THREAD = 1094;
    private static final Pattern SEVERAL_HOSTS = Pattern.compile("^[^/]*\\+srv|^[^/]*//[^/?]*,");
    private static final Map<Connection, Long> IDS = Collections.synchronizedMap(new WeakHashMap<>());

    private final CatalogContext catalog;
    private final boolean oneHost;

    /** The sessions of a catalog, whose driver is given this URL. */
    public MySqlSessions(CatalogContext catalog, String driverUrl) {
        this.catalog = catalog;
        this.oneHost = !SEVERAL_HOSTS.matcher(driverUrl).find();
    }

    /** A connection that any thread can stop. */
    final class Session {
        private final Connection connection;
        private final long id;

        private Session(Connection connection, long id) {
            this.connection = connection;
            this.id = id;
        }

        Connection connection() {
            return connection;
        }

        void stop() throws SQLException {
            connection.abort(Runnable::run);
            if (!oneHost) {
                return; // A new connection may reach another server, where the id is a stranger's.
            }
            try (Connection other = catalog.connect(catalog.url())) {
                Rows.execute(other, "KILL QUERY " + id);
            } catch (SQLException e) {
                if (e.getErrorCode() != UNKNOWN_THREAD) {
                    throw e;
                }
            }
        }
    }

    /** Stops a connection that may be busy. If its id was never asked for, it can only be dropped. */
    void stop(Connection connection) throws SQLException {
        Long id = IDS.get(connection);
        if (id == null) {
            connection.abort(Runnable::run);
        } else {
            new Session(connection, id).stop();
        }
    }

    /** The session of an idle connection. Its id is asked for once. */
    Session of(Connection connection) throws SQLException {
        Long id = IDS.get(connection);
        if (id == null) {
            id = Rows.query(connection, "SELECT CONNECTION_ID()", row -> row.getLong(1))
                    .get(0);
            IDS.put(connection, id);
        }
        return new Session(connection, id);
    }
}
