package dev.braid.db2;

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
class Db2ContainerIT extends PluginConformance {
    @Override
    protected TestDatabase createDatabase() {
        GenericContainer<?> server = new GenericContainer<>("icr.io/db2_community/db2:11.5.9.0")
                .withPrivilegedMode(true)
                .withEnv(Map.of(
                        "LICENSE",
                        "Y".equals(System.getProperty("braid.test.accept-licences")) ? "accept" : "view",
                        "DB2INST1_PASSWORD",
                        "braid",
                        "DBNAME",
                        "braid"))
                .withExposedPorts(50000)
                .waitingFor(
                        Wait.forLogMessage(".*Setup has completed.*", 1).withStartupTimeout(Duration.ofMinutes(15)));
        server.start();
        String address = server.getHost() + ":" + server.getMappedPort(50000);
        return TestDatabase.at("jdbc:db2://" + address + "/braid", "db2inst1", "braid", "DB2INST1");
    }

    @Override
    protected List<TypeSample> samples() {
        return Db2Samples.ALL.stream().map(ReportedType::sample).toList();
    }
}
