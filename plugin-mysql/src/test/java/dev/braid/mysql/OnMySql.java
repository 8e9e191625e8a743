package dev.braid.mysql;

import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;

/** A database on a real MySQL, and an engine with a catalog of it for each driver. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OnMySql {
    final TestDatabase database = ServerKind.MYSQL.createDatabase();
    final TestEngine engine = TestEngine.on(TestHome.ofPluginUnderTest());
    private int names;

    OnMySql() {
        for (Driver driver : Driver.values()) {
            engine.createCatalog(driver.name(), database, driver.with(Map.of()));
        }
    }

    @BeforeEach
    final void useCurrentDriver() {
        use(Driver.CURRENT);
    }

    @AfterAll
    final void close() {
        try (database) {
            engine.close();
        }
    }

    final void use(Driver driver) {
        engine.session().use(driver.name(), database.schema());
    }

    /** Switches to a new catalog with more in its URL, and returns its name. */
    final String use(Driver driver, String urlProperties) {
        String name = "c" + names++;
        engine.use(name, database.withUrl(database.url() + "?" + urlProperties), driver.with(Map.of()));
        return name;
    }

    /** Creates a table under a new name, and inserts rows in the server's most lenient mode. */
    final String table(String definition, String... rows) {
        String name = "t" + names++;
        database.execute("CREATE TABLE " + name + " " + definition);
        if (rows.length > 0) {
            database.execute(
                    "SET sql_mode = ''", "INSERT INTO " + name + " VALUES (" + String.join("), (", rows) + ")");
        }
        return name;
    }

    /** A table whose column {@code id} holds 1 to a number. */
    final String numbers(int count) {
        String name = table("(id int PRIMARY KEY)");
        database.execute(
                "SET cte_max_recursion_depth = " + count,
                "INSERT INTO " + name + " WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < "
                        + count + ") SELECT i FROM n");
        return name;
    }
}
