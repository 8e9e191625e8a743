package dev.braid.integration;

import static dev.braid.integration.Waiting.aside;
import static dev.braid.integration.Waiting.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.braid.Result;
import dev.braid.TableWriter;
import dev.braid.spi.Rows;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.PrivateServer;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TcpProxy;
import dev.braid.testkit.server.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What reads and writes promise when a real server is cut off, silent or killed, and when they are stopped. */
class SourceFaultsIT {
    @Nested
    class OnPostgresql extends Promises {
        OnPostgresql() {
            super(
                    ServerKind.POSTGRESQL,
                    "pg_sleep",
                    "SELECT query FROM pg_stat_activity WHERE datname = current_database() AND state <> 'idle'",
                    "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'");
        }

        @Test
        void aTransactionWhoseCommitIsCutOffIsReportedAsUnknown() {
            database.execute(
                    "CREATE TABLE slow (id int)",
                    "CREATE FUNCTION linger() RETURNS trigger AS 'BEGIN PERFORM pg_sleep(1); RETURN NULL; END' LANGUAGE plpgsql",
                    "CREATE CONSTRAINT TRIGGER linger AFTER INSERT ON slow INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION linger()");
            CompletableFuture<?> writing = aside(() -> engine.assertQuery("INSERT INTO slow VALUES (1), (2)")
                    .fails(ErrorCode.OUTCOME_UNKNOWN, "far.public.slow"));
            until(() -> database.query(runningStatements).contains("COMMIT"));
            proxy.cut();
            writing.join();
            until(() -> database.query("SELECT id FROM slow").size() == 2);
        }

        @Test
        void aParallelReadUnderConcurrentWritesSeesOneSnapshot() {
            database.execute(
                    "CREATE TABLE accounts AS SELECT g id, 0 balance, repeat('z', 60) pad FROM generate_series(1, 120000) g",
                    "CREATE INDEX ON accounts (id)",
                    "ANALYZE accounts");
            assertThat(engine.rows("EXPLAIN ANALYZE SELECT * FROM accounts"))
                    .filteredOn(line -> line.contains("ctid"))
                    .hasSize(2);
            AtomicBoolean reading = new AtomicBoolean(true);
            CompletableFuture<?> transfers = aside(() -> {
                for (int id = 1; reading.get(); id++) {
                    database.execute("UPDATE accounts SET balance = balance + sign(id - 60000.5) WHERE id IN (" + id
                            + ", " + (120_001 - id) + ")");
                }
                return true;
            });
            try {
                for (int i = 0; i < 5; i++) {
                    assertThat(engine.withoutPushdown(() ->
                                    engine.rows("SELECT count(*), count(DISTINCT id), sum(balance) FROM accounts")))
                            .containsExactly("120000, 120000, 0");
                }
            } finally {
                reading.set(false);
                transfers.join();
            }
        }
    }

    @Nested
    class OnMysql extends Promises {
        OnMysql() {
            super(
                    ServerKind.MYSQL,
                    "sleep",
                    "SELECT info FROM information_schema.processlist WHERE db = database() AND info IS NOT NULL",
                    "SELECT id FROM information_schema.processlist WHERE db = database() AND state LIKE '% lock'");
        }

        @Test
        @Tag("long")
        void aReaderThatPausesPastTheServersPatienceGetsEveryRowOrAnError() throws InterruptedException {
            engine.use("hasty", database.withUrl(database.url() + "?netTimeoutForStreamingResults=2"));
            try (Result rows = engine.session().execute("SELECT a.id, pad FROM wide a, n b WHERE b.id < 13")) {
                assertThat(rows.next()).isTrue();
                Thread.sleep(6000);
                int count = 1;
                while (rows.next()) {
                    count++;
                }
                assertThat(count).isEqualTo(13 * Promises.WIDE_ROWS);
            } catch (BraidException e) {
                assertThat(e.code()).isEqualTo(ErrorCode.CONNECTION_LOST);
            }
        }
    }

    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    @Timeout(60)
    abstract static class Promises {
        private static final int WIDE_ROWS = 40_000;

        @AutoClose
        final TestDatabase database;

        @AutoClose
        final TestEngine engine;

        private final ServerKind kind;
        private final String waitingForLocks;
        final String runningStatements;
        TcpProxy proxy;

        Promises(ServerKind kind, String sleep, String runningStatements, String waitingForLocks) {
            this.kind = kind;
            this.runningStatements = runningStatements;
            this.waitingForLocks = waitingForLocks;
            this.database = kind.createDatabase();
            this.engine = TestEngine.on(
                    TestHome.ofCheckout(),
                    builder -> builder.setting("silence_timeout", "2").setting("read_parallelism", "2"));
            createTables(database);
            database.execute(
                    "CREATE VIEW nap AS SELECT CAST(" + sleep + "(300) AS char(1)) AS x",
                    "CREATE VIEW short_nap AS SELECT CAST(" + sleep + "(5) AS char(1)) AS x");
            engine.createCatalog("healthy", database);
        }

        @BeforeEach
        void connectThroughProxy() {
            database.execute("DELETE FROM target", "INSERT INTO target VALUES (-1, 'before')");
            proxy = TcpProxy.to(kind.shared().port());
            engine.use("far", database.through(proxy));
            assertWorksAndTargetIsWhole();
        }

        @AfterEach
        void disconnect() {
            proxy.close();
            engine.run(
                    "SET query_timeout = 0",
                    "SET enable_odbc_transcation = true",
                    "SWITCH healthy",
                    "DROP CATALOG far");
        }

        @ParameterizedTest
        @ValueSource(
                strings = {
                    "SELECT * FROM wide",
                    "SELECT a.id, md5(a.pad) FROM wide a JOIN healthy.%s.n b ON a.id % 200 = b.id"
                })
        void aConnectionCutInMidResultIsAnError(String sql) {
            proxy.cutAfterBytesToClients(300_000);
            engine.withoutPushdown(() ->
                    engine.assertQuery(sql.replace("%s", database.schema())).fails(ErrorCode.CONNECTION_LOST, "far"));
            assertWorksAndTargetIsWhole();
        }

        @Test
        void aLookupOutlivesAConnectionThatWasCutWhileIdle() {
            for (int i = 0; i < 5; i++) {
                proxy.cut();
                engine.assertQuery("SELECT id FROM n WHERE id = 7").returns("7");
            }
        }

        @ParameterizedTest
        @ValueSource(strings = {"INTO", "OVERWRITE TABLE"})
        void aConnectionCutInMidWriteLeavesTheTargetAsItWas(String how) {
            proxy.cutAfterBytesToServer(3_000_000);
            engine.assertQuery("INSERT " + how + " target SELECT * FROM " + healthy("wide"))
                    .fails(ErrorCode.CONNECTION_LOST, "far");
            assertWorksAndTargetIsWhole();
        }

        @Test
        void aReadCutInMidCopyLeavesTheTargetAsItWas() {
            proxy.cutAfterBytesToClients(6_000_000);
            engine.assertQuery("INSERT OVERWRITE TABLE " + healthy("target") + " SELECT * FROM wide")
                    .fails(ErrorCode.CONNECTION_LOST, "far");
            assertWorksAndTargetIsWhole();
        }

        @Test
        void aWriteWithoutATransactionSaysWhatItLeft() {
            engine.run("SET enable_odbc_transcation = false");
            proxy.cutAfterBytesToServer(6_000_000);
            BraidException failure = engine.assertQuery("INSERT INTO target SELECT * FROM " + healthy("wide"))
                    .failure();
            assertThat(failure.code()).isEqualTo(ErrorCode.PARTIAL_WRITE);
            assertThat(failure)
                    .hasMessageContaining("keeps the first "
                            + database.query("SELECT count(*) - 1 FROM target").get(0) + " rows");
        }

        @ParameterizedTest
        @ValueSource(strings = {"INSERT INTO target VALUES (1, 'a')", "DELETE FROM target WHERE id = 1"})
        void aCommitWhoseAnswerIsLostIsReportedAsUnknown(String sql) {
            withRowOneLocked(() -> {
                CompletableFuture<BraidException> failure =
                        aside(() -> engine.assertQuery(sql).failure());
                until(() -> isRunning("target"));
                proxy.cut();
                assertThat(failure.join().code()).isEqualTo(ErrorCode.OUTCOME_UNKNOWN);
            });
            until(() -> !isRunning("target"));
        }

        @Test
        void aSourceThatFallsSilentIsGivenUpAndHoldsUpNoOther() {
            try (Result rows = engine.session().execute("SELECT id FROM endless")) {
                assertThat(rows.next()).isTrue();
                proxy.stall();
                engine.assertQuery("SELECT count(*) FROM " + healthy("n")).returns("200");
                assertFails(ErrorCode.CONNECTION_LOST, "gone silent", () -> drain(rows));
            }
            proxy.resume();
            assertWorksAndTargetIsWhole();
        }

        @Test
        void aSourceThatIsOnlySlowIsWaitedFor() {
            engine.assertQuery("SELECT x FROM short_nap").success();
        }

        @Test
        void aSlowNetworkChangesNoAnswer() {
            proxy.delay(Duration.ofMillis(25));
            engine.assertQuery("INSERT OVERWRITE TABLE target SELECT id, '' FROM n")
                    .updates(200);
            engine.assertQuery("SELECT count(*) FROM target").returns("200");
        }

        @ParameterizedTest
        @EnumSource(names = {"CANCELLED", "CONNECTION_LOST"})
        void aWriteToASilentSourceEndsWhenItIsCancelledOrElseByItself(ErrorCode end) {
            try (TableWriter writer = engine.session().writer("target", List.of(), Map.of())) {
                for (int id = 0; engine.session().progress().rowsWritten() == 0; id++) {
                    writer.write(id, "");
                }
                proxy.stall();
                CompletableFuture<?> writing =
                        aside(() -> assertFails(end, end == ErrorCode.CANCELLED ? "cancelled" : "gone silent", () -> {
                            IntStream.iterate(-2, id -> id - 1).forEach(id -> writer.write(id, "z".repeat(400)));
                        }));
                if (end == ErrorCode.CANCELLED) {
                    engine.session().cancel();
                }
                writing.join();
            }
            proxy.cut();
            proxy.resume();
            assertWorksAndTargetIsWhole();
        }

        @ParameterizedTest
        @ValueSource(
                strings = {"SELECT x FROM nap", "SELECT x FROM nap LIMIT 1", "INSERT INTO target SELECT 1, x FROM nap"})
        void aCancelStopsTheWorkAtTheSource(String sql) {
            CompletableFuture<?> running = aside(() -> engine.assertQuery(sql).fails(ErrorCode.CANCELLED));
            until(() -> isRunning("nap"));
            engine.session().cancel();
            running.join();
            until(() -> !isRunning("nap"));
            assertWorksAndTargetIsWhole();
        }

        @ParameterizedTest
        @ValueSource(
                strings = {
                    "SELECT * FROM target",
                    "SELECT * FROM query('catalog' = 'far', 'query' = 'SELECT * FROM target')",
                    "INSERT INTO target SELECT * FROM wide"
                })
        void aCancelEndsAWaitBehindAnAlterTableAtTheSource(String sql) throws SQLException {
            engine.run("REFRESH CATALOG far");
            CompletableFuture<?> altering;
            try (Connection other = database.connect()) {
                other.setAutoCommit(false);
                Rows.execute(other, "SELECT * FROM target");
                altering = aside(() -> {
                    database.execute("ALTER TABLE target ALTER COLUMN id SET DEFAULT 0");
                    return true;
                });
                until(() -> database.query(waitingForLocks).size() == 1);
                CompletableFuture<?> running =
                        aside(() -> engine.assertQuery(sql).fails(ErrorCode.CANCELLED));
                until(() -> database.query(waitingForLocks).size() == 2);
                engine.session().cancel();
                running.join();
                until(() -> database.query(waitingForLocks).size() == 1);
            }
            altering.join();
            assertWorksAndTargetIsWhole();
        }

        @Test
        void aTimeoutStopsTheWorkAtTheSource() {
            engine.run("SET query_timeout = 1");
            engine.assertQuery("SELECT x FROM nap").fails(ErrorCode.TIMED_OUT, "query_timeout");
            until(() -> !isRunning("nap"));
        }

        @Test
        void closingAResultEarlyStopsTheWorkAtTheSource() {
            try (Result rows = engine.session().execute("SELECT id FROM endless")) {
                assertThat(rows.next()).isTrue();
                assertThat(isRunning("endless")).isTrue();
            }
            until(() -> !isRunning("endless"));
            assertWorksAndTargetIsWhole();
        }

        @Test
        void aTableIsCopiedIntoItselfOnOneConnection() {
            engine.run("ALTER CATALOG far SET PROPERTIES ('connection_pool_max_size' = '1')");
            engine.assertQuery("INSERT OVERWRITE TABLE target SELECT id, '' FROM wide")
                    .updates(WIDE_ROWS);
            engine.assertQuery("INSERT INTO target SELECT id + " + WIDE_ROWS + ", pad FROM target")
                    .updates(WIDE_ROWS);
            assertThat(database.query("SELECT count(*) FROM target")).containsExactly(String.valueOf(2 * WIDE_ROWS));
        }

        @Test
        @Tag("long")
        void aServerThatIsKilledAndRestartedFailsOnlyWhatWasRunning() {
            try (PrivateServer server = kind.startPrivate()) {
                TestDatabase doomed = server.createDatabase();
                createTables(doomed);
                engine.use("doomed", doomed);
                try (Result rows = engine.session().execute("SELECT id FROM endless");
                        TableWriter writer = engine.session().writer("target", List.of(), Map.of())) {
                    assertThat(rows.next()).isTrue();
                    IntStream.range(0, 10_000).forEach(id -> writer.write(id, "never committed"));
                    until(() -> engine.session().progress().rowsWritten() > 0);
                    server.kill();
                    assertFails(ErrorCode.CONNECTION_LOST, "doomed", () -> drain(rows));
                    assertThatThrownBy(writer::commit)
                            .isInstanceOf(BraidException.class)
                            .hasMessageContaining("doomed");
                }
                engine.assertQuery("SELECT count(*) FROM n").fails(ErrorCode.CONNECTION_FAILED, "doomed");
                server.restart();
                engine.assertQuery("SELECT count(*) FROM target").returns("0");
                engine.run("SWITCH far", "DROP CATALOG doomed");
            }
        }

        private static void createTables(TestDatabase database) {
            database.execute(
                    "CREATE TABLE n (id int PRIMARY KEY)",
                    IntStream.range(0, 200)
                            .mapToObj(id -> "(" + id + ")")
                            .collect(Collectors.joining(",", "INSERT INTO n VALUES ", "")),
                    "CREATE VIEW wide AS SELECT a.id * 200 + b.id AS id, repeat('z', 400) AS pad FROM n a, n b",
                    "CREATE VIEW endless AS SELECT a.id + b.id + c.id + d.id AS id FROM n a, n b, n c, n d",
                    "CREATE TABLE target (id int PRIMARY KEY, pad text)");
        }

        /** Keeps statements on the row with key 1 waiting at the server, and then lets them go on. */
        private void withRowOneLocked(Runnable work) {
            database.execute("INSERT INTO target VALUES (1, 'locked')");
            try (Connection other = database.connect()) {
                other.setAutoCommit(false);
                Rows.execute(other, "DELETE FROM target WHERE id = 1");
                work.run();
                other.commit();
            } catch (SQLException e) {
                throw new AssertionError(e);
            }
        }

        private void assertWorksAndTargetIsWhole() {
            engine.assertQuery("SELECT * FROM target").returns("-1, before");
        }

        private String healthy(String table) {
            return "healthy." + database.schema() + "." + table;
        }

        private boolean isRunning(String table) {
            return database.query(runningStatements).stream()
                    .anyMatch(sql -> sql.contains(table + '"') || sql.contains(table + '`'));
        }

        private static void drain(Result rows) {
            while (rows.nextBatch() != null) {
                Thread.onSpinWait();
            }
        }

        private static BraidException assertFails(ErrorCode code, String saying, ThrowingCallable work) {
            BraidException failure = catchThrowableOfType(BraidException.class, work);
            assertThat(failure)
                    .hasMessageContaining(saying)
                    .extracting(BraidException::code)
                    .isEqualTo(code);
            return failure;
        }
    }
}
