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

    @Override
    protected List<TypeSample> samples() {
        return sharedSamples();
    }
}
