package dev.braid.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.Braid;
import dev.braid.Result;
import dev.braid.Session;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.engine.Answer;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.TestDatabase;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What an engine promises under load, in a small heap, and when its own process is killed. */
@Timeout(900)
class LoadIT {
    private static final int KEYS = 3000;

    @RegisterExtension
    static final TwoSources SOURCES = new TwoSources();

    @BeforeAll
    static void createTables() {
        SOURCES.inBoth(
                "CREATE TABLE n (id int PRIMARY KEY, k int)",
                IntStream.range(0, KEYS)
                        .mapToObj(id -> "(" + id + "," + id % 10 + ")")
                        .collect(Collectors.joining(",", "INSERT INTO n VALUES ", "")),
                "CREATE TABLE log (worker int, id int)");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 10})
    void sessionsThatSharePoolsGetRightAnswers(int poolSize) throws Exception {
        runSessions(12, poolSize, Duration.ofSeconds(2));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 10})
    @Tag("long")
    void sixtyFourSessionsLeakNothingInTenMinutes(int poolSize) throws Exception {
        Duration length = Duration.ofSeconds(Long.getLong("braid.test.soak", 600));
        runSessions(64, poolSize, length.dividedBy(4));
        Usage warm = Usage.settled();
        runSessions(64, poolSize, length.multipliedBy(3).dividedBy(4));
        Usage after = Usage.settled();
        assertThat(after.heap()).as("heap, from %s to %s", warm, after).isLessThan(warm.heap() + (32 << 20));
        assertThat(after.resident())
                .as("resident, from %s to %s", warm, after)
                .isLessThan(warm.resident() + (256 << 20));
        assertThat(after.threads()).as("threads, from %s to %s", warm, after).isLessThan(warm.threads() + 10);
    }

    @Test
    void scansAndCopiesOfMoreThanTheHeapFitIt(@TempDir Path spill) throws Exception {
        SOURCES.postgresql.execute(
                "CREATE VIEW wide AS SELECT g, repeat('z', 1000) s FROM generate_series(1, 200000) g",
                "CREATE VIEW huge AS SELECT g, repeat('z', 1000000) s FROM generate_series(1, 150) g",
                "CREATE TABLE docs (g int, s text)");
        SOURCES.mysql.execute("CREATE TABLE docs (g int, s longtext) ROW_FORMAT=COMPRESSED");
        try (ChildJvm jvm = script(
                spill,
                "SELECT * FROM pg.wide",
                "INSERT INTO my.docs SELECT * FROM pg.huge",
                "INSERT INTO pg.docs SELECT * FROM my.docs",
                "INSERT INTO pg.docs SELECT * FROM pg.docs",
                "SELECT a.s FROM pg.docs a JOIN my.docs b ON a.g = b.g")) {
            assertThat(jvm.output().lines().filter(line -> line.endsWith(" rows")))
                    .containsExactly("200000 rows", "150 rows", "150 rows", "150 rows", "300 rows");
        }
        assertThat(spill).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({"pg.kept, ''", "my.kept, ENGINE=InnoDB", "my.kept, ENGINE=MyISAM"})
    void killingBraidInMidOverwriteLeavesTheTargetWholeAndItsLeftoversAreCleanedUp(
            String target, String storage, @TempDir Path spill) throws Exception {
        TestDatabase database = target.startsWith("pg") ? SOURCES.postgresql : SOURCES.mysql;
        database.execute(
                "DROP TABLE IF EXISTS kept", "CREATE TABLE kept (id int) " + storage, "INSERT INTO kept VALUES (-1)");
        SOURCES.inBoth("CREATE OR REPLACE VIEW endless AS SELECT a.id + b.id + c.id AS id FROM n a, n b, n c");
        String other = target.startsWith("pg") ? "my" : "pg";
        try (ChildJvm jvm = script(
                spill,
                "INSERT OVERWRITE TABLE " + target + " SELECT id FROM " + other + ".endless UNION ALL SELECT 1")) {
            jvm.awaitLine(Script.WRITING);
        }
        assertThat(database.query("SELECT id FROM kept")).containsExactly("-1");
        assertThat(spill).isDirectoryContaining("glob:**/braid-spill-*");
        String staging = "SHOW TABLES LIKE 'braid\\_staging\\_%'";
        assertThat(SOURCES.mysql.query(staging)).hasSize(storage.contains("MyISAM") ? 1 : 0);

        try (TestEngine next =
                TestEngine.on(TestHome.ofCheckout(), builder -> builder.setting("spill_dir", spill.toString()))) {
            next.createCatalog("pg", SOURCES.postgresql).createCatalog("my", SOURCES.mysql);
            next.assertQuery(SOURCES.named("INSERT INTO " + target + " SELECT id FROM pg.n JOIN my.n b USING (id)"))
                    .updates(KEYS);
        }
        assertThat(SOURCES.mysql.query(staging)).isEmpty();
        assertThat(spill).isEmptyDirectory();
    }

    @Test
    void anEngineChangesNothingInItsJvmAndMeetsNoOther() {
        Map<Object, Object> properties = Map.copyOf(System.getProperties());
        ZoneId zone = ZoneId.systemDefault();
        String join = SOURCES.named("SELECT count(*) FROM pg.n a JOIN my.n b ON a.id = b.k");
        try (TestEngine other = TestEngine.on(TestHome.ofCheckout())) {
            other.assertQuery(join).fails(ErrorCode.CATALOG_NOT_FOUND);
            other.createCatalog("pg", SOURCES.postgresql).createCatalog("my", SOURCES.mysql);
            other.assertQuery(join).returns("" + KEYS);
        }
        SOURCES.engine.assertQuery(join).returns("" + KEYS);
        assertThat(Map.copyOf(System.getProperties())).isEqualTo(properties);
        assertThat(ZoneId.systemDefault()).isEqualTo(zone);
    }

    private static ChildJvm script(Path spill, String... statements) throws IOException {
        List<String> arguments =
                new ArrayList<>(List.of(SOURCES.engine.home().path().toString(), spill.toString()));
        Arrays.stream(statements).map(SOURCES::named).forEach(arguments::add);
        return new ChildJvm(List.of("-Xmx128m"), Script.class, arguments);
    }

    private static void runSessions(int sessions, int poolSize, Duration length) throws Exception {
        String pool = " SET PROPERTIES ('connection_pool_max_size' = '" + poolSize
                + "', 'connection_pool_max_wait_time' = '%d')";
        SOURCES.engine.run("ALTER CATALOG pg" + pool.formatted(30_000), "ALTER CATALOG my" + pool.formatted(30_000));
        SOURCES.inBoth("DELETE FROM log");
        long end = System.nanoTime() + length.toNanos();
        AtomicLong written = new AtomicLong();
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            List<Future<?>> workers = new ArrayList<>();
            for (int i = 0; i < sessions; i++) {
                int worker = i;
                workers.add(threads.submit(() -> work(worker, end, written)));
            }
            for (int round = 1; System.nanoTime() - end < 0; round++) {
                SOURCES.engine
                        .createCatalog("passing", SOURCES.postgresql)
                        .assertQuery("SELECT count(*) FROM passing.public.n")
                        .returns("" + KEYS);
                SOURCES.engine.run(
                        "DROP CATALOG passing",
                        "REFRESH CATALOG pg",
                        "ALTER CATALOG my" + pool.formatted(30_000 - round % 2));
                Thread.sleep(300);
            }
            for (Future<?> worker : workers) {
                worker.get();
            }
        } finally {
            threads.shutdownNow();
        }
        SOURCES.engine
                .assertQuery(SOURCES.named("SELECT (SELECT count(*) FROM pg.log) + (SELECT count(*) FROM my.log)"))
                .returns("" + written);
        // The one more is the connection that asks.
        assertThat(
                        SOURCES.postgresql.query(
                                "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND backend_type = 'client backend'"))
                .hasSizeLessThanOrEqualTo(poolSize + 1);
    }

    private static void work(int worker, long end, AtomicLong written) {
        Random random = new Random(worker);
        try (Session session = SOURCES.engine.braid().openSession()) {
            Function<String, List<String>> rows = sql -> Answer.of(() -> session.execute(SOURCES.named(sql)))
                    .orThrow()
                    .lines();
            for (int step = 0; step < 3 || System.nanoTime() - end < 0; step++) {
                String one = random.nextBoolean() ? "pg" : "my";
                String two = random.nextBoolean() ? "pg" : "my";
                int key = random.nextInt(KEYS);
                switch ((worker + step) % 5) {
                    case 0 ->
                        assertThat(rows.apply("SELECT count(*) FROM pg.n a JOIN my.n b ON a.id = b.k JOIN " + one
                                        + ".n c ON c.id = b.id"))
                                .containsExactly("" + KEYS);
                    case 1 ->
                        assertThat(rows.apply("SELECT b.k FROM " + one + ".n a JOIN " + two
                                        + ".n b ON a.id = b.id WHERE a.id = " + key))
                                .containsExactly("" + key % 10);
                    case 2 ->
                        written.addAndGet(session.update(SOURCES.named("INSERT INTO " + one + ".log SELECT " + worker
                                + ", id FROM " + two + ".n WHERE k = 3")));
                    case 3 ->
                        written.addAndGet(session.update(
                                SOURCES.named("INSERT INTO " + one + ".log VALUES (?, ?)"), worker, key));
                    default -> {
                        try (Result unfinished = session.execute(SOURCES.named("SELECT * FROM " + one + ".n"))) {
                            assertThat(unfinished.next()).isTrue();
                            assertThat(rows.apply("SELECT k FROM " + one + ".n WHERE id = " + key))
                                    .containsExactly("" + key % 10);
                        }
                    }
                }
            }
        }
    }

    /** Resident memory is 0 where the system does not tell it. */
    private record Usage(long heap, long resident, int threads) {
        static Usage settled() throws InterruptedException, IOException {
            Thread.sleep(7000);
            ManagementFactory.getMemoryMXBean().gc();
            Path pages = Path.of("/proc/self/statm");
            var heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
            long resident =
                    Files.exists(pages) ? Long.parseLong(Files.readString(pages).split(" ", -1)[1]) * 4096 : 0;
            return new Usage(
                    heap.getUsed(),
                    resident,
                    ManagementFactory.getThreadMXBean().getThreadCount());
        }
    }

    /** Takes a home, a spill directory and statements. Prints each one's number of rows, and when a write is under way. */
    static final class Script {
        static final String WRITING = "writing";

        private Script() {}

        public static void main(String[] arguments) {
            try (Braid braid = Braid.builder()
                            .home(Path.of(arguments[0]))
                            .setting("spill_dir", arguments[1])
                            .build();
                    Session session = braid.openSession()) {
                Thread watcher = new Thread(() -> {
                    while (session.progress().rowsWritten() < 20_000) {
                        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
                    }
                    System.out.println(WRITING);
                });
                watcher.setDaemon(true);
                watcher.start();
                for (String sql : List.of(arguments).subList(2, arguments.length)) {
                    try (Result result = session.execute(sql)) {
                        long rows = result.updateCount();
                        for (Batch batch = result.nextBatch(); batch != null; batch = result.nextBatch()) {
                            rows += batch.rowCount();
                        }
                        System.out.println(rows + " rows");
                    }
                }
            }
        }
    }
}
