package dev.braid.testkit.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.Session;
import dev.braid.catalog.Catalog;
import dev.braid.catalog.CatalogScope;
import dev.braid.catalog.Catalogs;
import dev.braid.catalog.Lease;
import dev.braid.catalog.Settings;
import dev.braid.plugin.Plugins;
import dev.braid.spi.Plugin;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.source.SourceUnderTest;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** The plugin's jar holds what it should, and its class loader sees nothing of the engine and ends with its catalog. */
abstract class IsolationChecks extends Checks {
    private final Duration threadEndLimit;

    IsolationChecks(SourceUnderTest source, Duration threadEndLimit) {
        super(source);
        this.threadEndLimit = threadEndLimit;
    }

    @TestFactory
    Stream<DynamicTest> bundlesNeitherBraidNorADriver() {
        return eachJar(jar -> {
            try (JarFile file = new JarFile(jar.toFile())) {
                assertThat(file.stream().map(JarEntry::getName))
                        .as("Give braid-core-spi and the JDBC driver the scope 'provided'")
                        .doesNotContain("dev/braid/spi/Plugin.class", "META-INF/services/java.sql.Driver");
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> describesItselfWithoutItsDriver() {
        return eachJar(jar -> {
            try (TestHome alone = TestHome.empty().withPlugin(jar)) {
                assertThat(new Plugins(alone.path().resolve("plugins"), List.of()).statuses())
                        .as("META-INF/services/dev.braid.spi.Plugin must name a class that loads without the driver")
                        .isNotEmpty()
                        .allMatch(status ->
                                status.problem() == null && !status.urls().isEmpty());
            }
        });
    }

    @Test
    void seesOnlyTheSpiOfTheEngine() throws ClassNotFoundException {
        try (Catalogs catalogs = openCatalogs()) {
            ClassLoader loader = connect(catalogs);
            assertThat(loader.loadClass(Plugin.class.getName())).isSameAs(Plugin.class);
            for (Class<?> hidden : List.of(Session.class, Test.class)) {
                assertThatThrownBy(() -> loader.loadClass(hidden.getName()), "The plugin must not bundle %s", hidden)
                        .isInstanceOf(ClassNotFoundException.class);
            }
        }
    }

    @Test
    void leavesNoThreadBehind() throws InterruptedException {
        ClassLoader loader;
        try (Catalogs catalogs = openCatalogs()) {
            loader = connect(catalogs);
        }
        for (Thread thread : threadsOf(loader)) {
            thread.join(threadEndLimit.toMillis());
        }
        assertThat(threadsOf(loader))
                .as("These threads keep a closed catalog's classes in memory. End them in Connections.unloadDriver")
                .isEmpty();
    }

    private static List<Thread> threadsOf(ClassLoader loader) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> loader.equals(thread.getContextClassLoader())
                        || loader.equals(thread.getClass().getClassLoader()))
                .toList();
    }

    /** The engine's stored catalogs, with class loaders of their own. */
    private Catalogs openCatalogs() {
        return new Catalogs(Settings.load(engine.home().path(), Map.of()), List.of());
    }

    /** Uses the catalog under test, and returns its class loader. */
    private static ClassLoader connect(Catalogs catalogs) {
        try (CatalogScope scope = catalogs.scope()) {
            Catalog catalog = scope.get(SourceUnderTest.CATALOG);
            assertThat(catalog.databases()).isNotEmpty();
            try (Lease lease = catalog.lease()) {
                return lease.connection().getClass().getClassLoader();
            }
        }
    }

    private Stream<DynamicTest> eachJar(ThrowingConsumer<Path> check) {
        return DynamicTest.stream(
                engine.home().plugins().stream(), jar -> jar.getFileName().toString(), check);
    }
}
