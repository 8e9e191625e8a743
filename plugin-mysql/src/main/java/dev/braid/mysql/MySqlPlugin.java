package dev.braid.mysql;

import dev.braid.spi.CatalogContext;
import dev.braid.spi.Connections;
import dev.braid.spi.Dialect;
import dev.braid.spi.Plugin;
import dev.braid.spi.PluginInfo;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** MySQL 5.7 to 9, and MariaDB. */
public final class MySqlPlugin implements Plugin {
    @Override
    public PluginInfo info() {
        return PluginInfo.of("mysql", SPI_VERSION)
                .serving("jdbc:mysql:", "com.mysql.cj.jdbc.Driver", "com.mysql.jdbc.Driver")
                .accepting(List.of(KeyRanges.PROPERTY));
    }

    @Override
    public Connections connections(CatalogContext catalog) {
        KeyRanges.areAllowed(catalog);
        return new MySqlConnections(catalog);
    }

    @Override
    public Dialect open(CatalogContext catalog, Connection connection) throws SQLException {
        MySqlServer server = MySqlServer.of(connection);
        MySqlSessions sessions = new MySqlSessions(catalog, catalog.url());
        return new Dialect(
                new MySqlMetadata(),
                MySqlTypes.of(server).build(),
                new MySqlSyntax(server.maxPacket()),
                MySqlPushdown.of(server),
                new MySqlReads(sessions, KeyRanges.areAllowed(catalog)),
                new MySqlWrites(sessions, server));
    }
}
