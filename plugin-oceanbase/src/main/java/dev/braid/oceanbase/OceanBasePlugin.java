package dev.braid.oceanbase;

import dev.braid.mysql.MySqlPlugin;
import dev.braid.oracle.OraclePlugin;
import dev.braid.spi.CatalogContext;
import dev.braid.spi.Connections;
import dev.braid.spi.Dialect;
import dev.braid.spi.Plugin;
import dev.braid.spi.PluginInfo;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;

/** OceanBase 4, with the dialect of the tenant's mode: MySQL's or Oracle's. */
public final class OceanBasePlugin implements Plugin {
    /** Of MySQL's whitelist, the operators and aggregates. Its functions are known to be exact only on MySQL itself. */
    private static final Set<String> SHARED_WITH_MYSQL =
            Set.of("cast", "add", "subtract", "multiply", "negate", "like", "count", "sum", "min", "max");

    @Override
    public PluginInfo info() {
        return PluginInfo.of("oceanbase", SPI_VERSION).serving("jdbc:oceanbase:", "com.oceanbase.jdbc.Driver");
    }

    @Override
    public Connections connections(CatalogContext catalog) {
        return new OceanBaseConnections(catalog);
    }

    @Override
    public Dialect open(CatalogContext catalog, Connection connection) throws SQLException {
        if (isOracleMode(connection)) {
            return new OraclePlugin().open(catalog, connection);
        }
        Dialect mysql = new MySqlPlugin().open(catalog, connection);
        return mysql.with(mysql.pushdown().toBuilder()
                .without(name -> !SHARED_WITH_MYSQL.contains(name))
                .build());
    }

    // The driver learns the mode as it logs in.
    static boolean isOracleMode(Connection connection) throws SQLException {
        return connection.getMetaData().getIdentifierQuoteString().equals("\"");
    }
}
