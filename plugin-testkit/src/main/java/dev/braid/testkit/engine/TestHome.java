package dev.braid.testkit.engine;

import dev.braid.testkit.file.ScratchDirectory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A temporary home with copies of packaged plugins and drivers. Closing it deletes it. */
public final class TestHome implements AutoCloseable {
    private final ScratchDirectory directory = new ScratchDirectory("braid-home");

    private TestHome() {}

    public static TestHome empty() {
        return new TestHome();
    }

    /** Only the jar in the system property {@code braid.test.plugin}, and the drivers in {@code braid.test.drivers}. */
    public static TestHome ofPluginUnderTest() {
        return empty().withPlugin(pluginUnderTest()).withDriver(builtPath("braid.test.drivers"));
    }

    /** Every plugin and driver that the build has put in the checkout. */
    public static TestHome ofCheckout() {
        return empty().withPlugin(checkout().resolve("plugins"))
                .withDriver(checkout().resolve("jdbc_drivers"));
    }

    /** The packaged jar of the module that runs the test. */
    public static Path pluginUnderTest() {
        return builtPath("braid.test.plugin");
    }

    /** The root of Braid's own checkout. */
    public static Path checkout() {
        return builtPath("braid.test.checkout");
    }

    /** The jar on the test's class path that holds a class, such as a driver. */
    public static Path jarOf(Class<?> member) {
        return Path.of(URI.create(
                member.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    private static Path builtPath(String property) {
        String path = System.getProperty(property);
        if (path == null || !Files.exists(Path.of(path))) {
            throw new IllegalStateException(
                    "The system property " + property + " must name an existing path, but is " + path
                            + ". Name the test *IT, so that Failsafe runs it after packaging, and set the property there.");
        }
        return Path.of(path);
    }

    public Path path() {
        return directory.path();
    }

    /** Adds a jar, or each jar of a directory, to {@code plugins/}. */
    public TestHome withPlugin(Path jars) {
        return copy(jars, "plugins");
    }

    /** Adds a jar, or each jar of a directory, to {@code jdbc_drivers/}. */
    public TestHome withDriver(Path jars) {
        return copy(jars, "jdbc_drivers");
    }

    /** The jars in {@code plugins/}. */
    public List<Path> plugins() {
        return Files.exists(path().resolve("plugins")) ? jarsAt(path().resolve("plugins")) : List.of();
    }

    private TestHome copy(Path jars, String folder) {
        try {
            Path target = Files.createDirectories(path().resolve(folder));
            for (Path jar : jarsAt(jars)) {
                Files.copy(jar, target.resolve(jar.getFileName()));
            }
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Path> jarsAt(Path place) {
        try (Stream<Path> files = Files.walk(place, 1)) {
            return files.filter(file -> file.toString().endsWith(".jar")).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        directory.close();
    }
}
