package dev.braid.sqlserver;

import dev.braid.spi.Reads;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** The driver streams by itself, but reads the rest of a result when it is closed. */
final class SqlServerReads implements Reads {
    @Override
    public void abandon(Connection connection, Statement statement) throws SQLException {
        statement.cancel();
    }
}
