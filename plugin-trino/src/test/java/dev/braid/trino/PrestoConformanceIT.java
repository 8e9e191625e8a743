package dev.braid.trino;

import dev.braid.testkit.conformance.TypeSample;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Tag;

@Tag("long")
class PrestoConformanceIT extends TrinoConformanceIT {
    @Override
    protected TestDatabase createDatabase() {
        return ServerKind.PRESTO.createDatabase();
    }

    // The driver starts in the JVM's zone, where a time in a DST gap could not be written.
    @Override
    protected List<String> nativeSetup() {
        return List.of("SET SESSION legacy_timestamp = false");
    }

    @Override
    protected List<TypeSample> samples() {
        return sharedSamples();
    }

    @Override
    String nameInTheDocs() {
        return "Presto";
    }
}
