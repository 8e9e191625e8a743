package dev.braid.clickhouse;

import dev.braid.spi.CatalogContext;
import dev.braid.spi.Connections;
import dev.braid.spi.Dialect;
import dev.braid.spi.Plugin;
import dev.braid.spi.PluginInfo;
import java.sql.Connection;
import java.sql.SQLException;

/** ClickHouse, over HTTP. A catalog is a server, and its databases are the server's. */
public final class ClickHousePlugin implements Plugin {
    private static final String DRIVER = "com.clickhouse.jdbc.ClickHouseDriver";

    @Override
    public PluginInfo info() {
        return PluginInfo.of("clickhouse", SPI_VERSION)
                .serving("jdbc:clickhouse:", DRIVER)
                .serving("jdbc:ch:", DRIVER);
    }

    @Override
    public Connections connections(CatalogContext catalog) {
        return new ClickHouseConnections();
    }

    @Override
    public Dialect open(CatalogContext catalog, Connection connection) throws SQLException {
        Server server = Server.of(connection);
        return new Dialect(
                new ClickHouseMetadata(server),
                ClickHouseTypes.of(server),
                new ClickHouseSyntax(server),
                ClickHousePushdown.of(server),
                new ClickHouseReads(server),
                new ClickHouseWrites(server));
    }
}
