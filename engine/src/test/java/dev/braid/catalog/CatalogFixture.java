package dev.braid.catalog;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.plugin.SampleJars;
import dev.braid.spi.Plugin;
import dev.braid.spi.Rows;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A home, engines on it, and catalogs over H2 databases in memory, all closed after each test. */
abstract class CatalogFixture {
    final Map<String, String> environment = new HashMap<>();
    final String url = "jdbc:h2:mem:" + UUID.randomUUID();
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    Path home;
    Catalogs catalogs;

    @BeforeEach
    void startInNewHome(@TempDir Path directory) {
        home = directory.resolve("my home");
        home.toFile().mkdir();
        catalogs = engine();
    }

    @AfterEach
    void closeAll() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }

    /** Another engine on the home, with settings given as names and values in turn. */
    Catalogs engine(String... settings) {
        return engine(List.of(), settings);
    }

    Catalogs engine(List<Plugin> plugins, String... settings) {
        return closing(new Catalogs(Settings.load(home, pairs(settings)), plugins, environment::get));
    }

    /** Creates a catalog on the test's database, unless the properties name another. */
    void define(String name, String... properties) {
        Map<String, String> all = pairs("jdbc_url", url);
        all.putAll(pairs(properties));
        catalogs.create(name, "", all, false);
    }

    Catalog create(String name, String... properties) {
        define(name, properties);
        return get(name);
    }

    Catalog get(String name) {
        return closing(catalogs.scope()).get(name);
    }

    void installSamplePlugin() throws IOException {
        SampleJars.plugin(home.resolve("plugins/sample.jar"), "sample", "1");
        SampleJars.copyOfH2(home.resolve("jdbc_drivers/h2.jar"));
    }

    <T extends AutoCloseable> T closing(T resource) {
        opened.push(resource);
        return resource;
    }

    static void execute(Source source, String sql) throws SQLException {
        try (Lease lease = source.lease()) {
            Rows.execute(lease.connection(), sql);
        }
    }

    static String select(Source source, String expression) throws SQLException {
        try (Lease lease = source.lease()) {
            return Rows.query(lease.connection(), "SELECT " + expression, row -> row.getString(1))
                    .get(0);
        }
    }

    static ClassLoader driverLoader(Source source) {
        try (Lease lease = source.lease()) {
            return lease.connection().getClass().getClassLoader();
        }
    }

    static AbstractThrowableAssert<?, ?> assertFails(ErrorCode code, ThrowingCallable work) {
        return assertThatThrownBy(work)
                .matches(
                        e -> e instanceof BraidException failure && failure.code() == code,
                        "a BraidException with " + code);
    }

    static void await(String what, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + Duration.ofSeconds(30).toNanos();
        while (!condition.call()) {
            if (System.nanoTime() - deadline > 0) {
                throw new AssertionError("Still waiting until " + what);
            }
            Thread.sleep(20);
        }
    }

    static Map<String, String> pairs(String... namesAndValues) {
        Map<String, String> map = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            map.put(namesAndValues[i], namesAndValues[i + 1]);
        }
        return map;
    }
}
