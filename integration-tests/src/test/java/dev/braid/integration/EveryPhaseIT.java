package dev.braid.integration;

import static dev.braid.integration.Waiting.aside;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.Session;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.engine.Answer;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TcpProxy;
import dev.braid.testkit.server.TestDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Runs a statement once for each turn in its conversation with a server, with the network failing just before that turn.
 * Whatever the statement then says must be true, and the next one must work.
 */
class EveryPhaseIT {
    private static final String ALL_OF_N = "5000, 12497500";
    private static final String OLD_ROW = "1, -1";
    private static final String NO_TABLE = "no table";

    /** A statement, and the count and sum that it gives or leaves. Table {@code t} starts with the row -1. */
    enum Work {
        FIRST_QUERY("SELECT count(*), sum(id) FROM {far}.{db}.n WHERE id = 7", "1, 7"),
        JOIN("SELECT count(*), sum(id) FROM n JOIN near.{db}.n b USING (id)", ALL_OF_N),
        PASSED_QUERY("SELECT count(*), sum(id) FROM query('catalog'='{far}', 'query'='SELECT id FROM n')", ALL_OF_N),
        ONE_ROW("INSERT INTO {t} VALUES (5)", "2, 4"),
        TWO_ROWS("INSERT INTO {t} VALUES (5), (6)", "3, 10"),
        COPY("INSERT INTO {t} SELECT id FROM near.{db}.n", "5001, 12497499"),
        OVERWRITE("INSERT OVERWRITE TABLE {t} SELECT id FROM n", ALL_OF_N),
        CREATE("CREATE TABLE {t} AS SELECT id FROM near.{db}.n", ALL_OF_N);

        private final String sql;
        private final String outcome;

        Work(String sql, String outcome) {
            this.sql = sql;
            this.outcome = outcome;
        }
    }

    @Nested
    class OnPostgresql extends Promises {
        OnPostgresql() {
            super(ServerKind.POSTGRESQL);
        }

        @Test
        void aPoolOutlivesTheLossOfItsFirstConnection() throws Exception {
            sweep(Work.FIRST_QUERY, TcpProxy::cut, turnsLeft -> true);
        }
    }

    @Nested
    class OnMysql extends Promises {
        OnMysql() {
            super(ServerKind.MYSQL);
        }
    }

    @Nested
    class OnClickHouse extends Promises {
        OnClickHouse() {
            super(ServerKind.CLICKHOUSE);
        }

        @Test
        void aRequestWhoseAnswerIsCutOffIsNotSentAgain() throws Exception {
            sweep(Work.COPY, TcpProxy::cut, turnsLeft -> turnsLeft % 2 == 0);
        }

        @Test
        void silenceIsNoticedThoughTheDriverConnectsOnlyWhenUsed() throws Exception {
            sweep(Work.JOIN, TcpProxy::stall, turnsLeft -> turnsLeft == 0);
        }
    }

    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    abstract static class Promises {
        private static final int BOUND_SECONDS = 90;
        private static final Map<String, String> LIMITS =
                Map.of("connect_timeout_ms", "8000", "metadata_timeout_ms", "8000");

        @AutoClose
        private final TestDatabase database;

        @AutoClose
        private final TestEngine engine;

        @AutoClose("shutdownNow")
        private final ExecutorService trials = Executors.newFixedThreadPool(12);

        private final ServerKind kind;
        private final AtomicInteger numbers = new AtomicInteger();

        Promises(ServerKind kind) {
            this.kind = kind;
            this.database = kind.createDatabase();
            TestHome home = TestHome.ofCheckout();
            // The notes of staging tables that could not be dropped go with the home.
            String spill = home.path().resolve("spill").toString();
            this.engine = TestEngine.on(
                    home, builder -> builder.setting("silence_timeout", "2").setting("spill_dir", spill));
            engine.use("near", database)
                    .run(
                            "CREATE TABLE n AS SELECT CAST(0 AS INT) AS id",
                            IntStream.range(1, 5000)
                                    .mapToObj(id -> "(" + id + ")")
                                    .collect(Collectors.joining(",", "INSERT INTO n VALUES ", "")));
        }

        @ParameterizedTest
        @EnumSource(names = {"JOIN", "CREATE"})
        void aCutAtSomeTurnsGivesTheTruth(Work work) throws Exception {
            sweep(work, TcpProxy::cut, turnsLeft -> turnsLeft % 7 == 0);
        }

        @Test
        void silenceAfterTheCommitIsNoHang() throws Exception {
            sweep(Work.TWO_ROWS, TcpProxy::stall, turnsLeft -> turnsLeft == 0);
        }

        @ParameterizedTest
        @EnumSource
        @Tag("long")
        void aCutAtAnyTurnGivesTheTruth(Work work) throws Exception {
            sweep(work, TcpProxy::cut, turnsLeft -> true);
        }

        @ParameterizedTest
        @EnumSource
        @Tag("long")
        void silenceFromAnyTurnOnGivesTheTruth(Work work) throws Exception {
            sweep(work, TcpProxy::stall, turnsLeft -> true);
        }

        void sweep(Work work, Consumer<TcpProxy> fault, LongPredicate chosen) throws Exception {
            long turns = trial(work, proxy -> {}, 0);
            List<Callable<Long>> all = LongStream.rangeClosed(1, turns)
                    .filter(turn -> chosen.test(turns - turn))
                    .<Callable<Long>>mapToObj(turn -> () -> trial(work, fault, turn))
                    .toList();
            List<String> untruths = new ArrayList<>();
            for (Future<Long> trial : trials.invokeAll(all)) {
                try {
                    trial.get();
                } catch (ExecutionException e) {
                    untruths.add(e.getMessage());
                }
            }
            assertThat(untruths).isEmpty();
            System.out.println(kind + " " + work + ": " + all.size() + " of " + turns + " turns");
        }

        /** Returns the number of turns that the statement took. */
        private long trial(Work work, Consumer<TcpProxy> fault, long turn) {
            String far = "far" + numbers.incrementAndGet();
            String target = "near." + database.schema() + ".t_" + far;
            String sql = work.sql
                    .replace("{db}", database.schema())
                    .replace("{far}", far)
                    .replace("{t}", "t_" + far);
            try (Session session = engine.braid().openSession();
                    TcpProxy proxy = TcpProxy.to(kind.shared().port())) {
                if (sql.startsWith("INSERT")) {
                    session.update("CREATE TABLE " + target + " AS SELECT CAST(-1 AS INT) AS id");
                }
                session.update(TestEngine.createCatalogSql(far, database.through(proxy), LIMITS));
                if (work != Work.FIRST_QUERY) {
                    session.use(far, database.schema());
                }
                long before = proxy.turns();
                proxy.beforeTurn(turn, () -> fault.accept(proxy));
                Answer answer = aside(() -> Answer.of(() -> session.execute(sql)))
                        .orTimeout(BOUND_SECONDS, SECONDS)
                        .join();
                long turns = proxy.turns() - before;
                proxy.resume();

                assertThat(totals(session, far + "." + database.schema() + ".n"))
                        .isEqualTo(ALL_OF_N);
                assertTruth(work, turn == 0 ? answer.orThrow() : answer, far, () -> totals(session, target));
                session.update("DROP CATALOG " + far);
                return turns;
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("At turn " + turn + " of " + sql + ": " + e, e);
            }
        }

        private static void assertTruth(Work work, Answer answer, String catalog, Supplier<String> target) {
            BraidException failure = answer.failure();
            boolean reads = work.sql.startsWith("SELECT");
            String untouched = work == Work.CREATE ? NO_TABLE : OLD_ROW;
            if (failure == null) {
                assertThat(reads ? answer.lines() : List.of(target.get())).containsExactly(work.outcome);
                return;
            }
            assertThat(failure).hasMessageContaining(catalog);
            if (!reads && failure.code() == ErrorCode.OUTCOME_UNKNOWN) {
                assertThat(target.get()).as(failure.getMessage()).isIn(untouched, work.outcome);
                return;
            }
            assertThat(failure.code())
                    .as(failure.getMessage())
                    .isIn(ErrorCode.CONNECTION_LOST, ErrorCode.CONNECTION_FAILED, ErrorCode.TIMED_OUT);
            if (!reads) {
                assertThat(target.get()).as(failure.getMessage()).isEqualTo(untouched);
            }
        }

        private static String totals(Session session, String table) {
            Answer answer = Answer.of(() -> session.execute("SELECT count(*), sum(id) FROM " + table));
            return answer.failure() != null && answer.failure().code() == ErrorCode.TABLE_NOT_FOUND
                    ? NO_TABLE
                    : answer.orThrow().lines().get(0);
        }
    }
}
