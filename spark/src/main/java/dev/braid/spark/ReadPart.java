package dev.braid.spark;

import dev.braid.catalog.Table;
import dev.braid.spi.ReadRequest;
import dev.braid.spi.SourceColumn;
import dev.braid.spi.Split;
import dev.braid.spi.TypeMappings;
import dev.braid.spi.data.DataType;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.connector.read.InputPartition;
import org.jspecify.annotations.Nullable;

/**
 * One task's query: a {@link ReadRequest} without the plugin's objects, which cannot travel.
 *
 * @param scan unique to the planned read, of which this is one of some parts
 */
record ReadPart(String sql, List<Output> columns, @Nullable Split split, String scan, int part, int parts)
        implements InputPartition {
    /** A result column, which selects a table's column or is computed. */
    record Output(String name, DataType type, @Nullable SourceColumn source) implements Serializable {
        ReadRequest.Output with(TypeMappings types) {
            return new ReadRequest.Output(name, source == null ? types.computed(type) : types.map(source), source);
        }
    }

    static ReadPart of(ReadRequest request, String scan, int part, int parts) {
        List<Output> columns = request.columns().stream()
                .map(column -> new Output(column.name(), column.mapping().type(), column.source()))
                .toList();
        return new ReadPart(request.sql(), columns, request.split(), scan, part, parts);
    }

    /** The request for the current task, in the snapshot that the other parts have too. */
    ReadRequest request(Shipment catalog, Table table) {
        TypeMappings types = table.source().dialect().types();
        Split current = split == null || split.snapshot().isEmpty()
                ? split
                : new Split(split.condition(), SnapshotEndpoint.ask(catalog, scan, table.remote(), part, parts));
        return new ReadRequest(
                sql,
                List.of(),
                columns.stream().map(column -> column.with(types)).toList(),
                false,
                false,
                current);
    }
}
