package dev.braid.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.Result;
import dev.braid.Session;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.engine.Answer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sessions join and write through shared pools, while the catalogs under them are altered, refreshed and dropped. */
@Timeout(900)
class SoakIT {
    private static final int KEYS = 3000;
    private static final int SAMPLES = 40;

    @RegisterExtension
    static final TwoSources SOURCES = new TwoSources();

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Future<?>> sessions = new ArrayList<>();
    private final AtomicLong steps = new AtomicLong();
    private final AtomicLong written = new AtomicLong();
    private volatile boolean ending;
    private int poolSize;
    private int alterations;

    @BeforeAll
    static void createTables() {
        SOURCES.createNumbers(KEYS);
        SOURCES.inBoth("CREATE TABLE log (worker int, id int)");
    }

    @AfterEach
    void endSessions() {
        ending = true;
        threads.shutdownNow();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 10})
    void sessionsThatSharePoolsGetRightAnswers(int size) throws Exception {
        start(12, size);
        changeCatalogsFor(Duration.ofSeconds(2));
        finish();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 10})
    @Tag("long")
    void sixtyFourSessionsLeakNothingInTenMinutes(int size) throws Exception {
        Duration length = Duration.ofSeconds(Long.getLong("braid.test.soak", 600));
        start(64, size);
        List<Usage> samples = new ArrayList<>();
        while (samples.size() < SAMPLES) {
            changeCatalogsFor(length.dividedBy(SAMPLES));
            samples.add(Usage.now(postgresqlConnections() + mysqlConnections()));
        }
        finish();
        Usage warm = Usage.median(samples.subList(SAMPLES / 4, SAMPLES / 2));
        Usage last = Usage.median(samples.subList(SAMPLES * 3 / 4, SAMPLES));
        System.out.printf(
                "Pools of %d: %s steps, %d alterations, from %s to %s%n", size, steps, alterations, warm, last);
        assertThat(last.heapMb()).as("heap in %s", samples).isLessThan(warm.heapMb() + 16);
        assertThat(last.residentMb()).as("resident memory in %s", samples).isLessThan(warm.residentMb() + 128);
        assertThat(last.threads()).as("threads in %s", samples).isLessThan(warm.threads() * 5 / 4);
        assertThat(last.files()).as("open files in %s", samples).isLessThan(warm.files() + 20);
        assertThat(last.connections()).as("connections in %s", samples).isLessThan(warm.connections() + 10);
    }

    private void start(int count, int size) {
        poolSize = size;
        alter("pg");
        alter("my");
        SOURCES.inBoth("TRUNCATE TABLE log");
        for (int i = 0; i < count; i++) {
            int worker = i;
            sessions.add(threads.submit(() -> work(worker)));
        }
    }

    /** Each alteration changes a property, so that the catalog gets a new pool. */
    private void alter(String catalog) {
        SOURCES.engine.run("ALTER CATALOG " + catalog + " SET PROPERTIES ('connection_pool_max_size' = '" + poolSize
                + "', 'connection_pool_max_wait_time' = '" + (30_000 - alterations++ % 100) + "')");
    }

    private void changeCatalogsFor(Duration length) throws Exception {
        for (long end = System.nanoTime() + length.toNanos(); System.nanoTime() - end < 0; ) {
            SOURCES.engine.createCatalog("passing", SOURCES.postgresql);
            Thread.sleep(300);
            SOURCES.engine.run("DROP CATALOG passing", "REFRESH CATALOG pg", "REFRESH CATALOG my");
            alter(alterations % 2 == 0 ? "pg" : "my");
            for (Future<?> session : sessions) {
                if (session.isDone()) {
                    session.get();
                }
            }
        }
    }

    private void finish() throws Exception {
        ending = true;
        for (Future<?> session : sessions) {
            session.get();
        }
        SOURCES.engine
                .assertQuery(SOURCES.named("SELECT (SELECT count(*) FROM pg.log) + (SELECT count(*) FROM my.log)"))
                .returns("" + written);
        Waiting.until(() -> postgresqlConnections() <= poolSize && mysqlConnections() <= poolSize);
    }

    private void work(int worker) {
        Random random = new Random(worker);
        try (Session session = SOURCES.engine.braid().openSession()) {
            for (int step = 0; step < 3 || !ending; step++) {
                takeStep(session, worker, (worker + step) % 6, random);
                steps.incrementAndGet();
            }
        }
    }

    private void takeStep(Session session, int worker, int kind, Random random) {
        String one = random.nextBoolean() ? "pg" : "my";
        String two = random.nextBoolean() ? "pg" : "my";
        int key = random.nextInt(KEYS);
        switch (kind) {
            case 0 ->
                expect(
                        session,
                        "SELECT count(*) FROM pg.n a JOIN my.n b ON a.id = b.k JOIN " + one + ".n c ON c.id = b.id",
                        KEYS);
            case 1 ->
                expect(
                        session,
                        "SELECT b.k FROM " + one + ".n a JOIN " + two + ".n b ON a.id = b.id WHERE a.id = " + key,
                        key % 10);
            case 2 ->
                written.addAndGet(session.update(SOURCES.named(
                        "INSERT INTO " + one + ".log SELECT " + worker + ", id FROM " + two + ".n WHERE k = 3")));
            case 3 ->
                written.addAndGet(
                        session.update(SOURCES.named("INSERT INTO " + one + ".log VALUES (?, ?)"), worker, key));
            case 4 -> {
                try (Result unfinished = session.execute(SOURCES.named("SELECT * FROM " + one + ".n"))) {
                    assertThat(unfinished.next()).isTrue();
                    expect(session, "SELECT k FROM " + one + ".n WHERE id = " + key, key % 10);
                }
            }
            default -> {
                try {
                    expect(session, "SELECT count(*) FROM passing.public.n JOIN " + one + ".n b USING (id)", KEYS);
                } catch (BraidException e) {
                    if (e.code() != ErrorCode.CATALOG_NOT_FOUND) {
                        throw e;
                    }
                }
            }
        }
    }

    private static void expect(Session session, String sql, int value) {
        assertThat(Answer.of(() -> session.execute(SOURCES.named(sql)))
                        .orThrow()
                        .lines())
                .as(sql)
                .containsExactly("" + value);
    }

    private static int postgresqlConnections() {
        return SOURCES.postgresql
                .query("SELECT pid FROM pg_stat_activity WHERE datname = current_database()"
                        + " AND backend_type = 'client backend' AND pid <> pg_backend_pid()")
                .size();
    }

    private static int mysqlConnections() {
        return SOURCES.mysql
                .query("SELECT id FROM information_schema.processlist WHERE db = database() AND id <> connection_id()")
                .size();
    }
}
