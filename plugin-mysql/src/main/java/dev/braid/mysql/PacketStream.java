package dev.braid.mysql;

import dev.braid.spi.ReadRequest;
import dev.braid.spi.Reads;
import dev.braid.spi.RowStream;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** Lets Connector/J start and end a query, and decodes the rows between straight from the connection's bytes. */
final class PacketStream implements RowStream {
    private final Reads reads;
    private final Connection connection;
    private final ReadRequest request;
    private final ConnectorJ driver;
    private final WireReader[] readers;
    private final RowPackets packets;
    private final Statement statement;
    private @Nullable ResultSet rows;

    PacketStream(Reads reads, Connection connection, ReadRequest request) throws SQLException {
        this.reads = reads;
        this.connection = connection;
        this.request = request;
        this.driver = new ConnectorJ(connection);
        this.readers = request.columns().stream()
                .map(column -> (WireReader) column.mapping().reader())
                .toArray(WireReader[]::new);
        try {
            this.packets = new RowPackets(driver.input());
        } catch (IOException e) {
            throw lost(e);
        }
        this.statement = connection.createStatement();
    }

    @Override
    public boolean fill(Batch batch) throws SQLException {
        if (rows == null) {
            if (request.verbatim()) {
                reads.beginReadOnly(connection);
            }
            reads.stream(connection, statement);
            rows = statement.executeQuery(request.sql());
        }
        int column = 0;
        try {
            while (packets.nextRow()) {
                for (column = 0; column < readers.length; column++) {
                    packets.nextValue(readers[column], batch.column(column));
                }
                packets.endRow();
                if (batch.isFull()) {
                    return true;
                }
            }
            driver.end(rows, packets.lastPacket());
            return false;
        } catch (BraidException e) {
            throw request.columns().get(column).unreadable(e);
        } catch (IOException e) {
            connection.abort(Runnable::run);
            throw lost(e);
        }
    }

    @Override
    public void cancel() throws SQLException {
        connection.abort(Runnable::run);
    }

    @Override
    public void close() throws SQLException {
        statement.close();
    }

    private static SQLException lost(IOException cause) {
        return new SQLNonTransientConnectionException(
                "The result was cut short: " + cause.getMessage(), "08S01", cause);
    }
}
