package dev.braid.doris;

import dev.braid.doris.load.LoadOptions;
import dev.braid.doris.load.StreamLoads;
import dev.braid.spi.CatalogContext;
import dev.braid.spi.RowSink;
import dev.braid.spi.Rows;
import dev.braid.spi.TableName;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.WriteRequest.Mode;
import dev.braid.spi.Writes;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes by Stream Load where there are {@code fe_hosts}, and else over JDBC through a staging table. */
final class DorisWrites implements Writes {
    private final CatalogContext catalog;

    DorisWrites(CatalogContext catalog) {
        this.catalog = catalog;
    }

    @Override
    public Atomicity atomicity(Connection connection, WriteRequest request) {
        return options(request.options()).usesStreamLoad() ? Atomicity.SINK : Atomicity.STAGING;
    }

    @Override
    public Mode writerMode(Mode usual, Map<String, String> overrides) {
        LoadOptions options = options(overrides);
        return options.usesStreamLoad() ? options.writerMode() : usual;
    }

    @Override
    public RowSink open(Connection connection, WriteRequest request) throws SQLException {
        LoadOptions options = options(request.options());
        return options.usesStreamLoad()
                ? StreamLoads.open(catalog, connection, request, options)
                : Writes.super.open(connection, request);
    }

    /** A table without a key, which any first column suits. */
    @Override
    public String createTable(String table, List<String> columns) {
        return Writes.super.createTable(table, columns)
                + " DISTRIBUTED BY RANDOM BUCKETS AUTO PROPERTIES ('enable_duplicate_without_keys_by_default' = 'true')";
    }

    @Override
    public void createStaging(Connection connection, WriteRequest request, TableName staging) throws SQLException {
        Rows.execute(connection, "CREATE TABLE " + request.syntax().table(staging) + " LIKE " + request.tableSql());
    }

    /** Each of Doris's statements is atomic. */
    @Override
    public void publish(Connection connection, WriteRequest request, TableName staging) throws SQLException {
        String insert = request.mode() == Mode.OVERWRITE ? "INSERT OVERWRITE TABLE " : "INSERT INTO ";
        String select =
                "SELECT " + request.columnsSql() + " FROM " + request.syntax().table(staging);
        Rows.execute(connection, insert + request.tableSql() + " (" + request.columnsSql() + ") " + select);
    }

    private LoadOptions options(Map<String, String> overrides) {
        Map<String, String> all = new HashMap<>(catalog.urlProperties());
        all.keySet().retainAll(List.of("user", "password"));
        all.putAll(catalog.properties());
        all.putAll(overrides);
        return new LoadOptions(all);
    }
}
