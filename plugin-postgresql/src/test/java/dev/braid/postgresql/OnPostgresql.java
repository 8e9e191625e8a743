package dev.braid.postgresql;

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
abstract class OnPostgresql {
    static final String CURRENT = "current";
    static final String OLD = "old";
    static final Map<String, String> OLD_DRIVER = Map.of(
            "driver_url",
            TestHome.checkout()
                    .resolve("plugin-postgresql/target/old_drivers/postgresql-42.5.1.jar")
                    .toUri()
                    .toString());

    final TestDatabase database = ServerKind.POSTGRESQL.createDatabase();
    final TestEngine engine = TestEngine.on(
                    TestHome.ofPluginUnderTest(), builder -> builder.setting("read_parallelism", "3"))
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

    /** A name that nothing has yet. */
    final String name() {
        return "t" + names++;
    }

    /** Creates a table with some rows, and returns its name. */
    final String table(String columns, String... rows) {
        String name = name();
        database.execute("CREATE TABLE " + name + " (" + columns + ")");
        if (rows.length > 0) {
            database.execute("INSERT INTO " + name + " VALUES (" + String.join("), (", rows) + ")");
        }
        return name;
    }

    /** Creates a table or a view of a query, and returns its name. */
    final String create(String kind, String query) {
        String name = name();
        database.execute("CREATE " + kind + " " + name + " AS " + query, "ANALYZE " + name);
        return name;
    }

    /** A table whose column {@code id} holds 1 to a number. */
    final String numbers(int count) {
        return create("TABLE", "SELECT generate_series(1, " + count + ") AS id");
    }
}
