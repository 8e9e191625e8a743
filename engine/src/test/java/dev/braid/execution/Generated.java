package dev.braid.execution;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.spi.Dialect;
import dev.braid.spi.ReadRequest;
import dev.braid.spi.Reads;
import dev.braid.spi.RowStream;
import dev.braid.spi.data.Batch;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;

/** A stand-in for a big source, for tables of {@link #COLUMNS}: the numbers from 0, each with some padding. */
class Generated implements Reads, UnaryOperator<Dialect> {
    static final String COLUMNS = "id BIGINT, pad VARCHAR";

    final AtomicLong produced = new AtomicLong();
    final CountDownLatch cancelled = new CountDownLatch(1);
    private final long rows;
    private final byte[] padding;

    Generated(long rows, int paddingBytes) {
        this.rows = rows;
        this.padding = "z".repeat(paddingBytes).getBytes(UTF_8);
    }

    /** Called before each batch, with the number of its first row. */
    void before(long row, Connection connection) throws SQLException {}

    @Override
    public Dialect apply(Dialect dialect) {
        return dialect.with(this);
    }

    @Override
    public RowStream open(Connection connection, ReadRequest request) {
        return new RowStream() {
            private long next;

            @Override
            public boolean fill(Batch batch) throws SQLException {
                before(next, connection);
                while (next < rows && !batch.isFull()) {
                    batch.column(0).appendLong(next++);
                    batch.column(1).appendBytes(padding, 0, padding.length);
                }
                produced.addAndGet(batch.rowCount());
                return next < rows;
            }

            @Override
            public void cancel() {
                cancelled.countDown();
            }

            @Override
            public void close() {}
        };
    }

    /** A source that gives no row until it is cancelled. */
    static Generated blocked() {
        return new Generated(1, 0) {
            @Override
            void before(long row, Connection connection) throws SQLException {
                Rig.until(() -> cancelled.getCount() == 0);
                throw new SQLException("cancelled at the source");
            }
        };
    }

    /** A source whose connection is lost after many rows. */
    static Generated failing() {
        return new Generated(Long.MAX_VALUE, 1) {
            @Override
            void before(long row, Connection connection) throws SQLException {
                if (row > 300_000) {
                    throw new SQLException("the wire was cut", "08006");
                }
            }
        };
    }
}
