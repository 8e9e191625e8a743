package dev.braid.testkit.server;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Server programs, installed once for all checkouts. A file lock keeps parallel builds apart. */
final class Installs {
    private Installs() {}

    /** Root's cache is the system's, since PostgreSQL then runs as a user who cannot enter root's home. */
    static Path cache() {
        String chosen = System.getenv("XDG_CACHE_HOME");
        Path usual = Programs.isRoot() ? Path.of("/var/cache") : Path.of(System.getProperty("user.home"), ".cache");
        return (chosen == null || chosen.isEmpty() ? usual : Path.of(chosen)).resolve("braid-servers");
    }

    static Path conda(String... packages) throws IOException {
        return install(packages[0], directory -> {
            List<String> command = new ArrayList<>(List.of("micromamba", "create", "-q", "-y", "-c", "conda-forge"));
            command.addAll(List.of("-p", directory.toString()));
            command.addAll(List.of(packages));
            return command;
        });
    }

    static Path npm(String name) throws IOException {
        return install(
                name,
                directory -> List.of("npm", "install", "--ignore-scripts", "--prefix", directory.toString(), name));
    }

    private static Path install(String name, Function<Path, List<String>> command) throws IOException {
        Path directory = Files.createDirectories(cache()).resolve(name.replaceAll("[=@]", "-"));
        Path finished = directory.resolve(".installed");
        if (Files.exists(finished)) {
            return directory;
        }
        // A file lock is held by the whole JVM, so threads need the monitor as well.
        synchronized (Installs.class) {
            try (FileChannel lock = FileChannel.open(
                    Path.of(directory + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                lock.lock();
                if (!Files.exists(finished)) {
                    System.err.println("Installing " + name + " in " + directory);
                    Programs.run(command.apply(directory));
                    Files.createFile(finished);
                }
            }
        }
        return directory;
    }
}
