package dev.braid.doris;

import dev.braid.testkit.server.TcpProxy;
import dev.braid.testkit.server.TestDatabase;
import java.time.Duration;
import java.util.List;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/** One FE and one BE in a container. */
final class ContainerCluster implements OnDoris.Cluster {
    private final GenericContainer<?> container = new GenericContainer<>("apache/doris:doris-all-in-one-2.1.0")
            .withPrivilegedMode(true)
            .withExposedPorts(9030, 8040)
            .waitingFor(Wait.forSuccessfulCommand(
                    "mysql -h127.0.0.1 -P9030 -uroot -e 'SHOW BACKENDS\\G' | grep -q 'Alive: true'"))
            .withStartupTimeout(Duration.ofMinutes(5));
    /** Leads to a port that was bound a moment ago, and is now closed. */
    private final TcpProxy dead;

    ContainerCluster() {
        container.start();
        TestDatabase.at(url(""), "root", "", "").execute("CREATE DATABASE braid");
        try (TcpProxy closed = TcpProxy.to(container.getMappedPort(8040))) {
            dead = TcpProxy.to(closed.port());
        }
    }

    @Override
    public TestDatabase database() {
        return TestDatabase.at(url("braid"), "root", "", "braid");
    }

    /** The BE itself, since the FE redirects to an address inside the container. */
    @Override
    public String frontend() {
        return container.getHost() + ":" + container.getMappedPort(8040);
    }

    @Override
    public String deadHost() {
        return "127.0.0.1:" + dead.port();
    }

    @Override
    public List<String> rows(String table) {
        return database().query("SELECT * FROM " + table).stream().sorted().toList();
    }

    @Override
    public void close() {
        try (container) {
            dead.close();
        }
    }

    private String url(String database) {
        return "jdbc:mysql://" + container.getHost() + ":" + container.getMappedPort(9030) + "/" + database
                + "?tinyInt1isBit=false";
    }
}
