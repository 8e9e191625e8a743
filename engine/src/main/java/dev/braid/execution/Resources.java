package dev.braid.execution;

import dev.braid.catalog.Settings;
import java.nio.file.Path;
import java.time.Duration;

/**
 * What an engine's statements may use, all together.
 *
 * @param memoryBytes the memory for local joins, sorts and aggregates, outside the Java heap; past it they spill
 * @param spillDirectory where the engine makes its private directories
 * @param spillBytes the disk for local work, and as much again for rows that wait to be consumed
 * @param readParallelism the most connections that read one table
 * @param silence how long a source may be silent before it is checked, and then again before it is given up; or zero
 */
public record Resources(long memoryBytes, Path spillDirectory, long spillBytes, int readParallelism, Duration silence) {
    public static Resources of(Settings settings) {
        return new Resources(
                settings.getMemoryLimit(),
                settings.getSpillDirectory(),
                settings.getSpillLimit(),
                settings.getReadParallelism(),
                Duration.ofSeconds(settings.getSilenceTimeout()));
    }
}
