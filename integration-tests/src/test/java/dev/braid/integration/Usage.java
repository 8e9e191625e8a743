package dev.braid.integration;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * What this process holds after a collection. Linux tells the resident memory, the open files and DuckDB's native threads;
 * elsewhere the first two are 0, and only Java's threads count.
 *
 * @param connections as the sources count them
 */
record Usage(long heapMb, long residentMb, long threads, long files, long connections) {
    private static final Path PROCESS = Path.of("/proc/self");

    static Usage now(long connections) throws IOException {
        ManagementFactory.getMemoryMXBean().gc();
        long heapMb = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20;
        if (!Files.exists(PROCESS)) {
            return new Usage(heapMb, 0, ManagementFactory.getThreadMXBean().getThreadCount(), 0, connections);
        }
        try (Stream<Path> files = Files.list(PROCESS.resolve("fd"))) {
            return new Usage(heapMb, status("VmRSS:") >> 10, status("Threads:"), files.count(), connections);
        }
    }

    static Usage median(List<Usage> samples) {
        return new Usage(
                median(samples, Usage::heapMb),
                median(samples, Usage::residentMb),
                median(samples, Usage::threads),
                median(samples, Usage::files),
                median(samples, Usage::connections));
    }

    private static long median(List<Usage> samples, ToLongFunction<Usage> figure) {
        return samples.stream().mapToLong(figure).sorted().toArray()[samples.size() / 2];
    }

    private static long status(String label) throws IOException {
        return Files.readAllLines(PROCESS.resolve("status")).stream()
                .filter(line -> line.startsWith(label))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
    }
}
