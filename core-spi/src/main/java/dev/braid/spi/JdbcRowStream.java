package dev.braid.spi;

import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** Reads a query through a {@link ResultSet}, with each column's {@link ValueReader}. */
final class JdbcRowStream implements RowStream {
    private final Reads reads;
    private final Connection connection;
    private final ReadRequest request;
    private final ValueReader[] readers;
    private volatile @Nullable Statement statement;
    private @Nullable ResultSet rows;
    private String @Nullable [] descriptions;
    private boolean ended;

    JdbcRowStream(Reads reads, Connection connection, ReadRequest request) {
        this.reads = reads;
        this.connection = connection;
        this.request = request;
        this.readers = request.columns().stream()
                .map(column -> column.mapping().reader())
                .toArray(ValueReader[]::new);
    }

    @Override
    public boolean fill(Batch batch) throws SQLException {
        if (rows == null) {
            rows = start();
            descriptions = request.small() ? describe(rows.getMetaData()) : null;
        }
        ResultSet row = rows;
        int column = 0;
        try {
            while (row.next()) {
                for (column = 0; column < readers.length; column++) {
                    readers[column].read(row, column + 1, batch.column(column));
                }
                if (batch.isFull()) {
                    return true;
                }
            }
        } catch (BraidException e) {
            throw request.columns().get(column).unreadable(e);
        }
        ended = true;
        return false;
    }

    @Override
    public @Nullable String describe(int column) {
        return descriptions == null ? null : descriptions[column];
    }

    @Override
    public void cancel() throws SQLException {
        Statement running = statement;
        if (running != null) {
            running.cancel();
        }
    }

    @Override
    public void close() throws SQLException {
        try (Statement running = statement) {
            statement = null;
            if (running != null && rows != null && !ended) {
                reads.abandon(connection, running);
            }
        }
    }

    // Before the first row, since some drivers close a result after its last.
    private String[] describe(ResultSetMetaData result) throws SQLException {
        String[] columns = new String[readers.length];
        for (int i = 1; i <= columns.length; i++) {
            columns[i - 1] = result.getColumnTypeName(i) + ' ' + result.getPrecision(i) + ' ' + result.getScale(i);
        }
        return columns;
    }

    private ResultSet start() throws SQLException {
        if (request.verbatim()) {
            reads.beginReadOnly(connection);
        }
        if (request.parameters().isEmpty()) {
            Statement plain = connection.createStatement();
            statement = plain;
            if (!request.small() || reads.streamsForFree()) {
                reads.stream(connection, plain);
            }
            return plain.executeQuery(request.sql());
        }
        PreparedStatement prepared = connection.prepareStatement(request.sql());
        statement = prepared;
        for (int i = 0; i < request.parameters().size(); i++) {
            prepared.setLong(i + 1, request.parameters().get(i));
        }
        return prepared.executeQuery();
    }
}
