package dev.braid.hana;

import dev.braid.spi.CatalogContext;
import dev.braid.spi.Connections;
import dev.braid.spi.Dialect;
import dev.braid.spi.Plugin;
import dev.braid.spi.PluginInfo;
import java.sql.Connection;
import java.sql.SQLException;

/** SAP HANA 2.0 and HANA Cloud. */
public final class HanaPlugin implements Plugin {
    @Override
    public PluginInfo info() {
        return PluginInfo.of("hana", SPI_VERSION).serving("jdbc:sap:", "com.sap.db.jdbc.Driver");
    }

    @Override
    public Connections connections(CatalogContext catalog) {
        return new HanaConnections();
    }

    @Override
    public Dialect open(CatalogContext catalog, Connection connection) throws SQLException {
        return Dialect.standard(catalog, connection)
                .with(new HanaMetadata())
                .with(HanaTypes.of(catalog))
                .with(new HanaSyntax())
                .with(HanaPushdown.WHITELIST);
    }
}
