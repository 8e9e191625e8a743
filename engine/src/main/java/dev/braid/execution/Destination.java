package dev.braid.execution;

import dev.braid.catalog.Source;
import dev.braid.catalog.Table;
import dev.braid.catalog.TableColumn;
import dev.braid.spi.WriteRequest;
import java.util.List;
import java.util.Map;

/**
 * Where rows are written, and how.
 *
 * @param columns the columns written, in the order of each batch
 * @param partitions the partitions that an overwrite replaces; none means the whole table
 * @param options the plugin's own catalog properties that this write overrides
 */
public record Destination(
        Table table,
        List<TableColumn> columns,
        WriteRequest.Mode mode,
        List<String> partitions,
        Map<String, String> options) {

    Source source() {
        return table.source();
    }

    /** This destination, in the mode that its plugin gives a table writer. */
    public Destination inWriterMode() {
        return new Destination(
                table, columns, source().dialect().writes().writerMode(mode, options), partitions, options);
    }

    /** The write as its plugin sees it. */
    public WriteRequest request(boolean small) {
        List<WriteRequest.Target> targets = columns.stream()
                .map(column -> new WriteRequest.Target(column.source(), column.mapping()))
                .toList();
        return new WriteRequest(
                table.remote(),
                targets,
                mode,
                partitions,
                options,
                small,
                source().dialect().syntax());
    }
}
