package dev.braid.spark;

import dev.braid.catalog.Catalog;
import dev.braid.catalog.Settings;
import dev.braid.execution.Run;
import dev.braid.spi.Split;
import dev.braid.spi.TableName;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.sql.SparkSession;

/** A catalog on Spark's driver. All sessions that configure it alike share it, until the application ends. */
final class DriverCatalog {
    private static final Map<CatalogOptions, DriverCatalog> OPEN = new ConcurrentHashMap<>();

    private final SparkContext context;
    private final OpenCatalog open;
    private final Shipment shipment;
    private final Snapshots snapshots;

    private DriverCatalog(CatalogOptions options, SparkContext context) {
        this.context = context;
        this.open = new OpenCatalog(Settings.load(options.home(), Map.of()), options.name(), options.properties());
        try {
            options.requireRedacted(open.catalog().maskedProperties(), context.getConf());
            this.shipment = Shipment.of(open.catalog(), context);
        } catch (RuntimeException e) {
            open.close();
            throw e;
        }
        this.snapshots = new Snapshots(shipment, context);
        context.env()
                .rpcEnv()
                .setupEndpoint(shipment.id(), new SnapshotEndpoint(context.env().rpcEnv(), snapshots));
        context.addSparkListener(new SparkListener() {
            @Override
            public void onApplicationEnd(SparkListenerApplicationEnd end) {
                OPEN.remove(options);
                try (open;
                        shipment) {
                    snapshots.close();
                }
            }
        });
    }

    static DriverCatalog of(CatalogOptions options) {
        return OPEN.computeIfAbsent(
                options,
                absent -> new DriverCatalog(options, SparkSession.active().sparkContext()));
    }

    Catalog catalog() {
        return open.catalog();
    }

    Shipment shipment() {
        return shipment;
    }

    /** Begins a statement, which the caller closes. */
    Run start() {
        return open.start();
    }

    /** The parts in which tasks can read a table side by side; none if one task must read it all. */
    List<Split> split(TableName remote) {
        int parts = SessionSettings.readParallelism(context.defaultParallelism());
        // The snapshot takes a connection of its own, beside the reader's.
        return parts < 2 || catalog().poolSize() < 2 ? List.of() : snapshots.plan(remote, parts);
    }

    /** Runs the statement that creates or drops a table. */
    void define(TableName name, String sql) {
        catalog().requireWritable();
        snapshots.releaseUnused();
        try (Run run = start()) {
            run.execute(catalog(), sql);
        } finally {
            catalog().refreshTable(name.database(), name.table());
        }
    }
}
