package dev.braid.trino;

import dev.braid.spi.RowSink;
import dev.braid.spi.TypeMapping;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.TextBuffer;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.StringJoiner;

/**
 * Sends as many rows as a statement holds, as one JSON text that the server takes apart. It plans a VALUES list cell by
 * cell, which is many times slower.
 */
final class TrinoWriter implements RowSink {
    private final Statement statement;
    private final String head;
    private final String tail;
    private final int room;
    private final StringBuilder rows = new StringBuilder();
    private final TextBuffer row = new TextBuffer();
    private long written;

    TrinoWriter(Statement statement, WriteRequest request) {
        StringJoiner values = new StringJoiner(", ");
        StringJoiner fields = new StringJoiner(", ");
        StringJoiner names = new StringJoiner(", ");
        for (int i = 0; i < request.columns().size(); i++) {
            TypeMapping mapping = request.columns().get(i).mapping();
            values.add(mapping.insert().replace("?", "c" + i));
            fields.add("c" + i + (mapping.type().kind() == Kind.ARRAY ? " ARRAY(VARCHAR)" : " VARCHAR"));
            names.add("c" + i);
        }
        this.statement = statement;
        this.head = "INSERT INTO " + request.tableSql() + " (" + request.columnsSql() + ") SELECT " + values
                + " FROM UNNEST(CAST(json_parse('[";
        this.tail = "]') AS ARRAY(ROW(" + fields + ")))) t(" + names + ")";
        this.room = request.isSmallAppend()
                ? Integer.MAX_VALUE
                : request.syntax().maxStatementLength() - head.length() - tail.length();
    }

    @Override
    public void write(Batch batch) throws SQLException {
        for (int at = 0; at < batch.rowCount(); at++) {
            row.truncate(0);
            for (int i = 0; i < batch.columnCount(); i++) {
                append(row.append(i == 0 ? '[' : ','), batch.column(i), at);
            }
            String json = row.append(']').toString().replace("'", "''");
            if (rows.length() + json.length() >= room) {
                send();
            }
            rows.append(rows.isEmpty() ? "" : ",").append(json);
        }
    }

    @Override
    public long finish() throws SQLException {
        send();
        return written;
    }

    @Override
    public void cancel() throws SQLException {
        statement.cancel();
    }

    @Override
    public void close() throws SQLException {
        statement.close();
    }

    // Numbers are strings too, since the server would read a JSON number as a double.
    private static void append(TextBuffer json, ColumnVector values, int at) {
        if (values.isNull(at) || values.holdsBytes()) {
            json.appendJson(values, at);
        } else if (values.type().kind() == Kind.ARRAY) {
            json.append('[');
            for (int i = values.start(at); i < values.end(at); i++) {
                append(i > values.start(at) ? json.append(',') : json, values.elements(), i);
            }
            json.append(']');
        } else {
            json.append('"').append(values, at).append('"');
        }
    }

    private void send() throws SQLException {
        if (!rows.isEmpty()) {
            written += statement.executeLargeUpdate(head + rows + tail);
            rows.setLength(0);
        }
    }
}
