package dev.braid;

import static dev.braid.TestEngine.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.braid.spi.Metadata;
import dev.braid.spi.Syntax;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SessionTest {
    /** H2 would take hours over it, and can be cancelled. */
    private static final String ENDLESS = "SELECT * FROM endless";

    @RegisterExtension
    final TestEngine engine = new TestEngine();

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private Session session;

    @BeforeEach
    void createTables() throws SQLException {
        session = engine.session();
        engine.atSource(
                "CREATE TABLE shop.n AS SELECT CAST(\"X\" AS int) AS id FROM system_range(1, 5000)",
                "CREATE VIEW shop.endless AS SELECT max(a.id + b.id + c.id) AS id FROM shop.n a, shop.n b, shop.n c",
                "CREATE TABLE shop.t(id int PRIMARY KEY, name varchar(3), born date)");
    }

    @AfterEach
    void stopThreads() {
        threads.shutdownNow();
    }

    @Test
    void aResultGivesTypedValuesAndTheirText() {
        engine.update("INSERT INTO t VALUES (?, ?, ?)", 1, null, LocalDate.of(2024, 2, 29));

        try (Result result = session.execute("SELECT * FROM t WHERE id = ?", 1)) {
            assertThat(result.columns())
                    .containsExactly(
                            new Column("id", DataType.INT),
                            new Column("name", DataType.varchar(3)),
                            new Column("born", DataType.DATE));
            assertFails(() -> result.get(0), ErrorCode.INVALID_PARAMETER, "next()");
            assertThat(result.next()).isTrue();
            assertThat(result.get(0)).isEqualTo(1);
            assertThat(result.getString(1)).isNull();
            assertThat(result.get(2)).isEqualTo(LocalDate.of(2024, 2, 29));
            assertThat(result.getString(2)).isEqualTo("2024-02-29");
            assertFails(() -> result.get(3), ErrorCode.COLUMN_NOT_FOUND, "0 to 2");
            assertThat(result.next()).isFalse();
            assertThat(result.next()).isFalse();
        }
    }

    @Test
    void readingByRowAndByBatchInTurnLosesNoRow() {
        List<Object> ids = new ArrayList<>();
        try (Result result = session.execute("SELECT id FROM n ORDER BY id")) {
            while (result.next()) {
                ids.add(result.get(0));
                Batch rest = result.nextBatch();
                IntStream.range(0, rest == null ? 0 : rest.rowCount())
                        .forEach(row -> ids.add(rest.column(0).get(row)));
            }
        }

        assertThat(ids).isEqualTo(IntStream.rangeClosed(1, 5000).boxed().toList());
        assertThat(session.progress()).isEqualTo(new Progress(5000, 0));
    }

    @Test
    void parametersMustMatchTheMarks() {
        assertFails(() -> session.execute("SELECT ?, ?", 1), ErrorCode.INVALID_PARAMETER, "has 2", "given 1");
        assertFails(() -> session.execute("SELECT ?", new Object()), ErrorCode.UNSUPPORTED_TYPE, "java.lang.Object");
        assertThat(engine.rows("SELECT ? IS NULL", (Object[]) null)).containsExactly("true");
    }

    @Test
    void updateRefusesAQuery() {
        assertFails(() -> session.update("SELECT 1"), ErrorCode.INVALID_STATEMENT, "execute");
    }

    @Test
    void describingRunsNothing() throws SQLException {
        assertThat(session.prepare(ENDLESS + " WHERE id = ?").describe())
                .extracting(Column::name)
                .containsExactly("id");
        assertThat(session.prepare("EXPLAIN ANALYZE DELETE FROM n").describe()).hasSize(1);
        assertThat(session.prepare("DELETE FROM n").describe()).isEmpty();

        assertThat(engine.fromSource("SELECT count(*) FROM shop.n")).containsExactly("5000");
    }

    @Test
    void aBatchOfInsertsIsOneWrite() throws SQLException {
        Prepared insert = session.prepare("INSERT INTO t(id, name) VALUES (?, upper(?))");

        assertThat(insert.isBatchOneWrite()).isTrue();
        assertThat(insert.executeBatch(List.of(new Object[] {1, "a"}, new Object[] {2, "b"})))
                .containsExactly(1, 1);
        assertFails(
                () -> insert.executeBatch(List.of(new Object[] {3, "c"}, new Object[] {1, "d"})),
                ErrorCode.CONSTRAINT_VIOLATED);
        assertThat(engine.fromSource("SELECT name FROM shop.t ORDER BY id")).containsExactly("A", "B");
    }

    @Test
    void aBatchOfOtherStatementsRunsOneByOne() {
        Prepared delete = session.prepare("DELETE FROM n WHERE id <= ?");

        assertThat(delete.executeBatch(List.of(new Object[] {2}, new Object[] {5})))
                .containsExactly(2, 3);
    }

    @Test
    void cancellingAPreparedStatementLeavesTheSessionsOtherResultsOpen() throws Exception {
        try (Result other = session.execute("SELECT id FROM n")) {
            Prepared endless = session.prepare("CREATE TABLE copy AS " + ENDLESS);
            Future<BraidException> failure = failureOnceAtSource(endless::execute);

            endless.cancel();

            assertThat(failure.get().code()).isEqualTo(ErrorCode.CANCELLED);
            assertThat(TestEngine.rows(other)).hasSize(5000);
            assertThat(engine.rows("SHOW TABLES LIKE 'copy'")).isEmpty();
        }
    }

    @Test
    void anInterruptedCreateTableLeavesNoTable() throws Exception {
        Future<BraidException> failure = failureOnceAtSource(() -> engine.update("CREATE TABLE copy AS " + ENDLESS));

        threads.shutdownNow();

        assertThat(failure.get().code()).isEqualTo(ErrorCode.CANCELLED);
        assertThat(engine.rows("SHOW TABLES LIKE 'copy'")).isEmpty();
    }

    @Test
    void aCancelledSessionRunsItsNextStatement() throws Exception {
        Future<BraidException> failure = failureOnceAtSource(() -> engine.rows(ENDLESS));

        session.cancel();

        assertThat(failure.get().code()).isEqualTo(ErrorCode.CANCELLED);
        assertThat(engine.rows("SELECT id FROM n WHERE id = 1")).containsExactly("1");
    }

    @Test
    void aCancelledResultKeepsFailingAndNeverJustEnds() {
        try (Result result = session.execute("SELECT id FROM n")) {
            assertThat(result.nextBatch()).isNotNull();

            result.cancel();

            assertFails(result::nextBatch, ErrorCode.CANCELLED);
            assertFails(result::next, ErrorCode.CANCELLED);
        }
    }

    @Test
    void aStatementPastItsTimeLimitIsStopped() {
        Prepared endless = session.prepare(ENDLESS);
        endless.timeout(Duration.ofMillis(50));
        assertFails(() -> TestEngine.rows(endless.execute()), ErrorCode.TIMED_OUT);

        engine.update("SET query_timeout = 1");
        engine.assertFails(ENDLESS, ErrorCode.TIMED_OUT);
    }

    @Test
    void cancelDoesNotWaitForASourceThatIsSlowToGiveMetadata() throws Exception {
        Semaphore asked = new Semaphore(0);
        Semaphore answer = new Semaphore(0);
        engine.restart(
                Braid.builder(),
                dialect -> dialect.with(new Metadata() {
                    @Override
                    public List<String> databases(Connection connection) {
                        asked.release();
                        answer.acquireUninterruptibly();
                        return List.of();
                    }
                }));
        Future<?> cancelled = threads.submit(() -> engine.assertFails("SHOW DATABASES FROM h2", ErrorCode.CANCELLED));
        asked.acquire();

        engine.session().cancel();

        assertThat(cancelled).succeedsWithin(Duration.ofSeconds(20));
        answer.release();
    }

    @Test
    void closingASessionEndsItsResults() {
        Result result = session.execute("SELECT id FROM n");

        session.close();

        assertFails(result::next, ErrorCode.CLOSED);
        engine.assertFails("SHOW CATALOGS", ErrorCode.CLOSED, "session");
    }

    @Test
    void closingTheEngineStopsItsStatementsAndFreesItsConnections() throws Exception {
        Future<BraidException> failure = failureOnceAtSource(() -> engine.rows(ENDLESS));

        engine.braid().close();

        assertThat(failure.get().code()).isEqualTo(ErrorCode.CANCELLED);
        assertFails(engine.braid()::openSession, ErrorCode.CLOSED, "engine");
        while (engine.fromSource("SELECT 1 FROM information_schema.sessions").size() > 1) {
            Thread.sleep(10);
        }
    }

    @Test
    void manyThreadsShareASession() throws Exception {
        List<Callable<List<String>>> lookups = IntStream.rangeClosed(1, 8)
                .<Callable<List<String>>>mapToObj(id -> () -> {
                    engine.update("INSERT INTO t(id) VALUES (?)", id);
                    return engine.rows("SELECT id FROM t WHERE id = ?", id);
                })
                .toList();

        List<Future<List<String>>> results = threads.invokeAll(lookups);

        for (int i = 0; i < results.size(); i++) {
            assertThat(results.get(i).get()).containsExactly(String.valueOf(i + 1));
        }
    }

    @Test
    void anErrorFromAPluginFailsOnlyItsStatement() {
        AtomicReference<Error> fault = new AtomicReference<>();
        engine.restart(
                Braid.builder(),
                dialect -> dialect.with(new Syntax() {
                    @Override
                    public String quote(String name) {
                        if (name.equals("id") && fault.get() != null) {
                            throw fault.getAndSet(null);
                        }
                        return Syntax.super.quote(name);
                    }
                }));

        fault.set(new NoClassDefFoundError("lost/Helper"));
        engine.assertFails("SELECT id FROM h2.shop.t WHERE id = 1", ErrorCode.INTERNAL_ERROR, "lost/Helper");
        fault.set(new StackOverflowError());
        engine.assertFails("SELECT id FROM h2.shop.t WHERE id = 1", ErrorCode.LIMIT_EXCEEDED, "too deeply");

        assertThat(engine.rows("SELECT id FROM h2.shop.t WHERE id = 1")).isEmpty();
    }

    /** Starts some work on another thread, and returns once the source is busy with the endless view. */
    private Future<BraidException> failureOnceAtSource(Runnable work) throws Exception {
        Future<BraidException> failure = threads.submit(() -> catchThrowableOfType(BraidException.class, work::run));
        String busy = "SELECT 1 FROM information_schema.sessions WHERE executing_statement LIKE '%\"end' || 'less\"%'";
        while (!failure.isDone() && engine.fromSource(busy).isEmpty()) {
            Thread.sleep(10);
        }
        return failure;
    }
}
