package dev.braid.testkit.conformance;

import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.TestDatabase;
import dev.braid.testkit.source.SourceUnderTest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.TestInstance;

/**
 * The tests that every plugin must pass. A subclass gives a database and a few sample values. It is named {@code *IT},
 * so that it runs against the packaged jar in its own class loader.
 *
 * <p>The system properties {@code braid.differential.queries} (300) and {@code braid.differential.seed} (1) set how
 * many queries are generated, and which.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class PluginConformance {
    private @Nullable TestDatabase database;
    private @Nullable SourceUnderTest source;

    /** An empty database in which the tests may create tables. It is closed after the last test. */
    protected abstract TestDatabase createDatabase();

    /** The rows of the plugin's type table. Give collations and odd types too: generated queries use them all. */
    protected abstract List<TypeSample> samples();

    /** The plugin's jar and its driver, as the build's system properties name them. */
    protected TestHome home() {
        return TestHome.ofPluginUnderTest();
    }

    /** The catalog's properties, beside its URL, user and password. */
    protected Map<String, String> catalogProperties() {
        return Map.of();
    }

    /** Statements that run before the tests' own SQL for the source, on the same connection. Braid never sees them. */
    protected List<String> nativeSetup() {
        return List.of();
    }

    /** Names for tables and columns. Leave out only those that the source itself forbids or changes. */
    protected List<String> awkwardNames() {
        return List.of(
                "select",
                "two words",
                "MixedCase",
                "1st",
                "a.b",
                "a-b",
                "dou\"ble",
                "back`tick",
                "it's",
                "brack]et",
                "per%cent",
                "wh?t",
                "back\\slash",
                "größe",
                "名字",
                "x; --");
    }

    /** Whether the test database's tables take UPDATE and DELETE. If not, those and overwrites must fail cleanly. */
    protected boolean changesRows() {
        return true;
    }

    /** How long the driver's threads may outlive their last catalog. */
    protected Duration threadEndLimit() {
        return Duration.ofSeconds(10);
    }

    /** The source under test, for a subclass's own tests. */
    protected final SourceUnderTest source() {
        return Objects.requireNonNull(source, "The source is open only while tests run");
    }

    @BeforeAll
    final void openSource() {
        database = createDatabase();
        source = new SourceUnderTest(home(), List.of(), database, catalogProperties(), nativeSetup());
    }

    @AfterAll
    final void closeSource() {
        try (TestDatabase unused = database) {
            if (source != null) {
                source.close();
            }
        }
    }

    @Nested
    final class Metadata extends MetadataChecks {
        Metadata() {
            super(source(), awkwardNames());
        }
    }

    @Nested
    final class Types extends TypeChecks {
        Types() {
            super(source(), samples());
        }
    }

    @Nested
    final class Clauses extends ClauseChecks {
        Clauses() {
            super(source());
        }
    }

    @Nested
    final class Writes extends WriteChecks {
        Writes() {
            super(source(), changesRows());
        }
    }

    @Nested
    final class Exactness extends ExactnessChecks {
        Exactness() {
            super(source(), samples());
        }
    }

    @Nested
    final class Isolation extends IsolationChecks {
        Isolation() {
            super(source(), threadEndLimit());
        }
    }
}
