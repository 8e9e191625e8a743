package dev.braid.execution;

import java.nio.file.Path;

/**
 * What an engine's statements may use, all together.
 *
 * @param memoryBytes the memory for local joins, sorts and aggregates, outside the Java heap; past it they spill
 * @param spillDirectory where the engine makes its private directories
 * @param spillBytes the disk for local work, and as much again for rows that wait to be consumed
 * @param threads the threads for local work, and the most connections that read one table
 */
public record Resources(long memoryBytes, Path spillDirectory, long spillBytes, int threads) {
    /** 1 GiB of memory, the JVM's temporary directory with no limit of Braid's own, and all processors. */
    public static Resources defaults() {
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
        return new Resources(
                1L << 30, temporary, Long.MAX_VALUE, Runtime.getRuntime().availableProcessors());
    }
}
