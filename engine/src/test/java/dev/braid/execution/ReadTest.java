package dev.braid.execution;

import static dev.braid.execution.Rig.aside;
import static dev.braid.execution.Rig.assertFails;
import static dev.braid.execution.Rig.batch;
import static dev.braid.execution.Rig.count;
import static dev.braid.execution.Rig.pause;
import static dev.braid.execution.Rig.remote;
import static dev.braid.execution.Rig.scan;
import static dev.braid.execution.Rig.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.catalog.Lease;
import dev.braid.catalog.Table;
import dev.braid.spi.Metadata;
import dev.braid.spi.ReadRequest;
import dev.braid.spi.Reads;
import dev.braid.spi.SourceColumn;
import dev.braid.spi.Split;
import dev.braid.spi.TableName;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.ErrorCode;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadTest extends OnRig {
    @Test
    void aSmallQueryRunsOnTheCallersThreadAndMakesNoFile() throws IOException {
        List<Thread> readers = new ArrayList<>();
        Table table = rig.table("a", 1, Generated.COLUMNS, new Generated(2, 1) {
            @Override
            void before(long row, Connection connection) {
                readers.add(Thread.currentThread());
            }
        });
        assertThat(rig.rows(remote(scan(0, table, true)))).containsExactly("0, z", "1, z");
        assertThat(readers).containsExactly(Thread.currentThread());
        assertThat(spillEntries()).isEmpty();
    }

    @Test
    void aSlowConsumerSlowsTheSourceAndClosingFreesTheConnection() throws IOException {
        Generated endless = new Generated(Long.MAX_VALUE, 1000);
        Table table = rig.table("a", 1, Generated.COLUMNS, endless);
        try (Run run = rig.start();
                BatchStream rows = run.query(remote(scan(0, table, false)))) {
            assertThat(rows.next()).isNotNull();
            pause(300);
            assertThat(endless.produced.get()).isLessThan(25_000);
        }
        assertThat(rig.connectionsInUse("a")).isZero();
        assertThat(spillEntries()).isEmpty();
    }

    @Test
    void aPausedReaderSpillsForWhoeverWaitsForItsConnectionAndKeepsItsOrder() {
        Table table = rig.table("a", 1, Generated.COLUMNS, new Generated(30_000, 1000));
        try (Run run = rig.start();
                BatchStream paused = run.query(remote(scan(0, table, false)))) {
            long expected = 0;
            for (Batch batch = paused.next(); batch != null; batch = paused.next()) {
                if (expected == 0) {
                    assertThat(run.execute(table.source(), "DELETE FROM t")).isZero();
                }
                assertThat(batch.column(0).getLong(0)).isEqualTo(expected);
                expected += batch.rowCount();
            }
            assertThat(expected).isEqualTo(30_000);
        }
    }

    @Test
    void aFullSpillAllowanceFailsOnlyTheStatementThatSpills() throws SQLException {
        configure("spill_limit", "4MB");
        Table table = rig.table("a", 1, Generated.COLUMNS, new Generated(Long.MAX_VALUE, 1000));
        try (Run run = rig.start();
                Run other = rig.start();
                BatchStream paused = run.query(remote(scan(0, table, false)))) {
            assertThat(paused.next()).isNotNull();
            assertThat(other.execute(table.source(), "INSERT INTO t VALUES (1, '')"))
                    .isEqualTo(1);
            assertFails(ErrorCode.OUT_OF_RESOURCES, "spill_limit", paused::next);
        }
    }

    @Test
    void aFailureInMidResultIsNeverTakenForTheEnd() {
        Table table = rig.table("a", 1, Generated.COLUMNS, Generated.failing());
        try (Run run = rig.start();
                BatchStream rows = run.query(remote(scan(0, table, false)))) {
            assertFails(ErrorCode.CONNECTION_LOST, "the wire was cut", () -> count(rows));
            assertFails(ErrorCode.CONNECTION_LOST, "the wire was cut", rows::next);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPluginsErrorFailsOnlyItsStatement(boolean small) {
        AtomicBoolean broken = new AtomicBoolean(true);
        Table table = rig.table("a", 1, Generated.COLUMNS, new Generated(1, 1) {
            @Override
            void before(long row, Connection connection) {
                if (broken.getAndSet(false)) {
                    throw new StackOverflowError("deep");
                }
            }
        });
        assertFails(ErrorCode.PLUGIN_ERROR, "deep", () -> rig.rows(remote(scan(0, table, small))));
        assertThat(rig.rows(remote(scan(0, table, small)))).containsExactly("0, z");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTimeoutReachesTheSource(boolean small) {
        Generated blocked = Generated.blocked();
        Table table = rig.table("a", 1, Generated.COLUMNS, blocked);
        try (Run run = rig.runner().start(ZoneOffset.UTC, Duration.ofSeconds(1))) {
            assertFails(ErrorCode.TIMED_OUT, "query_timeout", () -> Rig.rows(run, remote(scan(0, table, small))));
        }
        until(() -> blocked.cancelled.getCount() == 0 && rig.connectionsInUse("a") == 0);
    }

    @Test
    void aCancelEndsTheWaitForAConnection() {
        Table table = rig.table("a", 1, "id INT");
        try (Run run = rig.start();
                Lease taken = table.source().lease()) {
            CompletableFuture<Boolean> interrupted = aside(() -> {
                assertFails(ErrorCode.CANCELLED, "cancelled", () -> Rig.rows(run, remote(scan(0, table, true))));
                return Thread.currentThread().isInterrupted();
            });
            until(table.source()::isContended);
            run.cancel();
            assertThat(interrupted.join()).isFalse();
            assertThat(taken.connection()).isNotNull();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aSplitTableGivesEachRowOnceHoweverFewConnectionsAreFree(int taken) {
        Table table = rig.table(
                "a",
                3,
                "id INT",
                dialect -> dialect.with(new Reads() {
                    @Override
                    public List<Split> split(Connection connection, TableName name, int parts) {
                        return Stream.of("id < 2 OR id IS NULL", "id = 2", "id > 2")
                                .map(part -> new Split(part, ""))
                                .toList();
                    }
                }));
        rig.execute("a", "INSERT INTO t VALUES (1), (2), (900), (NULL)");
        ReadRequest whole = Rig.request(table, "SELECT * FROM t", false);
        Fragment fragment = new Fragment(
                0,
                table.source(),
                List.of(table),
                whole,
                1e6,
                false,
                split -> Rig.request(table, whole.sql() + " WHERE " + split.condition(), false));
        List<Lease> others = Stream.generate(table.source()::lease).limit(taken).toList();
        try (Run run = rig.start()) {
            assertThat(Rig.rows(run, remote(fragment))).containsExactlyInAnyOrder("1", "2", "900", "NULL");
            assertThat(run.rowsRead()).isEqualTo(4);
            assertThat(run.notes(0))
                    .hasSize(4)
                    .contains("SENT: SELECT * FROM t WHERE id = 2")
                    .last()
                    .asString()
                    .startsWith("ROWS: 4 in ");
        }
        others.forEach(Lease::close);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | ALTER TABLE t ALTER v SET DATA TYPE DECIMAL(9,2); UPDATE t SET v = 1.25 | 1.25
            false | ALTER TABLE t ALTER v SET DATA TYPE DECIMAL(9,2); UPDATE t SET v = 1.25 | 1.25
            true  | ALTER TABLE t ALTER v SET DATA TYPE VARCHAR(9); UPDATE t SET v = 'one'  | one
            """)
    void aTableAlteredAtTheSourceNeverGivesAWrongValue(boolean small, String change, String value) {
        Table table = rig.table("a", 1, "v INT");
        rig.execute("a", "INSERT INTO t VALUES (1)");
        assertThat(rig.rows(remote(scan(0, table, small)))).containsExactly("1");
        rig.execute("a", change);
        assertFails(ErrorCode.SCHEMA_CHANGED, "a.public.t", () -> rig.rows(remote(scan(0, table, small))));
        assertThat(rig.rows(remote(scan(0, rig.table("a"), small)))).containsExactly(value);
    }

    @Test
    void aRepeatedLookupAsksForNoMetadata() {
        AtomicInteger asked = new AtomicInteger();
        Table table = rig.table(
                "a",
                1,
                "v INT",
                dialect -> dialect.with(new Metadata() {
                    @Override
                    public List<SourceColumn> columns(Connection connection, TableName name) throws SQLException {
                        asked.incrementAndGet();
                        return Metadata.super.columns(connection, name);
                    }
                }));
        rig.rows(remote(scan(0, table, true)));
        asked.set(0);
        rig.rows(remote(scan(0, table, true)));
        assertThat(asked).hasValue(0);
    }

    @Test
    void aLookupOnAConnectionThatHadDiedIsTriedAgain() {
        AtomicInteger tries = new AtomicInteger();
        Table table = rig.table("a", 1, Generated.COLUMNS, new Generated(1, 1) {
            @Override
            void before(long row, Connection connection) throws SQLException {
                if (tries.incrementAndGet() == 1) {
                    throw new SQLException("gone", "08006");
                }
            }
        });
        assertThat(rig.rows(remote(scan(0, table, true)))).containsExactly("0, z");
    }
}
