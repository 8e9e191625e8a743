package dev.braid.oceanbase;

import dev.braid.testkit.server.TestDatabase;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/** A real server in a container. Its free edition has no Oracle mode. */
@Tag("containers")
class OceanBaseContainerIT extends MySqlModeChecks {
    @Override
    protected TestDatabase createDatabase() {
        GenericContainer<?> server = new GenericContainer<>("oceanbase/oceanbase-ce:4.3.5-lts")
                .withEnv("MODE", "slim")
                .withExposedPorts(2881)
                .waitingFor(Wait.forLogMessage(".*boot success!.*", 1).withStartupTimeout(Duration.ofMinutes(15)));
        server.start();
        return TestDatabase.at(
                "jdbc:oceanbase://" + server.getHost() + ":" + server.getMappedPort(2881) + "/test",
                "root@test",
                "",
                "test");
    }
}
