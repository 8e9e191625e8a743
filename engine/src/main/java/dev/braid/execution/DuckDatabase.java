package dev.braid.execution;

import dev.braid.function.LocalDialect;
import dev.braid.spi.Rows;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** An engine's embedded DuckDB, which starts with the first query that needs it. Any thread may call it. */
final class DuckDatabase implements AutoCloseable {
    private static final int MAX_IDLE = 16;
    // Each thread keeps buffers that cannot be spilled, so with too many a join fails where it could have finished.
    private static final long BYTES_PER_THREAD = 128L << 20;
    private static final long NO_SPILL_LIMIT = 1L << 60;
    private static final List<String> SWITCHED_OFF = List.of(
            "autoinstall_known_extensions",
            "autoload_known_extensions",
            "allow_community_extensions",
            "allow_persistent_secrets",
            "preserve_insertion_order",
            "delim_join_as_cte",
            "enable_external_access");

    private final int threads;
    private final Resources resources;
    private final Supplier<Path> directory;
    private final Deque<DuckDBConnection> idle = new ArrayDeque<>();
    private volatile @Nullable Started started;
    private boolean closed;

    private record Started(DuckDBConnection first, DuckFeeds feeds) {}

    DuckDatabase(Resources resources, Supplier<Path> directory) {
        long affordable = Math.max(1, resources.memoryBytes() / BYTES_PER_THREAD);
        this.threads = (int) Math.min(Runtime.getRuntime().availableProcessors(), affordable);
        this.resources = resources;
        this.directory = directory;
    }

    /** Reads the plan's fragments in their order, and starts its query on them. */
    Batches run(QueryPlan.Local plan, Scans scans, Scope scope) {
        Started ready = started;
        // The first start takes about as long as the reads ahead may, so the two overlap.
        CompletableFuture<Started> starting =
                ready == null ? scope.start(this::start) : CompletableFuture.completedFuture(ready);
        LocalInputs inputs = new LocalInputs(plan, scans);
        DuckFeeds feeds = scope.await(starting).feeds();
        return new DuckQuery(
                this, new DuckSql(plan, fragment -> feeds.offer(fragment, inputs.of(fragment), scope)), scope);
    }

    synchronized DuckDBConnection take() throws SQLException {
        DuckDBConnection first = start().first();
        return idle.isEmpty() ? first.duplicate() : idle.pop();
    }

    /** Takes a connection back. One whose query did not end cleanly still holds that query's memory, and is closed. */
    void giveBack(DuckDBConnection connection, boolean clean) {
        synchronized (this) {
            if (clean && !closed && idle.size() < MAX_IDLE) {
                idle.push(connection);
                return;
            }
        }
        close(connection);
    }

    @Override
    public synchronized void close() {
        closed = true;
        while (!idle.isEmpty()) {
            close(idle.pop());
        }
        Started running = started;
        if (running != null) {
            close(running.first());
        }
    }

    private synchronized Started start() {
        Started running = started;
        if (closed) {
            throw new BraidException(ErrorCode.CLOSED, "The engine was closed");
        } else if (running != null) {
            return running;
        }
        DuckDBConnection first = null;
        try {
            first = DuckDBConnection.newConnection("jdbc:duckdb:", false, null, settings());
            running = new Started(first, setUp(first));
            started = running;
            return running;
        } catch (SQLException | LinkageError e) {
            if (first != null) {
                close(first);
            }
            throw new BraidException(ErrorCode.INTERNAL_ERROR, "Cannot start the embedded DuckDB: " + e, e);
        }
    }

    private Properties settings() {
        Properties settings = new Properties();
        settings.setProperty("jdbc_stream_results", "true");
        settings.setProperty("jdbc_instance_cache", "false");
        settings.setProperty("threads", String.valueOf(threads));
        settings.setProperty("memory_limit", resources.memoryBytes() + "B");
        settings.setProperty("temp_directory", directory.get().resolve("local").toString());
        // Nothing is stored, so one query's fault is no reason to refuse all later ones.
        settings.setProperty("disable_database_invalidation", "true");
        return settings;
    }

    private DuckFeeds setUp(DuckDBConnection connection) throws SQLException {
        DuckFeeds feeds = new DuckFeeds(threads);
        feeds.register(connection);
        // Left to itself, DuckDB would keep for ever to the space that was free at its first spill.
        long spillBytes = Math.min(resources.spillBytes(), NO_SPILL_LIMIT);
        Rows.execute(connection, "SET GLOBAL max_temp_directory_size = '" + spillBytes + "B'");
        for (String setting : SWITCHED_OFF) {
            Rows.execute(connection, "SET GLOBAL " + setting + " = false");
        }
        // A fragment's rows arrive once, and these rewrites copy a scan so that it is read twice.
        Rows.execute(connection, "SET GLOBAL disabled_optimizers = 'cte_inlining,window_self_join'");
        Rows.execute(connection, "SET GLOBAL TimeZone = 'UTC'");
        Rows.execute(connection, "SET GLOBAL Calendar = 'gregorian'");
        LocalDialect.install(connection);
        Rows.execute(connection, "SET GLOBAL lock_configuration = true");
        return feeds;
    }

    private static void close(DuckDBConnection connection) {
        try {
            connection.close();
        } catch (SQLException e) {
            LoggerFactory.getLogger(DuckDatabase.class).warn("Cannot close a connection to DuckDB", e);
        }
    }
}
