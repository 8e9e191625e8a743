package dev.braid.trino;

import dev.braid.spi.Connections;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;

/** The settings of both drivers. */
final class TrinoConnections implements Connections {
    @Override
    public Set<String> unsafeProperties() {
        return Set.of("dnsResolver", "dnsResolverContext", "queryInterceptors");
    }

    // Both drivers start in the JVM's zone. They share this method's name, and no interface or property for it.
    @Override
    public void setUp(Connection connection) throws SQLException {
        try {
            connection.getClass().getMethod("setTimeZoneId", String.class).invoke(connection, "UTC");
        } catch (ReflectiveOperationException e) {
            throw new SQLException("The driver cannot set the session's time zone", e);
        }
    }

    @Override
    public Optional<String> remedy(SQLException failure) {
        String message = String.valueOf(failure.getMessage());
        return message.contains("password") && message.contains("SSL")
                ? Optional.of(
                        "The driver sends a password only over TLS: add SSL=true to jdbc_url, or leave the password empty.")
                : Optional.empty();
    }
}
