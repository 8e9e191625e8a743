package dev.braid.postgresql;

import dev.braid.spi.Connections;
import dev.braid.spi.Rows;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.QueryExecutor;

/** The driver's settings, and the session's. */
final class PostgresqlConnections implements Connections {
    // Results come as the server's text, so a value reads the same once the driver has prepared its statement.
    // The extended protocol takes one statement at a time, so no COMMIT can hide in a read-only query.
    private static final String FORCED = "binaryTransfer=false&binaryTransferEnable=&preferQueryMode=extended";

    private static final Map<String, String> REMEDIES = Map.of(
            "parameter \"TimeZone\"",
            "The driver sends the JVM's time zone, which this server does not know: start Java with -Duser.timezone=UTC.",
            "no encryption",
            "The server may take only TLS connections: add sslmode=verify-full to jdbc_url.",
            "SSL root certificate",
            "Add sslrootcert to jdbc_url, with the path of the certificate that signed the server's.",
            "prepared statement \"S_",
            "If a transaction pooler is in front of the server, add prepareThreshold=0 to jdbc_url.");

    /** Ends a connection, and whatever the server is doing for it. Any thread may call this. */
    static void terminate(Connection connection) throws SQLException {
        // In this order, a statement that is just starting is either never sent or is cancelled.
        QueryExecutor protocol = ((BaseConnection) connection).getQueryExecutor();
        connection.abort(Runnable::run);
        protocol.sendQueryCancel();
    }

    @Override
    public String url(String catalogUrl) {
        return catalogUrl + (catalogUrl.contains("?") ? "&" : "?") + FORCED;
    }

    @Override
    public Map<String, String> defaults() {
        return Map.of(
                "ApplicationName", "Braid",
                "assumeMinServerVersion", "10",
                "connectTimeout", "10",
                "loginTimeout", "30",
                "tcpKeepAlive", "true");
    }

    @Override
    public Set<String> unsafeProperties() {
        return Set.of(
                "authenticationPluginClassName",
                "loggerFile",
                "socketFactory",
                "socketFactoryArg",
                "sslfactory",
                "sslfactoryarg",
                "sslhostnameverifier",
                "sslpasswordcallback",
                "xmlFactoryFactory");
    }

    @Override
    public void setUp(Connection connection) throws SQLException {
        Rows.execute(connection, "SET TimeZone = 'UTC'; SET extra_float_digits = 3; SET IntervalStyle = postgres");
    }

    @Override
    public void abort(Connection connection) throws SQLException {
        terminate(connection);
    }

    @Override
    public Optional<String> remedy(SQLException failure) {
        String message = String.valueOf(failure.getMessage());
        return REMEDIES.entrySet().stream()
                .filter(remedy -> message.contains(remedy.getKey()))
                .map(Map.Entry::getValue)
                .findFirst();
    }
}
