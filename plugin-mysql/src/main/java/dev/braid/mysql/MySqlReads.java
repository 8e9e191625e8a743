package dev.braid.mysql;

import dev.braid.spi.ReadRequest;
import dev.braid.spi.Reads;
import dev.braid.spi.RowStream;
import dev.braid.spi.Split;
import dev.braid.spi.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Streams every result but those of lookups by key. */
public class MySqlReads implements Reads {
    private final MySqlSessions sessions;
    private final boolean splitsByKey;

    public MySqlReads(MySqlSessions sessions, boolean splitsByKey) {
        this.sessions = sessions;
        this.splitsByKey = splitsByKey;
    }

    @Override
    public RowStream open(Connection connection, ReadRequest request) throws SQLException {
        boolean raw = !request.small()
                && request.parameters().isEmpty()
                && Drivers.isModernConnectorJ(connection)
                && request.columns().stream()
                        .allMatch(column -> column.mapping().reader() instanceof WireReader);
        RowStream rows = raw ? new PacketStream(this, connection, request) : Reads.super.open(connection, request);
        boolean lengthensText =
                request.sql().contains("CONCAT") || request.sql().contains("REPLACE(");
        return new SessionStream(sessions.of(connection), rows, lengthensText);
    }

    @Override
    public void stream(Connection connection, Statement statement) throws SQLException {
        statement.setFetchSize(Integer.MIN_VALUE);
    }

    @Override
    public boolean streamsForFree() {
        return true;
    }

    @Override
    public List<Split> split(Connection connection, TableName table, int parts) throws SQLException {
        return splitsByKey ? KeyRanges.of(connection, table, parts) : List.of();
    }
}
