package dev.braid.postgresql;

import dev.braid.spi.ReadRequest;
import dev.braid.spi.RowStream;
import dev.braid.spi.SourceColumn;
import dev.braid.spi.Split;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Kind;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/**
 * Reads a query by binary COPY. That format names no types, so the statement casts each column to the type that is
 * decoded. A cast could round the values of a column that has been altered, so the statement also has a condition that
 * parses only if the table's columns have their known types, and that the server then folds away.
 */
final class PostgresqlReader implements RowStream {
    private static final int HEADER_BYTES = 19;
    private static final int TRAILER = -1;

    private final Connection connection;
    private final ReadRequest request;
    private final BinaryDecoder[] decoders;
    private final String statement;
    private @Nullable CopyOut copy;
    private @Nullable CopyRows rows;
    private boolean finished;

    PostgresqlReader(Connection connection, ReadRequest request) {
        this.connection = connection;
        this.request = request;
        List<ReadRequest.Output> columns = request.columns();
        this.decoders = new BinaryDecoder[columns.size()];
        StringJoiner names = new StringJoiner(", ");
        StringJoiner casts = new StringJoiner(", ");
        StringJoiner assertions = new StringJoiner(" OR ").add("true");
        for (int i = 0; i < decoders.length; i++) {
            DataType type = columns.get(i).mapping().type();
            SourceColumn source = columns.get(i).source();
            Wire stored = source == null ? null : Wire.named(source.typeName().replace("[]", ""));
            Wire wire = stored == null ? Wire.holding(type) : stored;
            String name = "c" + i;
            decoders[i] = new BinaryDecoder(wire, type);
            names.add(name);
            casts.add(name + "::" + wire.sql() + (type.kind() == Kind.ARRAY ? "[]" : ""));
            if (stored != null && stored != Wire.TEXT) {
                // COALESCE strips a domain, and only arrays of the very same type compare.
                assertions.add("ARRAY[coalesce(" + name + ", NULL)] = NULL::" + wire.sql() + "[]");
            }
        }
        this.statement = "COPY (SELECT " + casts + " FROM (" + request.sql() + ") q(" + names + ") WHERE " + assertions
                + ") TO STDOUT (FORMAT binary)";
    }

    @Override
    public boolean fill(Batch batch) throws SQLException {
        // The first row has the header before it.
        int header = rows == null ? HEADER_BYTES : 0;
        if (rows == null) {
            copy = begin();
            rows = new CopyRows(connection, copy);
        }
        for (; rows.next(); header = 0) {
            int start = rows.start() + header;
            if (BinaryDecoder.int16(rows.bytes(), start) != TRAILER) {
                decode(rows.bytes(), start + Short.BYTES, rows.end(), batch);
                if (batch.isFull()) {
                    return true;
                }
            }
        }
        finish();
        return false;
    }

    @Override
    public boolean flows() {
        return true;
    }

    @Override
    public synchronized void cancel() throws SQLException {
        if (!finished) {
            finished = true;
            PostgresqlConnections.terminate(connection);
        }
    }

    @Override
    public void close() throws SQLException {
        if (copy != null && copy.isActive()) {
            cancel();
        }
        finish();
    }

    private synchronized void finish() {
        finished = true;
    }

    private CopyOut begin() throws SQLException {
        Split split = request.split();
        if (split != null) {
            PostgresqlReads.joinSnapshot(connection, split);
        }
        try {
            return connection.unwrap(PGConnection.class).getCopyAPI().copyOut(statement);
        } catch (SQLException e) {
            if (isFailedAssertion(e)) {
                throw new BraidException(
                        ErrorCode.SCHEMA_CHANGED, "A column's type has changed at the source: REFRESH the table", e);
            }
            throw e;
        }
    }

    // The message is in the server's language, but the names of the two array types are not.
    private static boolean isFailedAssertion(SQLException failure) {
        String message = String.valueOf(failure.getMessage());
        return "42846".equals(failure.getSQLState())
                || ("42883".equals(failure.getSQLState()) && message.contains("[] = "));
    }

    private void decode(byte[] row, int start, int end, Batch batch) {
        int at = start;
        for (int i = 0; i < decoders.length; i++) {
            try {
                at = decoders[i].decode(row, at, end, batch.column(i));
            } catch (BraidException e) {
                throw request.columns().get(i).unreadable(e);
            }
        }
    }
}
