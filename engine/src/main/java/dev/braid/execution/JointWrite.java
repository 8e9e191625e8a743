package dev.braid.execution;

import dev.braid.spi.TableName;
import java.util.List;
import java.util.Map;

/**
 * A write whose rows come from several processes. Each fills a part with {@link Run#writePart}, and nothing is visible
 * until {@link #commit} takes some of the parts. A part that is tried twice gets two numbers, and only one is taken.
 */
public final class JointWrite implements AutoCloseable {
    private final Loader loader;
    private final Staging.Stage stage;
    private final TableName id;

    JointWrite(Loader loader, Staging.Stage stage) {
        this.loader = loader;
        this.stage = stage;
        this.id = stage.reserveName();
    }

    /** What the writers of the parts know this write by. */
    public TableName id() {
        return id;
    }

    /** Publishes some parts, each given by its number with its count of rows, and returns the total. */
    public long commit(Map<Long, Long> rowsByPart) {
        List<TableName> parts = rowsByPart.keySet().stream()
                .map(number -> Staging.part(id, number))
                .toList();
        return loader.publishParts(
                parts, rowsByPart.values().stream().mapToLong(Long::longValue).sum(), id);
    }

    /** Drops every part, taken or not. */
    @Override
    public void close() {
        stage.close();
    }
}
