package dev.braid.clickhouse;

import com.clickhouse.jdbc.ClickHouseConnection;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** Raw requests through the HTTP client under a connection, and so with the URL's account, TLS and proxy. */
interface Transport {
    /** The client of the connection's driver, whose API changed in 0.8. */
    @SuppressWarnings("deprecation")
    static Transport under(Connection connection) throws SQLException {
        return connection instanceof ClickHouseConnection old ? new OldTransport(old) : new NewTransport(connection);
    }

    /** Starts a statement. Its result is in the format RowBinaryWithNamesAndTypes; the caller closes it. */
    InputStream query(String sql, String id, Map<String, String> settings) throws SQLException;

    /** The same for a statement that changes something, which is sent at most once. */
    default InputStream change(String sql, String id, Map<String, String> settings) throws SQLException {
        return query(sql, id, settings);
    }

    /** Inserts rows in the same format. The target is a table and its list of columns, in SQL. */
    void insert(String target, List<byte[]> body, String id, Map<String, String> settings) throws SQLException;
}
