package dev.braid.clickhouse;

import com.clickhouse.client.ClickHouseException;
import com.clickhouse.client.ClickHouseRequest;
import com.clickhouse.client.ClickHouseResponse;
import com.clickhouse.data.ClickHouseColumn;
import com.clickhouse.data.ClickHouseFormat;
import com.clickhouse.data.ClickHouseWriter;
import com.clickhouse.jdbc.ClickHouseConnection;
import com.clickhouse.jdbc.ClickHouseStatement;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** The client of drivers before 0.8, such as 0.4.6. */
@SuppressWarnings("deprecation")
final class OldTransport implements Transport {
    private final ClickHouseConnection connection;

    /** A driver before 0.4.6, such as 0.4.2, may read a result's header before it hands over the rest. */
    private final boolean takesHeader;

    OldTransport(ClickHouseConnection connection) throws SQLException {
        this.connection = connection;
        this.takesHeader = connection.getMetaData().getDriverVersion().matches("0\\.4\\.[0-5]\\b.*");
    }

    @Override
    public InputStream query(String sql, String id, Map<String, String> settings) throws SQLException {
        try {
            ClickHouseResponse response = request(settings)
                    .format(ClickHouseFormat.RowBinaryWithNamesAndTypes)
                    .query(sql, id)
                    .executeAndWait();
            return takesHeader ? withHeader(response) : response.getInputStream();
        } catch (ClickHouseException e) {
            throw failure(e);
        }
    }

    // The JDK sends a POST again if its answer is cut off, unless it has streamed data.
    @Override
    public InputStream change(String sql, String id, Map<String, String> settings) throws SQLException {
        return stream(sql, List.of(), id, settings).getInputStream();
    }

    @Override
    public void insert(String target, List<byte[]> body, String id, Map<String, String> settings) throws SQLException {
        stream("INSERT INTO " + target, body, id, settings).close();
    }

    private ClickHouseResponse stream(String sql, List<byte[]> body, String id, Map<String, String> settings)
            throws SQLException {
        ClickHouseWriter writer = out -> {
            for (byte[] bytes : body) {
                out.write(bytes);
            }
        };
        try {
            return request(settings)
                    .write()
                    .format(ClickHouseFormat.RowBinaryWithNamesAndTypes)
                    .query(sql, id)
                    .data(writer)
                    .executeAndWait();
        } catch (ClickHouseException e) {
            throw failure(e);
        }
    }

    // This client drops the cause of a network failure, so that is whatever the server has not reported.
    private static SQLException failure(ClickHouseException cause) {
        return Failures.of(new IOException(cause.getMessage(), cause));
    }

    private static InputStream withHeader(ClickHouseResponse response) {
        List<ClickHouseColumn> columns = response.getColumns();
        if (columns.isEmpty()) {
            response.close();
            return InputStream.nullInputStream();
        }
        RowBuffer header = new RowBuffer();
        header.length(columns.size());
        columns.forEach(column -> header.string(column.getColumnName()));
        columns.forEach(column -> header.string(column.getOriginalTypeName()));
        return new SequenceInputStream(new ByteArrayInputStream(header.drain()), response.getInputStream());
    }

    private ClickHouseRequest<?> request(Map<String, String> settings) throws SQLException {
        try (ClickHouseStatement statement = connection.createStatement()) {
            ClickHouseRequest<?> request = statement.getRequest().copy();
            settings.forEach(request::set);
            return request;
        }
    }
}
