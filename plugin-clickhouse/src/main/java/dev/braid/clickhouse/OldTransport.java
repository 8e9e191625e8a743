package dev.braid.clickhouse;

import com.clickhouse.client.ClickHouseException;
import com.clickhouse.client.ClickHouseRequest;
import com.clickhouse.data.ClickHouseFormat;
import com.clickhouse.data.ClickHouseWriter;
import com.clickhouse.jdbc.ClickHouseConnection;
import com.clickhouse.jdbc.ClickHouseStatement;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** The client of drivers before 0.8, such as 0.4.6. */
@SuppressWarnings("deprecation")
final class OldTransport implements Transport {
    private final ClickHouseConnection connection;

    OldTransport(ClickHouseConnection connection) {
        this.connection = connection;
    }

    @Override
    public InputStream query(String sql, String id, Map<String, String> settings) throws SQLException {
        try {

            return request(settings)
                    .format(ClickHouseFormat.RowBinaryWithNamesAndTypes)
                    .query(sql, id)
                    .executeAndWait()
                    .getInputStream();
        } catch (ClickHouseException e) {
            throw Failures.of(e);
        }
    }

    @Override
    public void insert(String target, List<byte[]> body, String id, Map<String, String> settings) throws SQLException {
        ClickHouseWriter writer = out -> {
            for (byte[] bytes : body) {
                out.write(bytes);
            }
        };
        try {
            request(settings)
                    .write()
                    .format(ClickHouseFormat.RowBinaryWithNamesAndTypes)
                    .query("INSERT INTO " + target, id)
                    .data(writer)
                    .executeAndWait()
                    .close();
        } catch (ClickHouseException e) {
            throw Failures.of(e);
        }
    }

    private ClickHouseRequest<?> request(Map<String, String> settings) throws SQLException {
        try (ClickHouseStatement statement = connection.createStatement()) {
            ClickHouseRequest<?> request = statement.getRequest().copy();
            settings.forEach(request::set);
            return request;
        }
    }
}
