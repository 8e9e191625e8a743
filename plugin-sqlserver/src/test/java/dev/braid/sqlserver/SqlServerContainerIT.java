package dev.braid.sqlserver;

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
class SqlServerContainerIT extends PluginConformance {
    @Override
    protected TestDatabase createDatabase() {
        GenericContainer<?> server = new GenericContainer<>("mcr.microsoft.com/mssql/server:2022-latest")
                .withEnv(Map.of(
                        "ACCEPT_EULA",
                        System.getProperty("braid.test.accept-licences", "N"),
                        "MSSQL_SA_PASSWORD",
                        "Braid-test-1"))
                .withExposedPorts(1433)
                .waitingFor(
                        Wait.forLogMessage(".*Recovery is complete.*", 1).withStartupTimeout(Duration.ofMinutes(15)));
        server.start();
        String address = server.getHost() + ":" + server.getMappedPort(1433);
        return TestDatabase.at("jdbc:sqlserver://" + address + ";encrypt=false", "sa", "Braid-test-1", "dbo");
    }

    @Override
    protected List<TypeSample> samples() {
        return SqlServerSamples.ALL.stream().map(ReportedType::sample).toList();
    }
}
