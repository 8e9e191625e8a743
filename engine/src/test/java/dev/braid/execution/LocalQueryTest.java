package dev.braid.execution;

import static dev.braid.execution.Rig.aside;
import static dev.braid.execution.Rig.assertFails;
import static dev.braid.execution.Rig.batch;
import static dev.braid.execution.Rig.count;
import static dev.braid.execution.Rig.local;
import static dev.braid.execution.Rig.pause;
import static dev.braid.execution.Rig.scan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.catalog.Table;
import dev.braid.spi.ReadRequest;
import dev.braid.spi.TypeMapping;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalQueryTest extends OnRig {
    private static final List<DataType> NUMBER = List.of(DataType.BIGINT);

    @Test
    void everyValueComesBackFromDuckDbAsItWentIn() {
        Table table = rig.table("a", 1, "v INT");
        Samples.all().forEach(sample -> {
            TypeMapping mapping = TypeMapping.of(sample.type())
                    .readBy((row, column, target) -> target.appendFrom(sample, row.getInt(column)));
            String rowNumbers = "SELECT * FROM SYSTEM_RANGE(0, " + (sample.size() - 1) + ")";
            ReadRequest request = new ReadRequest(
                    rowNumbers, List.of(), List.of(new ReadRequest.Output("v", mapping, null)), true, false, null);
            Fragment fragment = new Fragment(0, table.source(), List.of(), request, 9, false, null);
            try (Run run = rig.start();
                    BatchStream rows = run.query(local("SELECT c0 FROM f0", List.of(sample.type()), fragment))) {
                assertThat(Samples.values(Objects.requireNonNull(rows.next()).column(0)))
                        .as(sample.type().toString())
                        .isEqualTo(Samples.values(sample));
            }
        });
    }

    @Test
    void fragmentsThatShareOneConnectionAreJoined() {
        Table table = rig.table("a", 1, Generated.COLUMNS, new Generated(20_000, 1000));
        String sql = "SELECT count(*) FROM f0 JOIN f1 USING (c0) JOIN f2 USING (c0) JOIN f0 again USING (c0)";
        assertThat(rig.rows(local(sql, NUMBER, scan(0, table, false), scan(1, table, false), scan(2, table, false))))
                .containsExactly("20000");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT (SELECT count(*) FROM f1 b WHERE b.c0 < a.c0) n FROM f0 a WHERE a.c0 > 1",
                "SELECT c0 n FROM f0 a WHERE EXISTS (FROM f1 b WHERE b.c0 < a.c0) OR a.c0 = 0",
                "SELECT c0 n FROM f0 a WHERE c0 NOT IN (SELECT b.c0 + 1 FROM f1 b WHERE b.c0 <= a.c0 ORDER BY 1 LIMIT 2)",
                "SELECT count(*) OVER (PARTITION BY c0 % 2) + sum(c0) OVER () n FROM f0 a",
                "SELECT c0 n FROM (SELECT *, row_number() OVER (PARTITION BY c1 ORDER BY c0) r FROM f0 a) WHERE r <= 2",
                "SELECT count(*) n FROM f0 a GROUP BY CUBE (c0, c1)",
                "SELECT count(DISTINCT c0) + count(DISTINCT c1) + sum(c0) n FROM f0 a GROUP BY c0 % 3",
                "SELECT a.c0 n FROM f0 a FULL JOIN f1 b ON a.c0 = b.c0 OR a.c0 = b.c0 + 1",
                "SELECT c0 n FROM f0 a ORDER BY c0 DESC LIMIT 2",
                "SELECT c0 n FROM f0 a WHERE c0 > (SELECT avg(c0) FROM f0 b)",
                "SELECT c0 n FROM f0 a EXCEPT ALL SELECT c0 * 2 FROM f1 b"
            })
    void duckDbRewritesNoQueryToReadAFragmentTwice(String rows) {
        Table table = rig.table("a", 1, Generated.COLUMNS, new Generated(9, 1));
        String sql = "SELECT sum(n) FROM (" + rows + ")";
        String stored = sql.replaceAll("f[01]", "(SELECT range c0, 'z' c1 FROM range(9))");
        assertThat(rig.rows(local(sql, NUMBER, scan(0, table, false), scan(1, table, true))))
                .isEqualTo(rig.rows(local(stored, NUMBER)));
    }

    @Test
    void aStatementWaitsForItsOwnConnectionPastThePoolsWaitTime() {
        AtomicBoolean first = new AtomicBoolean(true);
        Table table = rig.table("a", 1, Generated.COLUMNS, new Generated(3, 1) {
            @Override
            void before(long row, Connection connection) {
                pause(first.getAndSet(false) ? 1300 : 0);
            }
        });
        assertThat(rig.rows(local("SELECT count(*) FROM f0, f1", NUMBER, scan(0, table, false), scan(1, table, false))))
                .containsExactly("9");
    }

    @Test
    void fragmentsAreReadAheadInOrderAndOneLeftOutIsEmpty() {
        Table table = rig.table("a", 1, Generated.COLUMNS, new Generated(5000, 1));
        List<Fragment> all = List.of(scan(0, table, false), scan(1, table, true), scan(2, table, false));
        Rig.Waves order = new Rig.Waves(all.subList(0, 2), List.of());
        String sql = "SELECT count(*) FROM (FROM f0 UNION ALL FROM f1 UNION ALL FROM f2)";
        try (Run run = rig.start()) {
            assertThat(Rig.rows(run, new QueryPlan.Local(Rig.symbols(NUMBER), all, sql, () -> order)))
                    .containsExactly("10000");
            assertThat(order.observed).hasValue(10_000);
            assertThat(run.notes(2)).containsExactly("ROWS: none were needed");
        }
    }

    @Test
    void aLimitStopsAnEndlessSource() {
        Table table = rig.table("a", 1, Generated.COLUMNS, new Generated(Long.MAX_VALUE, 1));
        assertThat(rig.rows(local("SELECT c0 FROM f0 WHERE c0 % 7 = 3 LIMIT 5", NUMBER, scan(0, table, false))))
                .hasSize(5);
        assertThat(rig.connectionsInUse("a")).isZero();
    }

    @Test
    void failuresReachTheCallerEvenAfterRowsHaveFlowed() {
        Table cut = rig.table("a", 1, Generated.COLUMNS, Generated.failing());
        Table whole = rig.table("b", 1, Generated.COLUMNS, new Generated(5_000_000, 0));
        assertFails(
                ErrorCode.CONNECTION_LOST,
                "the wire was cut",
                () -> rig.rows(local("SELECT c0 FROM f0", NUMBER, scan(0, cut, false))));
        try (Run run = rig.start();
                BatchStream rows =
                        run.query(local("SELECT CAST(c0 AS INT) * 500 FROM f0", NUMBER, scan(0, whole, false)))) {
            assertThat(rows.next()).isNotNull();
            assertThat(assertFails(ErrorCode.VALUE_OUT_OF_RANGE, "Overflow", () -> count(rows)))
                    .hasMessageNotContaining("INT32");
        }
        assertFails(
                ErrorCode.TOO_MANY_ROWS, "more than one row", () -> rig.rows(local("SELECT (FROM range(2))", NUMBER)));
    }

    @Test
    void aCancelStopsDuckDbBeforeAndAfterItsFirstRows() {
        String filter = "SELECT i FROM range(1000000000000) t(i) WHERE hash(i) = 0 OR i < ";
        rig.rows(local("SELECT 1", NUMBER));
        for (long rowsAtOnce : List.of(0, 5_000_000)) {
            try (Run run = rig.start();
                    BatchStream rows = run.query(local(filter + rowsAtOnce, NUMBER))) {
                CompletableFuture<?> reading =
                        aside(() -> assertFails(ErrorCode.CANCELLED, "cancelled", () -> count(rows)));
                pause(500);
                run.cancel();
                reading.join();
            }
        }
    }

    @Test
    void aBlockedSourceHoldsUpNoOtherQuery() {
        Table silent = rig.table("a", 4, Generated.COLUMNS, Generated.blocked());
        Table healthy = rig.table("b", 1, Generated.COLUMNS, new Generated(100_000, 1));
        try (Run stuck = rig.start()) {
            CompletableFuture<?> waiting = aside(() -> assertFails(
                    ErrorCode.CANCELLED,
                    "cancelled",
                    () -> Rig.rows(stuck, local("SELECT sum(c0) FROM f0", NUMBER, scan(0, silent, false)))));
            rig.rows(local("SELECT 1", NUMBER));
            pause(200);
            assertThat(rig.rows(local("SELECT count(DISTINCT c0) FROM f0", NUMBER, scan(0, healthy, false))))
                    .containsExactly("100000");
            stuck.cancel();
            waiting.join();
        }
    }

    @Test
    void aSortTenTimesTheMemoryLimitSpills() throws SQLException, IOException {
        configure("memory_limit", "40MB");
        Table table = rig.table("a", 2, Generated.COLUMNS, new Generated(2_000_000, 200));
        List<DataType> types = List.of(DataType.BIGINT, DataType.STRING);
        try (Run run = rig.start();
                BatchStream rows =
                        run.query(local("SELECT * FROM f0 ORDER BY c0 DESC", types, scan(0, table, false)))) {
            long expected = 1_999_999;
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                assertThat(batch.column(0).getLong(0)).isEqualTo(expected);
                expected -= batch.rowCount();
            }
            assertThat(expected).isEqualTo(-1);
        }
        rig.runner().close();
        assertThat(spillEntries()).isEmpty();
    }

    @Test
    void aJoinLargerThanTheMemoryLimitSpills() throws SQLException {
        joinWithin128Megabytes(800_000);
    }

    @Test
    @Tag("long")
    @Timeout(900)
    void aJoinTenTimesTheMemoryLimitSpills() throws SQLException {
        joinWithin128Megabytes(6_500_000);
    }

    @Test
    void runningOutOfDiskOrMemoryFailsOnlyThatQuery() throws SQLException {
        configure("memory_limit", "32MB", "spill_limit", "1MB");
        String sort = "SELECT hash(i) >> 2 FROM range(8000000) t(i) ORDER BY 1";
        assertFails(ErrorCode.OUT_OF_RESOURCES, "spill_limit", () -> rig.rows(local(sort, NUMBER)));
        String list = "SELECT len(list(i)) FROM range(50000000) t(i)";
        assertFails(ErrorCode.OUT_OF_RESOURCES, "memory_limit", () -> rig.rows(local(list, NUMBER)));
        assertThat(rig.rows(local("SELECT 1", NUMBER))).containsExactly("1");
    }

    @Test
    void duckDbHasNoFilesOrExtensionsAndItsSettingsAreLocked() throws IOException {
        Path file = Files.writeString(spill.resolve("own.txt"), "1");
        assertFails(
                ErrorCode.INTERNAL_ERROR,
                "disabled",
                () -> rig.rows(local("SELECT size FROM read_text('" + file + "')", NUMBER)));
        String settings =
                "SELECT current_setting('lock_configuration'), current_setting('autoload_known_extensions'), current_setting('TimeZone')";
        assertThat(rig.rows(local(settings, List.of(DataType.BOOLEAN, DataType.BOOLEAN, DataType.STRING))))
                .containsExactly("true, false, UTC");
    }

    private void joinWithin128Megabytes(long rows) throws SQLException {
        configure("memory_limit", "128MB");
        Table table = rig.table("a", 2, Generated.COLUMNS, new Generated(rows, 200));
        String join = "SELECT count(*) FROM f0 JOIN f1 USING (c0) WHERE f0.c1 >= f1.c1";
        assertThat(rig.rows(local(join, NUMBER, scan(0, table, false), scan(1, table, false))))
                .containsExactly(String.valueOf(rows));
    }
}
