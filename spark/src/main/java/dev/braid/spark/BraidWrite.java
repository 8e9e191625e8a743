package dev.braid.spark;

import dev.braid.catalog.Table;
import dev.braid.execution.Destination;
import dev.braid.execution.JointWrite;
import dev.braid.execution.Run;
import dev.braid.spi.WriteRequest;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.write.BatchWrite;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.PhysicalWriteInfo;
import org.apache.spark.sql.connector.write.SupportsTruncate;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.jspecify.annotations.Nullable;

/**
 * A write, on the driver. Each attempt of a task fills a staging table of its own. Spark names one attempt for each
 * partition, and only those are published, all at once, so neither a retry nor a speculative copy adds a row twice.
 */
final class BraidWrite implements BatchWrite {
    private final BraidTable table;
    private final WriteRequest.Mode mode;
    private @Nullable Started started;

    private record Started(Run run, JointWrite joint) implements AutoCloseable {
        @Override
        public void close() {
            try (run) {
                joint.close();
            }
        }
    }

    /** A write that Spark may merely explain, so it holds nothing yet. */
    record Builder(BraidTable table, WriteRequest.Mode mode) implements SupportsTruncate, Write {
        @Override
        public WriteBuilder truncate() {
            return new Builder(table, WriteRequest.Mode.OVERWRITE);
        }

        @Override
        public Write build() {
            return this;
        }

        @Override
        public BatchWrite toBatch() {
            return new BraidWrite(table, mode);
        }

        @Override
        public String toString() {
            return "Braid " + mode + " " + table.name();
        }
    }

    private BraidWrite(BraidTable table, WriteRequest.Mode mode) {
        this.table = table;
        this.mode = mode;
    }

    /** Spark supplies every column. Those that Braid cannot write are left to their defaults. */
    static Destination destination(Table table, WriteRequest.Mode mode) {
        return new Destination(
                table, table.columns().stream().filter(SparkTypes::isSupported).toList(), mode, List.of(), Map.of());
    }

    @Override
    public DataWriterFactory createBatchWriterFactory(PhysicalWriteInfo info) {
        Run run = table.driver().start();
        started = new Started(run, run.writeJointly(destination(table.table(), mode)));
        return new PartWriter.Factory(
                table.driver().shipment(),
                table.reference(),
                mode,
                started.joint().id());
    }

    @Override
    public void commit(WriterCommitMessage[] messages) {
        Map<Long, Long> rowsByPart = Stream.of(messages)
                .map(PartWriter.Written.class::cast)
                .filter(part -> part.rows > 0)
                .collect(Collectors.toMap(part -> part.attempt, part -> part.rows));
        try (Started write = Objects.requireNonNull(started)) {
            started = null;
            write.joint().commit(rowsByPart);
        }
    }

    @Override
    public void abort(WriterCommitMessage[] messages) {
        if (started != null) {
            started.close();
        }
    }

    @Override
    public String toString() {
        return "the write to " + table.name();
    }
}
