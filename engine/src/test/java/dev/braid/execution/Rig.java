package dev.braid.execution;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.braid.catalog.CatalogScope;
import dev.braid.catalog.Catalogs;
import dev.braid.catalog.Settings;
import dev.braid.catalog.Table;
import dev.braid.remote.Expression.Symbol;
import dev.braid.spi.CatalogContext;
import dev.braid.spi.Dialect;
import dev.braid.spi.Plugin;
import dev.braid.spi.PluginInfo;
import dev.braid.spi.ReadRequest;
import dev.braid.spi.Rows;
import dev.braid.spi.WriteRequest.Mode;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.TextBuffer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;

/** A runner, and catalogs on H2 whose dialects a test may change. Plans are made by hand. */
final class Rig implements AutoCloseable {
    private final Map<String, UnaryOperator<Dialect>> changes = new HashMap<>();
    private final Map<String, Connection> direct = new HashMap<>();
    private final Catalogs catalogs = new Catalogs(Settings.load(null, Map.of()), List.of(new Changeable()));
    private final CatalogScope scope = catalogs.scope();
    private final Runner runner;

    Rig(Path spill, String... settings) {
        Map<String, String> given = new HashMap<>(Map.of("spill_dir", spill.toString(), "read_parallelism", "3"));
        for (int i = 0; i < settings.length; i += 2) {
            given.put(settings[i], settings[i + 1]);
        }
        this.runner = new Runner(Resources.of(Settings.load(null, given)));
    }

    /** Makes a catalog with one table, {@code t}, and returns that. */
    Table table(String catalog, int poolSize, String columns, UnaryOperator<Dialect> change) {
        String url = "jdbc:h2:mem:" + UUID.randomUUID() + ";DATABASE_TO_LOWER=TRUE";
        changes.put(catalog, change);
        try {
            direct.put(catalog, DriverManager.getConnection(url));
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
        execute(catalog, "CREATE TABLE t (" + columns + ")");
        Map<String, String> properties = Map.of(
                "jdbc_url",
                url,
                "connection_pool_max_size",
                String.valueOf(poolSize),
                "connection_pool_max_wait_time",
                "1000");
        catalogs.create(catalog, "", properties, false);
        return table(catalog);
    }

    Table table(String catalog, int poolSize, String columns) {
        return table(catalog, poolSize, columns, UnaryOperator.identity());
    }

    Table table(String catalog) {
        return scope.get(catalog).table("public", "t");
    }

    /** Runs a statement behind the engine's back. */
    void execute(String catalog, String sql) {
        try {
            Rows.execute(requireNonNull(direct.get(catalog)), sql);
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    /** The first column of a query, run behind the engine's back. */
    List<String> stored(String catalog, String sql) {
        try {
            return Rows.query(requireNonNull(direct.get(catalog)), sql, row -> String.valueOf(row.getString(1)));
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    int connectionsInUse(String catalog) {
        return requireNonNull(catalogs.poolMetrics().get(catalog)).active();
    }

    Runner runner() {
        return runner;
    }

    Run start() {
        return runner.start(ZoneOffset.UTC, Duration.ZERO);
    }

    List<String> rows(QueryPlan plan) {
        try (Run run = start()) {
            return rows(run, plan);
        }
    }

    long insert(Table table, Mode mode, QueryPlan plan) {
        try (Run run = start()) {
            return run.insert(into(table, mode), plan);
        }
    }

    static List<String> rows(Run run, QueryPlan plan) {
        List<String> lines = new ArrayList<>();
        try (BatchStream stream = run.query(plan)) {
            for (Batch batch = stream.next(); batch != null; batch = stream.next()) {
                lines.addAll(lines(batch));
            }
        }
        return lines;
    }

    static long count(BatchStream stream) {
        long rows = 0;
        for (Batch batch = stream.next(); batch != null; batch = stream.next()) {
            rows += batch.rowCount();
        }
        return rows;
    }

    static List<String> lines(Batch batch) {
        return IntStream.range(0, batch.rowCount())
                .mapToObj(row -> IntStream.range(0, batch.columnCount())
                        .mapToObj(i ->
                                new TextBuffer().append(batch.column(i), row).toString())
                        .collect(Collectors.joining(", ")))
                .toList();
    }

    static Destination into(Table table, Mode mode) {
        return new Destination(table, table.columns(), mode, List.of(), Map.of());
    }

    /** A fragment that selects all columns of a table. */
    static Fragment scan(int id, Table table, boolean small) {
        return new Fragment(
                id, table.source(), List.of(table), request(table, "SELECT * FROM t", small), 1e6, false, null);
    }

    static ReadRequest request(Table table, String sql, boolean small) {
        List<ReadRequest.Output> outputs = table.columns().stream()
                .map(column -> new ReadRequest.Output(column.name(), column.mapping(), column.source()))
                .toList();
        return new ReadRequest(sql, List.of(), outputs, small, false, null);
    }

    static QueryPlan remote(Fragment fragment) {
        return new QueryPlan.Remote(
                symbols(fragment.request().columns().stream()
                        .map(column -> column.mapping().type())
                        .toList()),
                fragment);
    }

    /** A plan that reads no fragment ahead. */
    static QueryPlan local(String sql, List<DataType> types, Fragment... fragments) {
        return new QueryPlan.Local(
                symbols(types), List.of(fragments), sql, () -> new Waves(List.of(), List.of(fragments)));
    }

    static QueryPlan constant(Batch... batches) {
        return new QueryPlan.Constant(List.of(), List.of(batches));
    }

    /** A batch of one column. */
    static Batch batch(DataType type, List<? extends @Nullable Object> values) {
        ColumnVector column = new ColumnVector(type, values.size());
        values.forEach(column::append);
        return new Batch(column);
    }

    static List<Symbol> symbols(List<DataType> types) {
        return types.stream().map(type -> new Symbol("x", type)).toList();
    }

    static BraidException assertFails(ErrorCode code, String saying, ThrowingCallable work) {
        BraidException failure = catchThrowableOfType(BraidException.class, work);
        assertThat(failure).hasMessageContaining(saying);
        assertThat(failure.code()).as(failure.getMessage()).isEqualTo(code);
        return failure;
    }

    /** Waits for what another thread is about to bring about. The test's timeout is the limit. */
    static void until(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            pause(5);
        }
    }

    static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    static <T> CompletableFuture<T> aside(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
    }

    @Override
    public void close() throws SQLException {
        runner.close();
        scope.close();
        catalogs.close();
        for (Connection connection : direct.values()) {
            connection.close();
        }
    }

    /** Reads given fragments ahead, one after the other, and counts the rows that it is shown. */
    static final class Waves implements ReadOrder {
        final AtomicLong observed = new AtomicLong();
        private final Queue<Fragment> ahead;
        private final List<Fragment> rest;

        Waves(List<Fragment> ahead, List<Fragment> rest) {
            this.ahead = new ArrayDeque<>(ahead);
            this.rest = rest;
        }

        @Override
        public List<Fragment> next() {
            return Stream.ofNullable(ahead.poll()).toList();
        }

        @Override
        public void observe(Fragment fragment, Batch batch) {
            observed.addAndGet(batch.rowCount());
        }

        @Override
        public List<Fragment> rest() {
            return rest;
        }
    }

    private final class Changeable implements Plugin {
        @Override
        public PluginInfo info() {
            return PluginInfo.of("changeable", SPI_VERSION).serving("jdbc:h2:", "org.h2.Driver");
        }

        @Override
        public Dialect open(CatalogContext catalog, Connection connection) throws SQLException {
            return requireNonNull(changes.get(catalog.name())).apply(Dialect.standard(catalog, connection));
        }
    }
}
