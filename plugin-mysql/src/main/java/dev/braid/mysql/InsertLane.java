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
    private static final int FASTEST_CHUNK = 1 << 20;
    private static final int PACKET_OVERHEAD = 64;

    private final String head;
    private final Form[] forms;
    private final int maxChunk;

    InsertLane(WriteRequest request, int maxPacket) {
        this.head = "INSERT INTO " + request.tableSql() + " (" + request.columnsSql() + ") VALUES ";
        this.forms = Form.of(request);
        this.maxChunk = Math.min(FASTEST_CHUNK, maxPacket - PACKET_OVERHEAD);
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
