package dev.braid.integration;

import static dev.braid.integration.Waiting.aside;
import static dev.braid.integration.Waiting.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.Result;
import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Times how long a stopped statement stays in its server's own list of what is running. */
@Tag("long")
class StoppingIT {
    @Nested
    class OnPostgresql extends Promises {
        OnPostgresql() {
            super(
                    ServerKind.POSTGRESQL,
                    "SELECT query FROM pg_stat_activity WHERE datname = current_database() AND state <> 'idle'");
        }
    }

    @Nested
    class OnMysql extends Promises {
        OnMysql() {
            super(
                    ServerKind.MYSQL,
                    "SELECT info FROM information_schema.processlist WHERE db = database() AND info IS NOT NULL");
        }
    }

    @Nested
    class OnClickHouse extends Promises {
        OnClickHouse() {
            super(
                    ServerKind.CLICKHOUSE,
                    "SELECT query FROM system.processes WHERE current_database = currentDatabase()");
        }
    }

    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    @Timeout(60)
    abstract static class Promises {
        private static final Duration BOUND = Duration.ofSeconds(2);
        private static final Duration TIMEOUT = Duration.ofSeconds(2);

        @AutoClose
        private final TestDatabase database;

        @AutoClose
        private final TestEngine engine;

        private final ServerKind kind;
        private final String runningStatements;

        /** Neither view ends. {@code endless_rows} streams, and {@code endless_thought} works without a word. */
        Promises(ServerKind kind, String runningStatements) {
            this.kind = kind;
            this.runningStatements = runningStatements;
            this.database = kind.createDatabase();
            database.execute(
                    "CREATE TABLE n (id int PRIMARY KEY)",
                    "CREATE TABLE target (id bigint PRIMARY KEY)",
                    IntStream.range(0, 200)
                            .mapToObj(id -> "(" + id + ")")
                            .collect(Collectors.joining(",", "INSERT INTO n VALUES ", "")),
                    "CREATE VIEW endless_rows AS SELECT a.id + b.id + c.id + d.id AS id FROM n a, n b, n c, n d",
                    "CREATE VIEW endless_thought AS SELECT max(a.id + b.id) AS id FROM endless_rows a, n b");
            this.engine = TestEngine.on(TestHome.ofCheckout()).createCatalog("other", database);
            engine.use("c", database);
            engine.rows(named("SELECT * FROM n JOIN other.n b USING (id)"));
        }

        @AfterEach
        void liftTimeout() {
            engine.run("SET query_timeout = 0");
        }

        static List<String> statements() {
            return List.of(
                    "SELECT id FROM endless_thought",
                    "SELECT id FROM endless_thought LIMIT 1",
                    "SELECT count(*) FROM endless_rows a JOIN other.n b ON a.id % 7 = b.id",
                    "SELECT * FROM query('catalog' = 'c', 'query' = 'SELECT id FROM endless_thought')",
                    "INSERT INTO target SELECT id FROM other.endless_thought",
                    "CREATE TABLE copy AS SELECT id FROM other.endless_rows",
                    "CALL EXECUTE_STMT('c', 'INSERT INTO target SELECT id FROM endless_thought')");
        }

        @ParameterizedTest
        @MethodSource("statements")
        void aCancelEndsTheWorkInTime(String sql) throws InterruptedException {
            CompletableFuture<?> running =
                    aside(() -> engine.assertQuery(named(sql)).fails(ErrorCode.CANCELLED));
            until(this::isRunning);
            Thread.sleep(500);
            long stop = System.nanoTime();
            engine.session().cancel();
            assertEndsInTime("cancel", sql, stop);
            running.join();
        }

        @ParameterizedTest
        @MethodSource("statements")
        void aTimeoutEndsTheWorkInTime(String sql) throws InterruptedException {
            engine.run("SET query_timeout = " + TIMEOUT.toSeconds());
            long stop = System.nanoTime() + TIMEOUT.toNanos();
            CompletableFuture<?> running =
                    aside(() -> engine.assertQuery(named(sql)).fails(ErrorCode.TIMED_OUT));
            until(this::isRunning);
            TimeUnit.NANOSECONDS.sleep(stop - System.nanoTime());
            assertEndsInTime("timeout", sql, stop);
            running.join();
        }

        @ParameterizedTest
        @ValueSource(
                strings = {
                    "SELECT id FROM endless_rows",
                    "SELECT id FROM endless_rows UNION ALL SELECT id FROM other.endless_thought",
                    "SELECT * FROM query('catalog' = 'c', 'query' = 'SELECT id FROM endless_rows')"
                })
        void closingEarlyEndsTheWorkInTime(String sql) throws InterruptedException {
            long stop;
            try (Result rows = engine.session().execute(named(sql))) {
                assertThat(rows.next()).isTrue();
                Thread.sleep(500);
                assertThat(isRunning()).isTrue();
                stop = System.nanoTime();
            }
            assertEndsInTime("close", sql, stop);
        }

        private void assertEndsInTime(String how, String sql, long stop) {
            until(() -> !isRunning());
            Duration taken = Duration.ofNanos(System.nanoTime() - stop);
            System.out.println(kind + ", " + how + ": " + taken.toMillis() + " ms for " + sql);
            assertThat(taken).isLessThan(BOUND);
        }

        private boolean isRunning() {
            return database.query(runningStatements).stream().anyMatch(sql -> sql.contains("endless_"));
        }

        private String named(String sql) {
            return sql.replace("other.", "other." + database.schema() + ".");
        }
    }
}
