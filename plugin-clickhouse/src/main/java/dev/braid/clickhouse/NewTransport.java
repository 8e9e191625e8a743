package dev.braid.clickhouse;

import com.clickhouse.client.api.Client;
import com.clickhouse.client.api.DataStreamWriter;
import com.clickhouse.client.api.insert.InsertSettings;
import com.clickhouse.client.api.query.QuerySettings;
import com.clickhouse.data.ClickHouseFormat;
import com.clickhouse.jdbc.ConnectionImpl;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** The client of drivers from 0.8 on. It reports every failure by an unchecked exception. */
final class NewTransport implements Transport {
    private final ConnectionImpl connection;

    NewTransport(Connection connection) {
        this.connection = (ConnectionImpl) connection;
    }

    @Override
    public InputStream query(String sql, String id, Map<String, String> settings) throws SQLException {
        QuerySettings options =
                new QuerySettings().setQueryId(id).setFormat(ClickHouseFormat.RowBinaryWithNamesAndTypes);
        settings.forEach(options::serverSetting);
        try {
            return connection.getClient().query(sql, options).join().getInputStream();
        } catch (RuntimeException e) {
            throw Failures.of(e);
        }
    }

    @Override
    public void insert(String target, List<byte[]> body, String id, Map<String, String> settings) throws SQLException {
        InsertSettings options = new InsertSettings().setQueryId(id);
        settings.forEach(options::serverSetting);
        DataStreamWriter writer = out -> {
            for (byte[] bytes : body) {
                out.write(bytes);
            }
            out.close();
        };
        Client client = connection.getClient();
        try {
            client.insert(target, writer, ClickHouseFormat.RowBinaryWithNamesAndTypes, options)
                    .join()
                    .close();
        } catch (RuntimeException e) {
            throw Failures.of(e);
        }
    }
}
