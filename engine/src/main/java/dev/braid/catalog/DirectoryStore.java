package dev.braid.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.braid.plugin.Directories;
import dev.braid.plugin.FileStamp;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A file for each catalog. Every change is one atomic step of the file system, so a kill leaves the old or the new. */
final class DirectoryStore implements CatalogStore {
    private static final String SUFFIX = ".json";
    private static final String PARTIAL = ".partial";

    private final Path directory;
    private final Map<String, Parsed> parsed = new ConcurrentHashMap<>();

    private record Parsed(FileStamp stamp, Definition definition) {}

    DirectoryStore(Path directory) {
        this.directory = directory;
    }

    @Override
    public List<String> names() {
        return Directories.entries(directory).stream()
                .map(Directories::name)
                .filter(file -> file.endsWith(SUFFIX))
                .map(file -> JdbcUrls.decode(file.substring(0, file.length() - SUFFIX.length())))
                .sorted()
                .toList();
    }

    @Override
    public @Nullable Definition read(String name) {
        Path file = file(name);
        try {
            FileStamp stamp = FileStamp.of(file);
            Parsed known = parsed.get(name);
            if (known == null || !known.stamp().equals(stamp)) {
                known = new Parsed(stamp, DefinitionFormat.read(Files.readString(file)));
                parsed.put(name, known);
            }
            return known.definition();
        } catch (NoSuchFileException e) {
            parsed.remove(name);
            return null;
        } catch (IOException | IllegalArgumentException e) {
            String cause = e instanceof IOException ? e.toString() : e.getMessage();
            return Definition.damaged("Cannot read " + file + ": " + cause + ". Repair the file, or drop the catalog");
        }
    }

    @Override
    public boolean locked(BooleanSupplier change) {
        try {
            Path lockFile = Files.createDirectories(directory).toRealPath().resolve(".lock");
            // A file lock belongs to the whole process. An interned string is the one monitor that all its engines
            // share, whichever class loaders they are in.
            synchronized (lockFile.toString().intern()) {
                try (FileChannel channel = FileChannel.open(lockFile, CREATE, WRITE);
                        FileLock ignored = channel.lock()) {
                    deleteLeftovers();
                    parsed.clear();
                    return change.getAsBoolean();
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void write(String name, Definition definition) {
        try {
            Path partial = Files.createTempFile(directory, PARTIAL, null); // Readable by its owner alone.
            Files.writeString(partial, DefinitionFormat.write(definition), WRITE, SYNC);
            Files.move(partial, file(name), ATOMIC_MOVE);
            parsed.remove(name);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void rename(String name, String newName) {
        try {
            Files.move(file(name), file(newName), ATOMIC_MOVE);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void delete(String name) {
        try {
            Files.delete(file(name));
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void deleteLeftovers() throws IOException {
        try (DirectoryStream<Path> leftovers = Files.newDirectoryStream(directory, PARTIAL + "*")) {
            for (Path file : leftovers) {
                Files.delete(file);
            }
        }
    }

    private Path file(String name) {
        return directory.resolve(URLEncoder.encode(name, UTF_8) + SUFFIX);
    }

    private BraidException failure(IOException cause) {
        return new BraidException(
                ErrorCode.STORAGE_ERROR, "Cannot change the catalogs in " + directory + ": " + cause, cause);
    }
}
