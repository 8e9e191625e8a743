package dev.braid.sqlserver;

import dev.braid.spi.Connections;
import dev.braid.spi.Rows;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The driver's properties, and a session in which a value that does not fit is an error. */
final class SqlServerConnections implements Connections {
    @Override
    public Map<String, String> defaults() {
        return Map.of(
                "loginTimeout",
                "10",
                "connectRetryCount",
                "0",
                "sendTimeAsDatetime",
                "false",
                "applicationName",
                "Braid");
    }

    @Override
    public Set<String> unsafeProperties() {
        // The last two would let a batch skip constraints, or lose characters.
        return Set.of(
                "socketFactoryClass",
                "trustManagerClass",
                "accessTokenCallbackClass",
                "useBulkCopyForBatchInsert",
                "sendStringParametersAsUnicode");
    }

    @Override
    public void setUp(Connection connection) throws SQLException {
        for (String setting :
                List.of("ANSI_WARNINGS ON", "ANSI_NULLS ON", "ARITHABORT ON", "NOCOUNT OFF", "DATEFORMAT ymd")) {
            Rows.execute(connection, "SET " + setting);
        }
    }

    @Override
    public Optional<String> remedy(SQLException failure) {
        return String.valueOf(failure.getMessage()).contains("PKIX")
                ? Optional.of(
                        "Give the driver the server's certificate with trustStore or, on a network that you trust, add ;encrypt=false to jdbc_url")
                : Optional.empty();
    }
}
