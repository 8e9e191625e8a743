package dev.braid.oceanbase;

import dev.braid.mysql.MySqlConnections;
import dev.braid.oracle.OracleConnections;
import dev.braid.spi.CatalogContext;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** OceanBase's driver takes most of Connector/J's properties. The session is set up by the tenant's mode. */
final class OceanBaseConnections extends MySqlConnections {
    OceanBaseConnections(CatalogContext catalog) {
        super(catalog);
    }

    // Here 0, and not -1, means all rows.
    @Override
    public String url(String catalogUrl) {
        return super.url(catalogUrl).replace("maxRows=-1", "maxRows=0");
    }

    @Override
    public Map<String, String> defaults() {
        Map<String, String> defaults = new HashMap<>(super.defaults());
        defaults.put("maxRows", "0");
        // This driver cannot try TLS and go on without it, so the URL alone decides.
        defaults.keySet().removeAll(List.of("useSSL", "requireSSL", "verifyServerCertificate"));
        return defaults;
    }

    @Override
    protected void setUpSession(Connection connection) throws SQLException {
        if (OceanBasePlugin.isOracleMode(connection)) {
            new OracleConnections().setUp(connection);
        } else {
            super.setUpSession(connection);
        }
    }
}
