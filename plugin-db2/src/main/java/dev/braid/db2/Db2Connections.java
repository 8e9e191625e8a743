package dev.braid.db2;

import dev.braid.spi.Connections;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The driver's properties. */
final class Db2Connections implements Connections {
    private static final int RESULT_CLOSED = -4470;

    @Override
    public Map<String, String> defaults() {
        // Without the first two, the driver closes a result behind its reader and reports error -4470.
        return Map.of(
                "allowNextOnExhaustedResultSet", "1",
                "resultSetHoldability", "1",
                "loginTimeout", "10",
                "keepAliveTimeOut", "60",
                "retrieveMessagesFromServerOnGetMessage", "true");
    }

    @Override
    public Set<String> unsafeProperties() {
        return Set.of("clientRerouteServerListJNDIName", "pluginClassName", "traceFile", "traceDirectory");
    }

    @Override
    public Optional<String> remedy(SQLException failure) {
        return failure.getErrorCode() == RESULT_CLOSED
                ? Optional.of(
                        "Remove allowNextOnExhaustedResultSet and resultSetHoldability from jdbc_url, so that Braid sets them")
                : Optional.empty();
    }
}
