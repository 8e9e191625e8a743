package dev.braid.postgresql;

import java.io.IOException;
import java.lang.reflect.Field;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.util.Arrays;
import org.postgresql.copy.CopyOut;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.PGStream;
import org.postgresql.core.QueryExecutorBase;
import org.postgresql.core.VisibleBufferedInputStream;

/**
 * The rows of a running COPY, each a message of its own. An ordinary row is left in the driver's buffer, since the
 * driver would take a lock and make an array for it. The driver reads all else: large rows, notices, errors and the end.
 */
final class CopyRows {
    private static final byte DATA = 'd';
    private static final int HEADER_BYTES = 1 + Integer.BYTES;
    private static final int BUFFER_BYTES = 64 << 10;

    private final CopyOut copy;
    private final VisibleBufferedInputStream input;
    private byte[] bytes = {};
    private int start;
    private int end;

    CopyRows(Connection connection, CopyOut copy) throws SQLException {
        this.copy = copy;
        try {
            Object stream = field(QueryExecutorBase.class, "pgStream")
                    .get(connection.unwrap(BaseConnection.class).getQueryExecutor());
            this.input = (VisibleBufferedInputStream)
                    field(PGStream.class, "pgInput").get(stream);
            if (input.getBuffer().length < BUFFER_BYTES) {
                field(VisibleBufferedInputStream.class, "buffer")
                        .set(input, Arrays.copyOf(input.getBuffer(), BUFFER_BYTES));
            }
        } catch (ReflectiveOperationException e) {
            throw new SQLException("This version of the driver is not supported: " + e, e);
        }
    }

    /** Moves to the next row, unless the COPY is over. The last one's bytes are then gone. */
    boolean next() throws SQLException {
        try {
            if (input.ensureBytes(HEADER_BYTES) && input.getBuffer()[input.getIndex()] == DATA) {
                int size = 1 + BinaryDecoder.int32(input.getBuffer(), input.getIndex() + 1);
                if (size >= HEADER_BYTES && size <= BUFFER_BYTES / 2 && input.ensureBytes(size)) {
                    bytes = input.getBuffer();
                    start = input.getIndex() + HEADER_BYTES;
                    end = input.getIndex() + (int) input.skip(size);
                    return true;
                }
            }
        } catch (IOException e) {
            throw new SQLNonTransientConnectionException("The result was cut short: " + e.getMessage(), "08006", e);
        }
        byte[] row = copy.readFromCopy();
        if (row != null) {
            bytes = row;
            start = 0;
            end = row.length;
        }
        return row != null;
    }

    /** The array that has the row, from {@link #start} up to {@link #end}. */
    byte[] bytes() {
        return bytes;
    }

    int start() {
        return start;
    }

    int end() {
        return end;
    }

    private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
