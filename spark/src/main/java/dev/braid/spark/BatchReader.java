package dev.braid.spark;

import dev.braid.execution.BatchStream;
import dev.braid.execution.Fragment;
import dev.braid.execution.QueryPlan;
import dev.braid.execution.Run;
import dev.braid.remote.Expression.Symbol;
import dev.braid.spi.ReadRequest;
import dev.braid.spi.data.Batch;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Runs one task's query, and hands its batches to Spark as they are. */
final class BatchReader implements PartitionReader<ColumnarBatch> {
    private final Run run;
    private final BatchStream rows;
    private final StructField[] fields;
    private @Nullable ColumnarBatch current;

    /** What all tasks of a read have in common. */
    record Factory(Shipment shipment, TableReference table, StructType schema) implements PartitionReaderFactory {
        @Override
        public boolean supportColumnarReads(InputPartition partition) {
            return true;
        }

        @Override
        public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
            OpenCatalog open = shipment.open();
            ReadRequest request = ((ReadPart) partition).request(shipment, table.resolve(open.catalog()));
            return new BatchReader(open, request, schema);
        }

        @Override
        public PartitionReader<InternalRow> createReader(InputPartition partition) {
            throw new UnsupportedOperationException("Braid reads column batches only");
        }
    }

    private BatchReader(OpenCatalog open, ReadRequest request, StructType schema) {
        List<Symbol> columns = request.columns().stream()
                .map(column -> new Symbol(column.name(), column.mapping().type()))
                .toList();
        // The fragment lists no table for the engine to check, since the factory has just done so.
        Fragment fragment = new Fragment(0, open.catalog(), List.of(), request, 0, false, null);
        this.fields = schema.fields();
        this.run = open.start();
        this.rows = run.query(new QueryPlan.Remote(columns, fragment));
    }

    @Override
    public boolean next() {
        Batch batch = rows.next();
        if (batch == null) {
            return false;
        }
        SparkVector[] vectors = new SparkVector[fields.length];
        Arrays.setAll(vectors, i -> new SparkVector(fields[i].name(), fields[i].dataType(), batch.column(i)));
        current = new ColumnarBatch(vectors, batch.rowCount());
        return true;
    }

    @Override
    public ColumnarBatch get() {
        return Objects.requireNonNull(current);
    }

    @Override
    public void close() {
        try (run) {
            rows.close();
        }
    }
}
