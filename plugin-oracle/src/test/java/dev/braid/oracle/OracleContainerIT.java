package dev.braid.oracle;

import dev.braid.testkit.conformance.PluginConformance;
import dev.braid.testkit.conformance.TypeSample;
import dev.braid.testkit.server.TestDatabase;
import dev.braid.testkit.standin.ReportedType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/** The whole kit, on a real server in a container. */
@Tag("containers")
class OracleContainerIT extends PluginConformance {
    @Override
    protected TestDatabase createDatabase() {
        GenericContainer<?> server = new GenericContainer<>("gvenzl/oracle-free:23-slim-faststart")
                .withEnv(Map.of("ORACLE_PASSWORD", "braid", "APP_USER", "braid", "APP_USER_PASSWORD", "braid"))
                .withExposedPorts(1521)
                .waitingFor(Wait.forLogMessage(".*DATABASE IS READY TO USE.*", 1)
                        .withStartupTimeout(Duration.ofMinutes(15)));
        server.start();
        String address = server.getHost() + ":" + server.getMappedPort(1521);
        return TestDatabase.at("jdbc:oracle:thin:@" + address + "/FREEPDB1", "braid", "braid", "BRAID");
    }

    @Override
    protected List<TypeSample> samples() {
        return OracleSamples.ALL.stream().map(ReportedType::sample).toList();
    }

    @Override
    protected List<String> awkwardNames() {
        return super.awkwardNames().stream()
                .filter(name -> !name.contains("\""))
                .toList();
    }
}
