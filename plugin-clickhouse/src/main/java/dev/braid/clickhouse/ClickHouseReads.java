package dev.braid.clickhouse;

import dev.braid.spi.ReadRequest;
import dev.braid.spi.Reads;
import dev.braid.spi.RowStream;
import java.sql.Connection;
import java.sql.SQLException;

/** Every read, large or small, is one request for RowBinary. */
record ClickHouseReads(Server server) implements Reads {
    @Override
    public RowStream open(Connection connection, ReadRequest request) throws SQLException {
        return new ClickHouseReader(new Exchange(connection), request, server);
    }

    /** There are no transactions. Each request with a user's query has the setting {@code readonly} instead. */
    @Override
    public void beginReadOnly(Connection connection) {}
}
