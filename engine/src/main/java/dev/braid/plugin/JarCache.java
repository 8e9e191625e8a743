package dev.braid.plugin;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Copies of jars, named by their digests. Class loaders read only these, so a jar that is overwritten cannot break a
 * running catalog, and what was checked is what is loaded.
 */
final class JarCache implements AutoCloseable {
    private final boolean temporary;
    private @Nullable Path directory;

    /** A copy in the cache. */
    record Jar(Path path, String sha256) {}

    /** With no directory, the copies last until this is closed. */
    JarCache(@Nullable Path directory) {
        this.directory = directory;
        this.temporary = directory == null;
    }

    Jar add(Path file) throws IOException {
        Jar copy = jar(Checksum.sha256(file));
        if (Files.exists(copy.path()) && Files.mismatch(file, copy.path()) < 0) {
            return copy;
        }
        try (InputStream content = Files.newInputStream(file)) {
            return add(content);
        }
    }

    Jar add(InputStream content) throws IOException {
        Path partial = Files.createTempFile(directory(), ".partial", null);
        try {
            Files.copy(content, partial, StandardCopyOption.REPLACE_EXISTING);
            Jar jar = jar(Checksum.sha256(partial));
            if (find(jar.sha256()).isEmpty()) {
                Files.move(partial, jar.path(), StandardCopyOption.ATOMIC_MOVE);
            }
            return jar;
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    /** The copy with a digest, if it is there and intact. */
    Optional<Jar> find(String sha256) throws IOException {
        Jar jar = jar(sha256);
        return Files.exists(jar.path()) && Checksum.sha256(jar.path()).equals(sha256)
                ? Optional.of(jar)
                : Optional.empty();
    }

    @Override
    public synchronized void close() throws IOException {
        if (temporary && directory != null) {
            for (Path jar : Directories.entries(directory)) {
                Files.delete(jar);
            }
            Files.delete(directory);
            directory = null;
        }
    }

    private Jar jar(String sha256) throws IOException {
        return new Jar(directory().resolve(sha256 + ".jar"), sha256);
    }

    private synchronized Path directory() throws IOException {
        if (directory == null) {
            directory = Files.createTempDirectory("braid-jars-");
        }
        return Files.isDirectory(directory) ? directory : Files.createDirectories(directory);
    }
}
