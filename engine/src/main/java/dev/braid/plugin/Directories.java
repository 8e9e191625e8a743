package dev.braid.plugin;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the directories of a home, each of which is optional. */
public final class Directories {
    private Directories() {}

    /** What a directory holds, in order and without hidden files. */
    public static List<Path> entries(@Nullable Path directory) {
        if (directory == null || !Files.exists(directory)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.filter(entry -> !name(entry).startsWith("."))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new BraidException(ErrorCode.STORAGE_ERROR, "Cannot list " + directory + ": " + e, e);
        }
    }

    public static String name(Path file) {
        return String.valueOf(file.getFileName());
    }

    static List<Path> jars(@Nullable Path directory) {
        return entries(directory).stream().filter(Directories::isJar).toList();
    }

    static boolean isJar(Path file) {
        return name(file).toLowerCase(Locale.ROOT).endsWith(".jar") && Files.isRegularFile(file);
    }
}
