package dev.braid.mysql;

import dev.braid.spi.Rows;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.Escapes;
import dev.braid.spi.data.TextBuffer;
import java.io.ByteArrayInputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * LOAD DATA LOCAL from memory. Even a strict session only warns when it skips a row or changes a value here, so each
 * chunk runs in a transaction and any warning fails it.
 */
final class LoadDataLane implements Lane {
    private static final int UNSAFE_FOR_BINARY_LOG = 1592;
    private static final Escapes ESCAPES = Escapes.of(Map.of('\\', "\\\\", '\t', "\\t", '\n', "\\n"));

    private final Form[] forms;
    private final String sql;

    LoadDataLane(WriteRequest request) {
        this.forms = Form.of(request);
        List<String> fields = new ArrayList<>();
        List<String> conversions = new ArrayList<>();
        for (int i = 0; i < forms.length; i++) {
            String column =
                    request.syntax().quote(request.columns().get(i).source().name());
            boolean converted = forms[i] == Form.HEX || forms[i] == Form.FLAG;
            String variable = "@braid" + i;
            fields.add(converted ? variable : column);
            if (converted) {
                conversions.add(
                        column + (forms[i] == Form.HEX ? " = UNHEX(" + variable + ")" : " = " + variable + " + 0"));
            }
        }
        this.sql = "LOAD DATA LOCAL INFILE 'braid' INTO TABLE " + request.tableSql() + " CHARACTER SET utf8mb4"
                + " FIELDS TERMINATED BY X'09' ESCAPED BY X'5C' LINES TERMINATED BY X'0A' (" + String.join(", ", fields)
                + ")"
                + (conversions.isEmpty() ? "" : " SET " + String.join(", ", conversions));
    }

    @Override
    public int maxChunk() {
        return 4 << 20;
    }

    @Override
    public void append(TextBuffer chunk, Batch batch, int row) {
        for (int i = 0; i < forms.length; i++) {
            ColumnVector values = batch.column(i);
            if (values.isNull(row)) {
                chunk.append('\\').append('N');
            } else if (forms[i] == Form.TEXT) {
                chunk.append(values.bytes(), values.start(row), values.end(row), ESCAPES);
            } else {
                forms[i].append(chunk, values, row);
            }
            chunk.append(i + 1 < forms.length ? '\t' : '\n');
        }
    }

    @Override
    public long send(Connection connection, TextBuffer chunk, int rows) throws SQLException {
        if (!connection.getAutoCommit()) {
            return load(connection, chunk, rows);
        }
        // On a failure the engine finds the transaction open, and rolls it back.
        connection.setAutoCommit(false);
        long loaded = load(connection, chunk, rows);
        connection.setAutoCommit(true);
        return loaded;
    }

    private long load(Connection connection, TextBuffer chunk, int rows) throws SQLException {
        long loaded;
        try (Statement statement = connection.createStatement()) {
            loaded = new ConnectorJ(connection)
                    .load(statement, sql, new ByteArrayInputStream(chunk.bytes(), 0, chunk.length()));
        }
        List<SQLException> listed = Rows.query(connection, "SHOW WARNINGS", row -> {
            int code = row.getInt("Code");
            return new SQLException(row.getString("Message"), sqlState(code), code);
        });
        for (SQLException warning : listed) {
            if (warning.getErrorCode() != UNSAFE_FOR_BINARY_LOG) {
                throw warning;
            }
        }
        // A server can be set to list fewer warnings than it counts.
        int warnings = Rows.query(connection, "SHOW COUNT(*) WARNINGS", row -> row.getInt(1))
                .get(0);
        if (loaded != rows || warnings > listed.size()) {
            throw new SQLException(
                    "The server stored " + loaded + " of " + rows + " rows, with " + warnings + " warnings", "22000");
        }
        return loaded;
    }

    /** The SQLState that a warning's code would have as an error. */
    private static String sqlState(int code) {
        return switch (code) {
            case 1048, 1062, 1216, 1263, 1452, 3819, 4025 -> "23000";
            case 1264, 1406 -> "22003";
            default -> "22000";
        };
    }
}
