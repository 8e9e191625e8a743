package dev.braid.execution;

import dev.braid.spi.ReadRequest;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;

/** The table function through which DuckDB's threads read the fragments of all running queries. */
final class DuckFeeds implements DuckDBTableFunction<Long, Long, Object> {
    private static final String NAME = "braid_feed";

    // DuckDB is given only the keys, so that nothing it forgets to free can keep a catalog alive.
    private final Map<Long, Feed> feeds = new ConcurrentHashMap<>();
    private final AtomicLong keys = new AtomicLong();
    private final int threads;

    private record Feed(List<ReadRequest.Output> columns, Batches rows, long count, Scope scope, AtomicBoolean begun) {}

    DuckFeeds(int threads) {
        this.threads = threads;
    }

    /** Makes this the function of a connection's whole database. */
    void register(Connection connection) throws SQLException {
        DuckDBFunctions.tableFunction()
                .withName(NAME)
                .withParameter(long.class)
                .withFunction(this)
                .register(connection);
    }

    /** Offers a fragment's rows, to be read once before the scope stops. Returns the table in SQL. */
    String offer(Fragment fragment, LocalInputs.Input input, Scope scope) {
        long key = keys.incrementAndGet();
        feeds.put(key, new Feed(fragment.request().columns(), input.rows(), input.count(), scope, new AtomicBoolean()));
        scope.onStop(() -> feeds.remove(key));
        return NAME + "(" + key + ")";
    }

    @Override
    public Long bind(DuckDBTableFunctionBindInfo info) throws SQLException {
        long key = info.getParameter(0).getLong();
        Feed feed = feed(key);
        for (int i = 0; i < feed.columns().size(); i++) {
            try (DuckDBLogicalType type =
                    DuckVectors.carrierType(feed.columns().get(i).mapping().type())) {
                info.addResultColumn("c" + i, type);
            }
        }
        // Never called exact: DuckDB would take that for a promise, and it only needs to order the joins.
        info.setCardinality(feed.count(), false);
        return key;
    }

    @Override
    public Long init(DuckDBTableFunctionInitInfo info) {
        Long key = info.getBindData();
        Feed feed = feed(key);
        if (feed.begun().getAndSet(true)) {
            throw feed.scope().fail(new IllegalStateException("a fragment's rows were asked for twice"));
        }
        info.setMaxThreads(Math.min(threads, 1 + feed.count() / Batch.MAX_ROWS));
        return key;
    }

    @Override
    public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter chunk) {
        Feed feed = feed(info.getBindData());
        try {
            Batch batch = feed.rows().next();
            if (batch == null) {
                return 0;
            }
            for (int i = 0; i < batch.columnCount(); i++) {
                try {
                    DuckVectors.write(batch.column(i), chunk.vector(i));
                } catch (BraidException e) {
                    throw e.in("Column " + feed.columns().get(i).name());
                }
            }
            return batch.rowCount();
        } catch (Throwable e) {
            // DuckDB keeps only the text of an exception, so the scope carries the real one to the caller.
            throw feed.scope().fail(e);
        }
    }

    private Feed feed(Long key) {
        return Objects.requireNonNull(feeds.get(key), "the query has stopped");
    }
}
