package dev.braid.testkit.engine;

import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;

/** A database on a real server, and an engine with a catalog of it for the current driver and one for an old driver. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class OnTwoDrivers {
    protected static final String CURRENT = "current";
    protected static final String OLD = "old";

    protected final TestDatabase database;
    protected final TestEngine engine;
    private int names;

    protected OnTwoDrivers(ServerKind server, Map<String, String> oldDriver) {
        this.database = server.createDatabase();
        this.engine = TestEngine.on(TestHome.ofPluginUnderTest())
                .createCatalog(CURRENT, database)
                .createCatalog(OLD, database, oldDriver);
    }

    /** The catalog properties that choose a driver by its path in the checkout. */
    public static Map<String, String> driverAt(String path) {
        return Map.of("driver_url", TestHome.checkout().resolve(path).toUri().toString());
    }

    @BeforeEach
    protected final void useCurrentDriver() {
        use(CURRENT);
    }

    @AfterAll
    protected final void close() {
        try (database) {
            engine.close();
        }
    }

    protected final void use(String catalog) {
        engine.session().use(catalog, database.schema());
    }

    /** A name that nothing has yet. */
    protected final String name() {
        return "t" + names++;
    }
}
