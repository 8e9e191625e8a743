package dev.braid.plugin;

import dev.braid.spi.CatalogContext;
import dev.braid.spi.Dialect;
import dev.braid.spi.Plugin;
import dev.braid.spi.PluginInfo;
import java.sql.Connection;
import java.sql.SQLException;

/** Takes the URLs that no other plugin claims. */
final class StandardPlugin implements Plugin {
    static final InstalledPlugin INSTALLED = new InstalledPlugin.Supplied(new StandardPlugin());

    @Override
    public PluginInfo info() {
        return PluginInfo.of("standard", SPI_VERSION);
    }

    @Override
    public Dialect open(CatalogContext catalog, Connection connection) throws SQLException {
        return Dialect.standard(catalog, connection);
    }
}
