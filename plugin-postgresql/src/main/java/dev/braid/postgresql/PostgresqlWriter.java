package dev.braid.postgresql;

import dev.braid.spi.Metadata;
import dev.braid.spi.RowSink;
import dev.braid.spi.SourceColumn;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Writes by COPY: in binary if every column has a known binary form, and else as text. */
final class PostgresqlWriter implements RowSink {
    private final Connection connection;
    private final WriteRequest request;
    private final Metadata metadata;
    private final CopyFormat format;
    private @Nullable CopyIn copy;

    private boolean closed;

    PostgresqlWriter(Connection connection, WriteRequest request, Metadata metadata) {
        this.connection = connection;
        this.request = request;
        this.metadata = metadata;
        List<WriteRequest.Target> columns = request.columns();
        this.format = columns.stream().allMatch(BinaryCopy::takes) ? new BinaryCopy(columns) : new TextCopy(columns);
    }

    @Override
    public void write(Batch batch) throws SQLException {
        if (copy == null) {
            String sql = "COPY " + request.tableSql() + " (" + request.columnsSql() + ") FROM STDIN (FORMAT "
                    + format.name() + ")";
            copy = connection.unwrap(PGConnection.class).getCopyAPI().copyIn(sql);
            send(copy, format.header());
        }
        send(copy, format.rows(batch));
    }

    @Override
    public long finish() throws SQLException {
        if (copy == null) {
            return 0;
        }
        long written = copy.endCopy();
        requireKnownTypes();
        return written;
    }

    @Override
    public synchronized void cancel() throws SQLException {
        if (!closed) {
            PostgresqlConnections.terminate(connection);
        }
    }

    @Override
    public synchronized void close() throws SQLException {
        if (copy != null && copy.isActive()) {
            cancel();
        }
        closed = true;
    }

    private static void send(CopyIn copy, ByteBuffer bytes) throws SQLException {
        copy.writeToCopy(bytes.array(), bytes.arrayOffset(), bytes.limit());
    }

    // The server would read an integer's bytes as a real's, or round to a new scale, without a word.
    // Asked last, under COPY's lock, since an ALTER that was under way at the start has shown by then.
    private void requireKnownTypes() throws SQLException {
        List<SourceColumn> current = metadata.columns(connection, request.table());
        for (WriteRequest.Target column : request.columns()) {
            if (!current.contains(column.source())) {
                throw new BraidException(
                        ErrorCode.SCHEMA_CHANGED,
                        "Column " + column.source().name() + " has changed at the source: REFRESH the table");
            }
        }
    }
}
