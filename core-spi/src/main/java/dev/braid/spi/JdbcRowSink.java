package dev.braid.spi;

import dev.braid.spi.data.Batch;
import dev.braid.spi.data.ColumnVector;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Collectors;

/** Writes each batch as one JDBC batch of INSERT, with each column's {@link ValueWriter}. */
final class JdbcRowSink implements RowSink {
    private final List<WriteRequest.Target> columns;
    private final PreparedStatement insert;
    private long written;

    JdbcRowSink(Connection connection, WriteRequest request) throws SQLException {
        this.columns = request.columns();
        String values =
                columns.stream().map(column -> column.mapping().insert()).collect(Collectors.joining(", "));
        this.insert = connection.prepareStatement(
                "INSERT INTO " + request.tableSql() + " (" + request.columnsSql() + ") VALUES (" + values + ")");
    }

    @Override
    public void write(Batch batch) throws SQLException {
        for (int row = 0; row < batch.rowCount(); row++) {
            for (int i = 0; i < columns.size(); i++) {
                ColumnVector values = batch.column(i);
                if (values.isNull(row)) {
                    insert.setNull(i + 1, columns.get(i).source().jdbcType());
                } else {
                    columns.get(i).mapping().writer().write(insert, i + 1, values, row);
                }
            }
            insert.addBatch();
        }
        for (int count : insert.executeBatch()) {
            written += count == Statement.SUCCESS_NO_INFO ? 1 : Math.max(0, count);
        }
    }

    @Override
    public long finish() {
        return written;
    }

    @Override
    public void cancel() throws SQLException {
        insert.cancel();
    }

    @Override
    public void close() throws SQLException {
        insert.close();
    }
}
