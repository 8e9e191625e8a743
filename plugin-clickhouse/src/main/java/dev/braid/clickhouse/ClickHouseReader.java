package dev.braid.clickhouse;

import dev.braid.spi.ReadRequest;
import dev.braid.spi.RowStream;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a query as RowBinary, by the types that the result's own header names. */
final class ClickHouseReader implements RowStream {
    private final Exchange exchange;
    private final ReadRequest request;
    private final Server server;
    private final List<String> types = new ArrayList<>();
    private final Codec[] codecs;
    private @Nullable InputStream body;
    private @Nullable Response response;
    private boolean ended;

    ClickHouseReader(Exchange exchange, ReadRequest request, Server server) {
        this.exchange = exchange;
        this.request = request;
        this.server = server;
        this.codecs = new Codec[request.columns().size()];
    }

    @Override
    public boolean fill(Batch batch) throws SQLException {
        if (response == null) {
            response = start();
        }
        Response in = response;
        while (in.hasMore()) {
            for (int i = 0; i < codecs.length; i++) {
                try {
                    codecs[i].read(in, batch.column(i));
                } catch (BraidException e) {
                    throw request.columns().get(i).unreadable(e);
                }
            }
            if (batch.isFull()) {
                return true;
            }
        }
        ended = true;
        exchange.ended();
        return false;
    }

    @Override
    public String describe(int column) {
        return types.get(column);
    }

    @Override
    public void cancel() throws SQLException {
        exchange.stop();
    }

    @Override
    public void close() throws SQLException {
        try (InputStream closing = body) {
            exchange.stop();
        } catch (IOException e) {
            // Stopping a query breaks its result, as it is meant to.
            if (ended) {
                throw Failures.of(e);
            }
        }
    }

    private Response start() throws SQLException {
        body = exchange.query(request.sql(), request.verbatim() ? server.forVerbatim() : server.forQuery());
        Response in = new Response(body);
        if (in.length() != codecs.length) {
            throw new BraidException(
                    ErrorCode.SCHEMA_CHANGED, "The query's columns have changed. Run the statement again");
        }
        for (int i = 0; i < codecs.length; i++) {
            in.string();
        }
        for (ReadRequest.Output column : request.columns()) {
            String type = in.string();
            try {
                codecs[types.size()] =
                        Codec.of(ColumnType.parse(type), column.mapping().type());
            } catch (BraidException e) {
                throw column.unreadable(e);
            }
            types.add(type);
        }
        return in;
    }
}
