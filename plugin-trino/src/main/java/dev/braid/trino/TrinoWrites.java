package dev.braid.trino;

import dev.braid.spi.RowSink;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.Writes;
import java.sql.Connection;
import java.sql.SQLException;

/** Few connectors have transactions, so rows that one statement cannot hold are staged first. */
final class TrinoWrites implements Writes {
    @Override
    public Atomicity atomicity(Connection connection, WriteRequest request) {
        return request.isSmallAppend() ? Atomicity.SINK : Atomicity.STAGING;
    }

    @Override
    public RowSink open(Connection connection, WriteRequest request) throws SQLException {
        return new TrinoWriter(connection.createStatement(), request);
    }
}
