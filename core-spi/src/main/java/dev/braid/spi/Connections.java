package dev.braid.spi;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** How a catalog's connections are made, and how its driver is put away. */
public interface Connections {
    /** Leaves everything to the driver. */
    Connections STANDARD = new Connections() {};

    /** The URL to hand to the driver: the place to force a property that right answers depend on. */
    default String url(String catalogUrl) {
        return catalogUrl;
    }

    /** Driver properties to set, unless the URL sets them. */
    default Map<String, String> defaults() {
        return Map.of();
    }

    /** Driver properties that let a server read local files or load classes. A URL that sets one is refused. */
    default Set<String> unsafeProperties() {
        return Set.of();
    }

    /** Prepares a new connection, which is in auto-commit mode. Instants must read and compare as UTC after this. */
    default void setUp(Connection connection) throws SQLException {}

    /**
     * Ends a connection that another thread may be using or closing. Override it if the server goes on working for a
     * client that has gone.
     */
    default void abort(Connection connection) throws SQLException {
        connection.abort(Runnable::run);
    }

    /** What the user can do about a failure, as a sentence that is added to the error. */
    default Optional<String> remedy(SQLException failure) {
        return Optional.empty();
    }

    /** Stops the driver's own threads. Called when the last catalog in its class loader has closed. */
    default void unloadDriver() {}
}
