package dev.braid.spark;

import dev.braid.catalog.Catalog;
import dev.braid.catalog.Table;
import dev.braid.execution.Run;
import dev.braid.execution.TableWrite;
import dev.braid.spi.TableName;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.data.Batch;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.WriterCommitMessage;

/** Sends the rows of one attempt of one task to a staging table, which is made when the first batch is full. */
final class PartWriter implements DataWriter<InternalRow> {
    private final Catalog catalog;
    private final TableName joint;
    private final long attempt;
    private final RowBatcher batcher;
    private final Run run;
    private final TableWrite write;
    private boolean begun;

    /** What all tasks of a write have in common. */
    record Factory(Shipment shipment, TableReference table, WriteRequest.Mode mode, TableName joint)
            implements DataWriterFactory {
        @Override
        public DataWriter<InternalRow> createWriter(int partition, long attempt) {
            return new PartWriter(this, attempt);
        }
    }

    /** What an attempt has staged. It is not a record, since Kryo cannot carry one. */
    static final class Written implements WriterCommitMessage {
        final long attempt;
        final long rows;

        Written(long attempt, long rows) {
            this.attempt = attempt;
            this.rows = rows;
        }
    }

    private PartWriter(Factory job, long attempt) {
        OpenCatalog open = job.shipment().open();
        Table table = job.table().resolve(open.catalog());
        this.catalog = open.catalog();
        this.joint = job.joint();
        this.attempt = attempt;
        this.batcher = new RowBatcher(table);
        this.run = open.start();
        this.write = run.writePart(BraidWrite.destination(table, job.mode()), joint, attempt);
    }

    @Override
    public void write(InternalRow row) {
        if (batcher.add(row)) {
            send();
        }
    }

    @Override
    public WriterCommitMessage commit() {
        send();
        return new Written(attempt, begun ? write.commit() : 0);
    }

    // The driver drops every part that it finds, but an attempt may outlive its job.
    @Override
    public void abort() {
        boolean interrupted = Thread.interrupted();
        try {
            write.close();
            if (begun) {
                run.dropPart(catalog, joint, attempt);
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public void close() {
        run.close();
    }

    private void send() {
        Batch batch = batcher.take();
        begun |= batch.rowCount() > 0;
        write.write(batch);
    }
}
