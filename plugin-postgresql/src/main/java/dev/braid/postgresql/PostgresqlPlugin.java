package dev.braid.postgresql;

import dev.braid.spi.CatalogContext;
import dev.braid.spi.Connections;
import dev.braid.spi.Dialect;
import dev.braid.spi.Plugin;
import dev.braid.spi.PluginInfo;
import java.sql.Connection;
import java.sql.SQLException;

/** PostgreSQL. A catalog is one of the server's databases, and its databases are that one's schemas. */
public final class PostgresqlPlugin implements Plugin {
    @Override
    public PluginInfo info() {
        return PluginInfo.of("postgresql", SPI_VERSION).serving("jdbc:postgresql:", "org.postgresql.Driver");
    }

    @Override
    public Connections connections(CatalogContext catalog) {
        return new PostgresqlConnections();
    }

    @Override
    public Dialect open(CatalogContext catalog, Connection connection) throws SQLException {
        Server server = Server.of(connection);
        PostgresqlMetadata metadata = new PostgresqlMetadata();
        PostgresqlSyntax syntax = new PostgresqlSyntax(server);
        return new Dialect(
                metadata,
                PostgresqlTypes.of(catalog, server),
                syntax,
                PostgresqlPushdown.of(server),
                new PostgresqlReads(server, syntax),
                new PostgresqlWrites(metadata));
    }
}
