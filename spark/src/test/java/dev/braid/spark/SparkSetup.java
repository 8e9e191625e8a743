package dev.braid.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.catalog.Catalogs;
import dev.braid.catalog.Settings;
import dev.braid.testkit.server.TestDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Spark's configuration for tests, which keeps every port on loopback. */
final class SparkSetup {
    static final String LOOPBACK = "127.0.0.1";

    static final Map<String, String> QUIET = Map.of(
            "spark.driver.host",
            LOOPBACK,
            "spark.driver.bindAddress",
            LOOPBACK,
            "spark.ui.enabled",
            "false",
            "spark.sql.shuffle.partitions",
            "4");

    private SparkSetup() {}

    static SparkSession local(String master, Path warehouse) {
        SparkSession.Builder builder =
                SparkSession.builder().master(master).config("spark.sql.warehouse.dir", warehouse.toString());
        QUIET.forEach(builder::config);
        return builder.getOrCreate();
    }

    /** A catalog's own properties. */
    static Map<String, String> properties(TestDatabase database) {
        return Map.of("jdbc_url", database.url(), "user", database.user(), "password", database.password());
    }

    /** Spark's settings for a catalog; with no properties, for the stored one. */
    static Map<String, String> catalog(String name, Path home, Map<String, String> properties) {
        String key = "spark.sql.catalog." + name;
        Map<String, String> settings =
                new HashMap<>(Map.of(key, "dev.braid.spark.BraidCatalog", key + ".home", home.toString()));
        properties.forEach((property, value) -> settings.put(key + "." + property, value));
        return settings;
    }

    /** Does what CREATE CATALOG does. */
    static void store(Path home, String name, TestDatabase database) {
        try (Catalogs catalogs = new Catalogs(Settings.load(home, Map.of()), List.of())) {
            catalogs.create(name, "", properties(database), false);
        }
    }

    /** Each row of a statement as its values with commas between. */
    static List<String> rows(Dataset<Row> result) {
        return result.collectAsList().stream()
                .map(row -> row.mkString(", ").replace("null", "NULL"))
                .toList();
    }

    static List<String> stagingTables(TestDatabase database) {
        return database.query("SELECT table_name FROM information_schema.tables WHERE table_schema = '"
                + database.schema() + "' AND table_name LIKE 'braid_staging%'");
    }

    static void await(String what, BooleanSupplier condition) throws InterruptedException {
        Instant deadline = Instant.now().plus(Duration.ofMinutes(5));
        while (!condition.getAsBoolean()) {
            assertThat(Instant.now()).as("waiting for " + what).isBefore(deadline);
            Thread.sleep(200);
        }
    }
}
