package dev.braid.doris.load;

import dev.braid.spi.CatalogContext;
import dev.braid.spi.RowSink;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.WriteRequest.Mode;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** Puts together the sink of a write. */
public final class StreamLoads {
    private static final int DDL_TIMEOUT_MILLIS = 300_000;

    /** Opens a connection to an FE, which the caller closes. */
    interface Connector {
        Connection connect() throws SQLException;
    }

    private StreamLoads() {}

    public static RowSink open(CatalogContext catalog, Connection connection, WriteRequest request, LoadOptions options)
            throws SQLException {
        options.requireTarget(request.table());
        Mode mode = options.mode(request.mode());
        RowEncoder encoder = new RowEncoder(request.columns(), options);
        List<Partition> partitions = preparePartitions(connection, request, options);
        int[] keyColumns = options.parallelism == 1 ? new int[0] : DorisTable.keyColumns(connection, request);

        // One thread for each load at a time, one for the flush interval, and one that is always free for timeouts.
        ScheduledThreadPoolExecutor threads =
                new ScheduledThreadPoolExecutor(options.parallelism + 2, StreamLoads::thread);
        threads.setRemoveOnCancelPolicy(true);
        LoadClient client = new LoadClient(
                new Http(options, threads), options, request.table().database(), encoder.columnsHeader());
        Delivery delivery = switch (mode) {
            case APPEND -> new BatchUpsert(client, request.table());
            case STREAM -> new StreamingUpsert(client, request.table());
            case OVERWRITE -> new BatchReplace(client, () -> connect(catalog, options), request, partitions);
        };
        return new LoadSink(
                options,
                new Lanes(options.parallelism, keyColumns, catalog.spillDirectory()),
                encoder,
                client,
                delivery,
                threads);
    }

    /** Creates the partitions that are missing, and returns those that an overwrite replaces. */
    private static List<Partition> preparePartitions(Connection connection, WriteRequest request, LoadOptions options)
            throws SQLException {
        if (options.tableHasPartition.isEmpty()
                && options.partitions().isEmpty()
                && request.partitions().isEmpty()) {
            return List.of();
        }
        DorisTable table = new DorisTable(connection, request);
        table.check(options);
        // A given range is used even for a partition that exists, so that Doris refuses to swap it for a wider one.
        List<Partition> named = request.partitions().stream()
                .map(name -> options.partitions().stream()
                        .filter(given -> given.name().equalsIgnoreCase(name))
                        .findFirst()
                        .orElseGet(() -> table.partition(name)))
                .distinct()
                .toList();
        table.createMissing(connection, options.partitions());
        return named.isEmpty() ? options.partitions() : named;
    }

    private static Connection connect(CatalogContext catalog, LoadOptions options) throws SQLException {
        Connection connection = catalog.connect(options.jdbcUrl(catalog.url()));
        connection.setNetworkTimeout(Runnable::run, DDL_TIMEOUT_MILLIS);
        return connection;
    }

    private static Thread thread(Runnable work) {
        Thread thread = new Thread(work, "braid-doris-load");
        thread.setDaemon(true);
        return thread;
    }
}
