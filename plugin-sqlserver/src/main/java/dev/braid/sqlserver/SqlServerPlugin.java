package dev.braid.sqlserver;

import dev.braid.spi.CatalogContext;
import dev.braid.spi.Connections;
import dev.braid.spi.Dialect;
import dev.braid.spi.Plugin;
import dev.braid.spi.PluginInfo;
import java.sql.Connection;
import java.sql.SQLException;

/** Microsoft SQL Server 2012 and later, and Azure SQL Database. */
public final class SqlServerPlugin implements Plugin {
    @Override
    public PluginInfo info() {
        return PluginInfo.of("sqlserver", SPI_VERSION)
                .serving("jdbc:sqlserver:", "com.microsoft.sqlserver.jdbc.SQLServerDriver");
    }

    @Override
    public Connections connections(CatalogContext catalog) {
        return new SqlServerConnections();
    }

    @Override
    public Dialect open(CatalogContext catalog, Connection connection) throws SQLException {
        return Dialect.standard(catalog, connection)
                .with(new SqlServerMetadata())
                .with(SqlServerTypes.TABLE)
                .with(new SqlServerSyntax())
                .with(SqlServerPushdown.WHITELIST)
                .with(new SqlServerReads())
                .with(new SqlServerWrites());
    }
}
