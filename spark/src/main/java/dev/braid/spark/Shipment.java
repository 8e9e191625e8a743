package dev.braid.spark;

import dev.braid.catalog.Catalog;
import dev.braid.catalog.PortableCatalog;
import dev.braid.catalog.Settings;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.Utils;

/**
 * A catalog on its way to the executors, which need none of the driver's files. Its jars travel as a broadcast. They
 * never join Spark's class path: each process unpacks them into a home of its own, and loads them as the engine does.
 *
 * @param id unique to this catalog in this application
 * @param places where in that home each of the jars goes
 */
record Shipment(
        String id,
        String name,
        Map<String, String> properties,
        Map<String, String> settings,
        List<String> places,
        Broadcast<byte[][]> jars)
        implements Serializable, AutoCloseable {
    private static final Map<String, OpenCatalog> UNPACKED = new ConcurrentHashMap<>();

    static Shipment of(Catalog catalog, SparkContext context) {
        PortableCatalog portable = catalog.portable();
        List<String> places = List.copyOf(portable.jars().keySet());
        List<byte[]> contents = new ArrayList<>();
        try {
            for (Path jar : portable.jars().values()) {
                contents.add(Files.readAllBytes(jar));
            }
        } catch (IOException e) {
            throw catalog.failure(new BraidException(ErrorCode.STORAGE_ERROR, "Cannot read its jars: " + e, e));
        }
        Map<String, String> properties = new HashMap<>(portable.properties());
        // Spark's task slots bound the connections already, and a task must not fail for want of one.
        properties.putIfAbsent("connection_pool_max_size", "10000");
        return new Shipment(
                "braid-" + UUID.randomUUID(),
                catalog.name(),
                properties,
                portable.settings(),
                places,
                JavaSparkContext.fromSparkContext(context).broadcast(contents.toArray(byte[][]::new)));
    }

    /** The catalog, which all tasks in this process share. */
    OpenCatalog open() {
        return UNPACKED.computeIfAbsent(id, absent -> unpack());
    }

    /** Closes the catalog in this process. An executor's ends with its process. */
    @Override
    public void close() {
        Optional.ofNullable(UNPACKED.remove(id)).ifPresent(OpenCatalog::close);
    }

    @Override
    public String toString() {
        return name;
    }

    private OpenCatalog unpack() {
        Path home = Utils.createTempDir(Utils.getLocalDir(SparkEnv.get().conf()), "braid")
                .toPath();
        try {
            for (int i = 0; i < places.size(); i++) {
                Path file = home.resolve(places.get(i));
                Files.createDirectories(file.resolve("..").normalize());
                Files.write(file, jars.value()[i]);
            }
        } catch (IOException e) {
            throw new BraidException(
                    ErrorCode.STORAGE_ERROR,
                    "Catalog '" + name + "': cannot unpack its jars. Check spark.local.dir: " + e,
                    e);
        }
        Map<String, String> local = new HashMap<>(settings);
        local.put("spill_dir", "spill");
        return new OpenCatalog(Settings.load(home, local), name, properties);
    }
}
