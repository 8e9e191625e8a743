package dev.braid.spark;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.apache.spark.util.Utils;
import scala.Tuple2;
import scala.jdk.javaapi.CollectionConverters;

/**
 * What Spark's configuration says about a catalog.
 *
 * @param properties the catalog's own; none for the home's stored catalog of this name
 */
record CatalogOptions(String name, Path home, Map<String, String> properties) {
    static CatalogOptions of(String name, CaseInsensitiveStringMap options) {
        Map<String, String> properties = new HashMap<>(options);
        Path home = Optional.ofNullable(properties.remove("home"))
                .or(() -> Optional.ofNullable(System.getenv("BRAID_HOME")))
                .map(Path::of)
                .or(CatalogOptions::checkout)
                .filter(Files::isDirectory)
                .orElseThrow(() -> new BraidException(
                        ErrorCode.INVALID_PROPERTY,
                        "Catalog '" + name + "' has no home. Set " + key(name, "home")
                                + " to a directory on the driver's machine that holds plugins/ and jdbc_drivers/"));
        return new CatalogOptions(name, home, Map.copyOf(properties));
    }

    /** Refuses a secret that Spark's UI and event log would show, given the properties as Braid would show them. */
    void requireRedacted(Map<String, String> masked, SparkConf configuration) {
        properties.forEach((property, value) -> {
            Tuple2<String, String> entry = new Tuple2<>(key(name, property), value);
            if (!masked.getOrDefault(property, value).equals(value)
                    && Utils.redact(configuration, CollectionConverters.asScala(List.of(entry)))
                            .contains(entry)) {
                throw new BraidException(
                        ErrorCode.INVALID_PROPERTY,
                        "Spark's UI shows the secret in " + key(name, property) + ". Move it to the property password, "
                                + "write it as ${ENV:NAME}, or add the property to spark.redaction.regex");
            }
        });
    }

    @Override
    public String toString() {
        return name;
    }

    private static String key(String catalog, String option) {
        return "spark.sql.catalog." + catalog + "." + option;
    }

    /** The checkout that built this jar, if the jar is still in it. */
    private static Optional<Path> checkout() {
        URL jar = CatalogOptions.class.getProtectionDomain().getCodeSource().getLocation();
        return Optional.of(jar)
                .filter(location -> location.getProtocol().equals("file"))
                .map(location -> Path.of(URI.create(location.toString())).getParent())
                .filter(directory -> directory.endsWith(Path.of("spark", "target")))
                .map(directory -> directory.resolve("../..").normalize());
    }
}
