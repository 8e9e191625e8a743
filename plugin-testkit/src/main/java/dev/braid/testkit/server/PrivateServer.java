package dev.braid.testkit.server;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.opentest4j.TestAbortedException;
import org.testcontainers.DockerClientFactory;

/** A server that belongs to its caller. Closing it, or the JVM's exit, stops it and deletes its data. */
public final class PrivateServer implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(5);

    private final TestServer server;
    private final Instance instance;

    private PrivateServer(TestServer server, Instance instance) {
        this.server = server;
        this.instance = instance;
    }

    static PrivateServer start(ServerKind kind) {
        int port = freePort();
        PrivateServer started = new PrivateServer(new TestServer(kind, port), instance(kind, port));
        Runtime.getRuntime().addShutdownHook(new Thread(started::close, "stop " + kind));
        started.restart();
        return started;
    }

    private static Instance instance(ServerKind kind, int port) {
        List<String> programs = kind.recipe().programs();
        if (programs.stream().allMatch(Programs::isOnPath)) {
            return new ProcessInstance(kind.recipe(), port);
        }
        if (DockerClientFactory.instance().isDockerAvailable()) {
            return new ContainerInstance(kind.recipe(), port);
        }
        String reason = "A " + kind + " server needs " + String.join(" and ", programs) + " on the PATH, or Docker";
        if ("true".equals(System.getenv("CI"))) {
            throw new IllegalStateException(reason);
        }
        System.err.println("Skipped: " + reason);
        throw new TestAbortedException(reason);
    }

    private static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public TestServer server() {
        return server;
    }

    /** A fresh database. It goes with the server, so it need not be closed. */
    public TestDatabase createDatabase() {
        return server.createDatabase();
    }

    /** Ends the server at once, as a crash would. */
    public synchronized void kill() {
        instance.kill();
    }

    /** Shuts the server down in order, dropping its clients. */
    public synchronized void stop() {
        try {
            instance.stop();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Stops the server if it runs, starts it with the same data and port, and waits until it answers. */
    public synchronized void restart() {
        try {
            instance.stop();
            instance.start();
            awaitAnswer();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void awaitAnswer() throws IOException {
        Instant deadline = Instant.now().plus(START_LIMIT);
        while (true) {
            try (Connection connection = server.admin().connect();
                    Statement statement = connection.createStatement();
                    ResultSet result =
                            statement.executeQuery(server.kind().recipe().probe())) {
                if (result.next()) {
                    return;
                }
            } catch (SQLException e) {
                if (!instance.isAlive() || Instant.now().isAfter(deadline)) {
                    throw new IOException(server.kind() + " did not start. Its log:\n" + instance.log(), e);
                }
            }
            LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
        }
    }

    @Override
    public synchronized void close() {
        try {
            instance.remove();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
