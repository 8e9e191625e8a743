package dev.braid.testkit.server;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/**
 * A server that outlives the command that started it. A small JVM keeps it, and holds a lock on a file with its process
 * id and the server's port. The lock goes with the keeper, so a stale file is never believed.
 */
final class StandingServer {
    private final ServerKind kind;
    private final Path note;

    StandingServer(ServerKind kind) {
        this.kind = kind;
        this.note = Installs.cache().resolve(kind + ".running");
    }

    /** The keeper: runs a server of the named kind until it is told to end. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        ServerKind kind = ServerKind.valueOf(arguments[0]);
        Path note = new StandingServer(kind).note;
        Files.writeString(
                note,
                ProcessHandle.current().pid() + " "
                        + kind.startPrivate().server().port());
        try (FileChannel channel = FileChannel.open(note, StandardOpenOption.WRITE)) {
            channel.lock();
            new CountDownLatch(1).await();
        }
    }

    Optional<TestServer> find() {
        return keeper().map(keeper -> new TestServer(kind, keeper.port()));
    }

    void start() throws IOException {
        if (find().isPresent()) {
            return;
        }
        Path log = Files.createDirectories(Installs.cache()).resolve(kind + ".log");
        List<String> command = Programs.command(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-Xmx128m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -cp",
                System.getProperty("java.class.path"),
                "-Dbraid.test.checkout=" + System.getProperty("braid.test.checkout", "."),
                StandingServer.class.getName(),
                kind.name());
        Process keeper = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        while (find().isEmpty()) {
            if (!keeper.isAlive()) {
                throw new IOException(Files.readString(log));
            }
            LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
        }
    }

    void stop() {
        keeper().flatMap(keeper -> ProcessHandle.of(keeper.pid())).ifPresent(process -> {
            process.destroy();
            while (find().isPresent()) {
                LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
            }
        });
    }

    private Optional<Keeper> keeper() {
        if (!Files.exists(note)) {
            return Optional.empty();
        }
        try (FileChannel channel = FileChannel.open(note, StandardOpenOption.READ)) {
            if (channel.tryLock(0, Long.MAX_VALUE, true) != null) {
                return Optional.empty();
            }
            String[] words = Files.readString(note).split(" ");
            return Optional.of(new Keeper(Long.parseLong(words[0]), Integer.parseInt(words[1])));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private record Keeper(long pid, int port) {}
}
