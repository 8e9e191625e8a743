package dev.braid.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.braid.Braid;
import dev.braid.Result;
import dev.braid.Session;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an engine promises in a small heap, on a full disk, and when its own process is killed. */
@Timeout(300)
class LoadIT {
    private static final int KEYS = 3000;

    @RegisterExtension
    static final TwoSources SOURCES = new TwoSources();

    @BeforeAll
    static void createTables() {
        SOURCES.createNumbers(KEYS);
        SOURCES.inBoth("CREATE VIEW endless AS SELECT a.id + b.id + c.id AS id FROM n a, n b, n c");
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
            assertThat(jvm.output().lines().filter(Script::isOutcome))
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

        try (TestEngine next = nextEngine(spill)) {
            next.assertQuery(SOURCES.named("INSERT INTO " + target + " SELECT id FROM pg.n JOIN my.n b USING (id)"))
                    .updates(KEYS);
        }
        assertThat(SOURCES.mysql.query(staging)).isEmpty();
        assertThat(spill).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({"pg.made, my", "my.made, pg"})
    void killingBraidInMidCreateLeavesNoTableAndItsStagingTableIsCleanedUp(
            String target, String other, @TempDir Path spill) throws Exception {
        try (ChildJvm jvm = script(spill, "CREATE TABLE " + target + " AS SELECT id FROM " + other + ".endless")) {
            jvm.awaitLine(Script.WRITING);
        }
        try (TestEngine next = nextEngine(spill)) {
            String staging = SOURCES.named("SHOW TABLES FROM " + target).replace(".made", " LIKE 'braid%'");
            assertThat(next.rows(staging)).hasSize(1);
            next.assertQuery(SOURCES.named(
                            "CREATE TABLE IF NOT EXISTS " + target + " AS SELECT id FROM " + other + ".n"))
                    .updates(KEYS);
            next.run("REFRESH CATALOG pg", "REFRESH CATALOG my");
            assertThat(next.rows(staging)).isEmpty();
        }
        assertThat(spill).isDirectoryNotContaining("glob:**/braid-staging-*");
    }

    @ParameterizedTest
    @CsvSource({"pg, LIMIT_EXCEEDED", "my, SOURCE_ERROR"})
    void aNewTableWhoseNameTheSourceCannotKeepLeavesNothing(String catalog, ErrorCode code) {
        String name = "long".repeat(20);
        SOURCES.engine
                .assertQuery(SOURCES.named("CREATE TABLE " + catalog + "." + name + " AS SELECT 1 AS a"))
                .fails(code, name);
        TestDatabase database = catalog.equals("pg") ? SOURCES.postgresql : SOURCES.mysql;
        assertThat(database.query("SELECT table_name FROM information_schema.tables WHERE table_schema = '"
                        + database.schema() + "'"))
                .noneMatch(table -> table.startsWith("long") || table.startsWith("braid_staging"));
    }

    @Test
    void aFullSpillDiskFailsOnlyTheStatementsThatSpill(@TempDir Path spill) throws Exception {
        List<String> onSmallDisk = List.of(
                "unshare",
                "-rm",
                "sh",
                "-c",
                "mount -t tmpfs -o size=8m tmpfs \"$0\" && exec \"$@\"",
                spill.toString());
        assumeTrue(ChildJvm.canStartUnder(onSmallDisk), "This needs Linux with user namespaces");
        SOURCES.postgresql.execute(
                "CREATE VIEW noise AS SELECT g, repeat(md5(g::text), 10) s FROM generate_series(1, 300000) g",
                "CREATE TABLE sink (g int, s text)");
        String sort = "SELECT * FROM (SELECT * FROM pg.noise UNION ALL SELECT id, '' FROM my.n) u ORDER BY s";
        String copy = "INSERT INTO pg.sink SELECT * FROM pg.noise";
        String join = "SELECT * FROM pg.n JOIN my.n b USING (id)";
        List<String> arguments = arguments(spill, sort, join, copy, join, sort, copy + " WHERE g <= 60000");
        try (ChildJvm jvm =
                new ChildJvm(onSmallDisk, List.of("-Xmx128m", "-Dmemory_limit=40MB"), Script.class, arguments)) {
            String full = "OUT_OF_RESOURCES: .*No space left on device.*spill_dir.*";
            assertLinesMatch(
                    List.of(full, "3000 rows", full, "3000 rows", full, "60000 rows"),
                    jvm.output().lines().filter(Script::isOutcome).toList());
        }
        assertThat(SOURCES.postgresql.query("SELECT count(*) FROM sink")).containsExactly("60000");
    }

    @Test
    void anEngineMeetsNoOtherInItsJvm() {
        String join = SOURCES.named("SELECT count(*) FROM pg.n a JOIN my.n b ON a.id = b.k");
        try (TestEngine other = TestEngine.on(TestHome.ofCheckout())) {
            other.assertQuery(join).fails(ErrorCode.CATALOG_NOT_FOUND);
            other.createCatalog("pg", SOURCES.postgresql).createCatalog("my", SOURCES.mysql);
            other.assertQuery(join).returns("" + KEYS);
        }
        SOURCES.engine.assertQuery(join).returns("" + KEYS);
    }

    private static TestEngine nextEngine(Path spill) {
        return TestEngine.on(TestHome.ofCheckout(), builder -> builder.setting("spill_dir", spill.toString()))
                .createCatalog("pg", SOURCES.postgresql)
                .createCatalog("my", SOURCES.mysql);
    }

    private static ChildJvm script(Path spill, String... statements) throws IOException {
        return new ChildJvm(List.of("-Xmx128m"), Script.class, arguments(spill, statements));
    }

    private static List<String> arguments(Path spill, String... statements) {
        List<String> arguments =
                new ArrayList<>(List.of(SOURCES.engine.home().path().toString(), spill.toString()));
        Arrays.stream(statements).map(SOURCES::named).forEach(arguments::add);
        return arguments;
    }

    /** Takes a home, a spill directory and statements. Prints each one's number of rows or its error, and when a write is under way. */
    static final class Script {
        static final String WRITING = "writing";

        private Script() {}

        static boolean isOutcome(String line) {
            return line.matches("\\d+ rows|[A-Z]+_[A-Z_]+: .*");
        }

        public static void main(String[] arguments) {
            try (Braid braid = Braid.builder()
                            .home(Path.of(arguments[0]))
                            .setting("spill_dir", arguments[1])
                            .setting("memory_limit", System.getProperty("memory_limit", "1GB"))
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
                    } catch (BraidException e) {
                        System.out.println(e.code() + ": " + e.getMessage());
                    }
                }
            }
        }
    }
}
