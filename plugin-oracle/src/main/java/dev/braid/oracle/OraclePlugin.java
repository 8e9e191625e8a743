package dev.braid.oracle;

import dev.braid.spi.CatalogContext;
import dev.braid.spi.Connections;
import dev.braid.spi.Dialect;
import dev.braid.spi.Plugin;
import dev.braid.spi.PluginInfo;
import java.sql.Connection;
import java.sql.SQLException;

/** Oracle Database 11g and later. */
public final class OraclePlugin implements Plugin {
    @Override
    public PluginInfo info() {
        return PluginInfo.of("oracle", SPI_VERSION)
                .serving("jdbc:oracle:", "oracle.jdbc.OracleDriver", "oracle.jdbc.driver.OracleDriver");
    }

    @Override
    public Connections connections(CatalogContext catalog) {
        return new OracleConnections();
    }

    @Override
    public Dialect open(CatalogContext catalog, Connection connection) throws SQLException {
        OracleServer server = OracleServer.of(connection);
        return Dialect.standard(catalog, connection)
                .with(new OracleMetadata(server))
                .with(OracleTypes.of(catalog, server))
                .with(new OracleSyntax(server))
                .with(OraclePushdown.of(server));
    }
}
