package dev.braid.spi;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/**
 * Runs queries; override {@link #open} for a bulk reader. Connections are the driver's own, and arrive in auto-commit
 * mode. The engine rolls back and resets whatever transaction is left on them.
 */
public interface Reads {
    /** A stream that has not started yet, so this does not block. */
    default RowStream open(Connection connection, ReadRequest request) throws SQLException {
        return new JdbcRowStream(this, connection, request);
    }

    /** Makes the driver fetch rows as they are needed, and not all at once. */
    default void stream(Connection connection, Statement statement) throws SQLException {
        statement.setFetchSize(4096);
    }

    /** Whether {@link #stream} costs no round trip, so that a result that is merely expected to be small streams too. */
    default boolean streamsForFree() {
        return false;
    }

    /** Keeps the next query from writing. The default uses a read-only transaction, which is then rolled back. */
    default void beginReadOnly(Connection connection) throws SQLException {
        connection.setReadOnly(true);
        connection.setAutoCommit(false);
    }

    /** Ends a result with rows left unread, before it is closed. Abort the connection if closing would read them. */
    default void abandon(Connection connection, Statement statement) throws SQLException {}

    /**
     * Cuts a table into at most so many parts that all see one snapshot; none if that is not possible or does not pay.
     * The connection stays open, in any transaction begun here, until every part has started, and may read parts too.
     */
    default List<Split> split(Connection connection, TableName table, int parts) throws SQLException {
        return List.of();
    }
}
