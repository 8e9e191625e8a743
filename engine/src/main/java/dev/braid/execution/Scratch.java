package dev.braid.execution;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/**
 * A directory that only its owner can read, and that holds a locked file for as long as it is in use. The system frees
 * the lock when a process dies, so what was left behind can be told from what is in use.
 */
final class Scratch {
    private static final String LOCK = "braid.lock";

    // Closing any channel to a file frees the whole process's lock on it, so ours must not even be opened.
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel lock;

    private Scratch(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    static Scratch create(Path root, String prefix) throws IOException {
        Path path = Files.createTempDirectory(Files.createDirectories(root).toRealPath(), prefix);
        Path unnamed = path.resolve(LOCK + ".new");
        Scratch scratch = new Scratch(path, FileChannel.open(unnamed, CREATE_NEW, WRITE));
        HELD.add(path);
        try {
            // Named only once it is locked, so that nobody takes it for abandoned in between.
            scratch.lock.lock();
            Files.move(unnamed, path.resolve(LOCK));
            return scratch;
        } catch (IOException e) {
            scratch.delete();
            throw e;
        }
    }

    /** Takes over the directories that the same user as this one's has left behind, in the same place. */
    List<Scratch> abandonedSiblings(String prefix) throws IOException {
        UserPrincipal user = Files.getOwner(path);
        List<Scratch> found = new ArrayList<>();
        try (DirectoryStream<Path> siblings =
                Files.newDirectoryStream(path.resolve("..").normalize(), prefix + "*")) {
            for (Path sibling : siblings) {
                if (HELD.add(sibling) && !takeOver(sibling, user, found)) {
                    HELD.remove(sibling);
                }
            }
        }
        return found;
    }

    Path path() {
        return path;
    }

    /** False if something, such as a cleaner of temporary files, has removed it. */
    boolean exists() {
        return Files.isDirectory(path, NOFOLLOW_LINKS);
    }

    /** Leaves the directory for someone to take over. */
    void abandon() {
        try {
            lock.close();
        } catch (IOException e) {
            LoggerFactory.getLogger(Scratch.class).warn("Cannot unlock {}", path, e);
        }
        HELD.remove(path);
    }

    void delete() {
        try (Stream<Path> files = Files.walk(path)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(file);
            }
        } catch (IOException | UncheckedIOException e) {
            LoggerFactory.getLogger(Scratch.class).warn("Cannot delete {}: {}", path, e.toString());
        }
        abandon();
    }

    private static boolean takeOver(Path path, UserPrincipal user, List<Scratch> found) {
        try {
            if (!Files.isDirectory(path, NOFOLLOW_LINKS)
                    || !Files.getOwner(path, NOFOLLOW_LINKS).equals(user)) {
                return false;
            }
            FileChannel channel = FileChannel.open(path.resolve(LOCK), WRITE, NOFOLLOW_LINKS);
            boolean locked = false;
            try {
                locked = channel.tryLock() != null;
            } finally {
                if (!locked) {
                    channel.close();
                }
            }
            return locked && found.add(new Scratch(path, channel));
        } catch (IOException | OverlappingFileLockException e) {
            // It is not Braid's, it is in use, or someone else has just removed it.
            return false;
        }
    }
}
