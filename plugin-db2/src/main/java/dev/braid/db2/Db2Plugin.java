package dev.braid.db2;

import dev.braid.spi.CatalogContext;
import dev.braid.spi.Connections;
import dev.braid.spi.Dialect;
import dev.braid.spi.Plugin;
import dev.braid.spi.PluginInfo;
import java.sql.Connection;
import java.sql.SQLException;

/** IBM Db2 11.1 and later, for Linux, UNIX and Windows. */
public final class Db2Plugin implements Plugin {
    @Override
    public PluginInfo info() {
        return PluginInfo.of("db2", SPI_VERSION).serving("jdbc:db2:", "com.ibm.db2.jcc.DB2Driver");
    }

    @Override
    public Connections connections(CatalogContext catalog) {
        return new Db2Connections();
    }

    @Override
    public Dialect open(CatalogContext catalog, Connection connection) throws SQLException {
        return Dialect.standard(catalog, connection)
                .with(new Db2Metadata())
                .with(Db2Types.of(catalog))
                .with(new Db2Syntax())
                .with(Db2Pushdown.WHITELIST);
    }
}
