package dev.braid.doris;

import dev.braid.doris.load.LoadOptions;
import dev.braid.mysql.MySqlConnections;
import dev.braid.spi.CatalogContext;
import dev.braid.spi.Rows;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** Connector/J as for MySQL, to the first of the {@code mysql_hosts} that answers. */
final class DorisConnections extends MySqlConnections {
    private final String catalogUrl;
    private final LoadOptions options;

    DorisConnections(CatalogContext catalog) {
        super(catalog);
        this.catalogUrl = catalog.url();
        this.options = new LoadOptions(catalog.properties());
    }

    @Override
    public String url(String url) {
        return super.url(url.equals(catalogUrl) ? options.jdbcUrl(url) : url);
    }

    @Override
    public Map<String, String> defaults() {
        Map<String, String> defaults = new HashMap<>(super.defaults());
        // Every FE takes writes, and the pool, not the driver, decides when to try again.
        defaults.put("failOverReadOnly", "false");
        defaults.put("retriesAllDown", "1");
        return defaults;
    }

    @Override
    protected void setUpSession(Connection connection) throws SQLException {
        Rows.execute(
                connection,
                "SET time_zone = '+00:00', sql_select_limit = 9223372036854775807, default_order_by_limit = -1,"
                        + " enable_insert_strict = true, return_object_data_as_binary = true");
    }
}
