package dev.braid.oracle;

import dev.braid.spi.Connections;
import dev.braid.spi.Rows;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The thin driver's properties, and a session that compares text by its bytes, whatever the JVM's locale. */
public final class OracleConnections implements Connections {
    private static final List<String> SESSION = List.of(
            "TIME_ZONE = '+00:00'",
            "NLS_COMP = BINARY",
            "NLS_SORT = BINARY",
            "NLS_NUMERIC_CHARACTERS = '.,'",
            "NLS_CALENDAR = 'GREGORIAN'");

    @Override
    public Map<String, String> defaults() {
        return Map.of(
                "oracle.net.CONNECT_TIMEOUT", "10000",
                "oracle.net.keepAlive", "true",
                "oracle.jdbc.timezoneAsRegion", "false",
                "oracle.jdbc.fanEnabled", "false",
                "oracle.jdbc.J2EE13Compliant", "false",
                "oracle.jdbc.mapDateToTimestamp", "true");
    }

    @Override
    public Set<String> unsafeProperties() {
        // The last would report a NUMBER with fractions as a whole number.
        return Set.of(
                "oracle.jdbc.config.file", "oracle.net.radiusChallengeResponseHandler", "oracle.jdbc.J2EE13Compliant");
    }

    @Override
    public void setUp(Connection connection) throws SQLException {
        for (String setting : SESSION) {
            Rows.execute(connection, "ALTER SESSION SET " + setting);
        }
    }

    @Override
    public Optional<String> remedy(SQLException failure) {
        return String.valueOf(failure.getMessage()).contains("orai18n")
                ? Optional.of("Put Oracle's orai18n.jar into custom_lib/")
                : Optional.empty();
    }
}
