package dev.braid.clickhouse;

import dev.braid.spi.RowSink;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Writes RowBinary, after a header that makes the server check each column's type. */
final class ClickHouseWriter implements RowSink {
    /** Each INSERT makes a part that the server has to merge, so rows are sent in few large ones. */
    private static final int INSERT_BYTES = 16 << 20;

    private final Exchange exchange;
    private final WriteRequest request;
    private final Server server;
    private final Codec[] codecs;
    private final RowBuffer out = new RowBuffer();
    private final List<byte[]> body = new ArrayList<>();
    private long buffered;
    private long rows;

    ClickHouseWriter(Exchange exchange, WriteRequest request, Server server) {
        this.exchange = exchange;
        this.request = request;
        this.server = server;
        this.codecs = request.columns().stream()
                .map(column -> Codec.of(
                        ColumnType.parse(column.source().declaredType()),
                        column.mapping().type()))
                .toArray(Codec[]::new);
    }

    @Override
    public void write(Batch batch) throws SQLException {
        if (buffered >= INSERT_BYTES) {
            send();
        }
        if (body.isEmpty()) {
            out.length(codecs.length);
            request.columns().forEach(column -> out.string(column.source().name()));
            request.columns().forEach(column -> out.string(column.source().declaredType()));
        }
        for (int row = 0; row < batch.rowCount(); row++) {
            for (int i = 0; i < codecs.length; i++) {
                try {
                    codecs[i].writeChecked(batch.column(i), row, out);
                } catch (BraidException e) {
                    throw e.in("Column " + request.columns().get(i).source().name());
                }
            }
        }
        byte[] bytes = out.drain();
        body.add(bytes);
        buffered += bytes.length;
        rows += batch.rowCount();
    }

    @Override
    public long finish() throws SQLException {
        if (!body.isEmpty()) {
            send();
        }
        return rows;
    }

    @Override
    public void cancel() throws SQLException {
        exchange.stop();
    }

    @Override
    public void close() {
        body.clear();
    }

    private void send() throws SQLException {
        exchange.insert(request.tableSql() + " (" + request.columnsSql() + ")", body, server);
        body.clear();
        buffered = 0;
    }
}
