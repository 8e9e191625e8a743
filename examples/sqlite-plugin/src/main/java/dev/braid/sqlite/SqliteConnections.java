package dev.braid.sqlite;

import dev.braid.spi.Connections;
import dev.braid.spi.Rows;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;
import org.sqlite.Function;

/** How connections to a file are set up. */
final class SqliteConnections implements Connections {
    @Override
    public Map<String, String> defaults() {
        return Map.of("busy_timeout", "30000");
    }

    @Override
    public Set<String> unsafeProperties() {
        return Set.of("enable_load_extension");
    }

    @Override
    public void setUp(Connection connection) throws SQLException {
        // A writer that spills locks the file, and so would wait for a reader of the same statement.
        Rows.execute(connection, "PRAGMA cache_spill = OFF");
        Misfit.register(connection);
    }

    /** The SQL function that fails a query, for {@link SqliteTypes}. */
    private static final class Misfit extends Function {
        static void register(Connection connection) throws SQLException {
            create(connection, "braid_misfit", new Misfit());
        }

        @Override
        protected void xFunc() throws SQLException {
            error("A column holds a " + value_text(0) + " value, against its declared type. Find it with typeof()");
        }
    }
}
