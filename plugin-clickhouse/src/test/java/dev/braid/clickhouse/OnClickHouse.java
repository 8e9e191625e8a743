package dev.braid.clickhouse;

import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;

/** A database on a real server, and an engine with a catalog of it for each driver. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OnClickHouse {
    static final String CURRENT = "current";
    static final String OLD = "old";
    static final Map<String, String> OLD_DRIVER = Map.of(
            "driver_url",
            TestHome.checkout()
                    .resolve("plugin-clickhouse/target/old_drivers/clickhouse-jdbc-0.4.6-all.jar")
                    .toUri()
                    .toString());

    final TestDatabase database = ServerKind.CLICKHOUSE.createDatabase();
    final TestEngine engine = TestEngine.on(TestHome.ofPluginUnderTest())
            .createCatalog(CURRENT, database)
            .createCatalog(OLD, database, OLD_DRIVER);
    private int names;

    @BeforeEach
    final void useCurrentDriver() {
        use(CURRENT);
    }

    @AfterAll
    final void close() {
        try (database) {
            engine.close();
        }
    }

    final void use(String catalog) {
        engine.session().use(catalog, database.schema());
    }

    /** Creates a table or a view under a new name, which it returns. */
    final String create(String kind, String definition) {
        String name = "t" + names++;
        database.execute("CREATE " + kind + " " + name + " " + definition);
        return name;
    }

    /** A view whose column {@code id} holds the numbers below a count. */
    final String numbers(long count) {
        return create("VIEW", "AS SELECT toInt64(number) AS id FROM numbers(" + count + ")");
    }
}
