package dev.braid.mysql;

import dev.braid.spi.Rows;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.TextBuffer;
import java.sql.Connection;
import java.sql.SQLException;

/** INSERT of many rows. The session is strict, so a value that does not fit fails the statement. */
final class InsertLane implements Lane {
    /** The server parses a statement into a tree, and stores its rows fastest while that tree fits the processor's cache. */
    private static final int NEAR_CHUNK = 64 << 10;

    private static final int FAR_CHUNK = 1 << 20;
    /** A chunk of a byte for each so many nanoseconds of a round trip keeps the server busy for about ten of them. */
    private static final int NANOS_PER_BYTE = 4;

    private static final int PACKET_OVERHEAD = 64;

    private final String head;
    private final Form[] forms;
    private final int maxChunk;

    InsertLane(Connection connection, WriteRequest request, int maxPacket) throws SQLException {
        this.head = "INSERT INTO " + request.tableSql() + " (" + request.columnsSql() + ") VALUES ";
        this.forms = Form.of(request);
        // A small write has no transaction around it, and so must be one statement.
        this.maxChunk = Math.min(request.small() ? FAR_CHUNK : fastestChunk(connection), maxPacket - PACKET_OVERHEAD);
    }

    @Override
    public int maxChunk() {
        return maxChunk;
    }

    @Override
    public void append(TextBuffer chunk, Batch batch, int row) {
        if (chunk.length() == 0) {
            chunk.append(head);
        } else {
            chunk.append(',');
        }
        for (int i = 0; i < forms.length; i++) {
            chunk.append(i == 0 ? '(' : ',');
            appendValue(chunk, forms[i], batch.column(i), row);
        }
        chunk.append(')');
    }

    @Override
    public long send(Connection connection, TextBuffer chunk, int rows) throws SQLException {
        return Rows.execute(connection, chunk.toString());
    }

    private static int fastestChunk(Connection connection) throws SQLException {
        long roundTrip = Long.MAX_VALUE;
        for (int i = 0; i < 3; i++) {
            long start = System.nanoTime();
            Rows.execute(connection, "DO 0");
            roundTrip = Math.min(roundTrip, System.nanoTime() - start);
        }
        return (int) Math.max(NEAR_CHUNK, Math.min(FAR_CHUNK, roundTrip / NANOS_PER_BYTE));
    }

    private static void appendValue(TextBuffer sql, Form form, ColumnVector values, int row) {
        if (values.isNull(row)) {
            sql.append("NULL");
            return;
        }
        switch (form) {
            case TEXT -> MySqlSyntax.appendLiteral(sql, values.bytes(), values.start(row), values.end(row));
            case HEX -> form.append(sql.append('X').append('\''), values, row).append('\'');
            case TEMPORAL -> form.append(sql.append('\''), values, row).append('\'');
            default -> form.append(sql, values, row);
        }
    }
}
