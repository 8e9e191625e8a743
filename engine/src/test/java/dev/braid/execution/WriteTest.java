package dev.braid.execution;

import static dev.braid.execution.Rig.aside;
import static dev.braid.execution.Rig.assertFails;
import static dev.braid.execution.Rig.batch;
import static dev.braid.execution.Rig.constant;
import static dev.braid.execution.Rig.into;
import static dev.braid.execution.Rig.remote;
import static dev.braid.execution.Rig.scan;
import static dev.braid.execution.Rig.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.catalog.Table;
import dev.braid.spi.Dialect;
import dev.braid.spi.RowSink;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.WriteRequest.Mode;
import dev.braid.spi.Writes;
import dev.braid.spi.Writes.Atomicity;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class WriteTest extends OnRig {
    private static final String COUNT = "SELECT count(*) FROM t";
    private static final String TABLES =
            "SELECT table_name FROM information_schema.tables WHERE table_schema = 'public'";

    @ParameterizedTest
    @EnumSource(names = {"TRANSACTION", "STAGING"})
    void aWriteIsAllOrNothing(Atomicity atomicity) {
        Table table = rig.table("a", 1, "id INT PRIMARY KEY", writing(atomicity));
        assertThat(rig.insert(table, Mode.APPEND, constant(numbers(4500, 4502))))
                .isEqualTo(2);
        assertThatThrownBy(() -> rig.insert(table, Mode.APPEND, constant(numbers(0, 2000), numbers(4000, 5000))))
                .hasMessageContaining("primary key");
        Batch bad = batch(DataType.STRING, List.of("7", "x"));
        assertFails(
                ErrorCode.INVALID_VALUE,
                "Column id, row 2002: 'x' is not a valid INT",
                () -> rig.insert(table, Mode.OVERWRITE, constant(numbers(0, 2000), bad)));
        assertThat(rig.stored("a", "SELECT id FROM t")).containsExactly("4500", "4501");
        assertThat(rig.insert(table, Mode.OVERWRITE, constant(numbers(0, 2000), numbers(4000, 5000))))
                .isEqualTo(3000);
        assertThat(rig.stored("a", COUNT)).containsExactly("3000");
        assertThat(rig.insert(table, Mode.OVERWRITE, constant())).isZero();
        assertThat(rig.stored("a", COUNT)).containsExactly("0");
        assertThat(rig.stored("a", TABLES)).containsExactly("t");
    }

    @Test
    void aWriteThatIsNotAtomicSaysWhatItLeft() {
        Table table = rig.table("a", 1, "id INT PRIMARY KEY");
        assertFails(
                ErrorCode.PARTIAL_WRITE,
                "keeps the first 2000 rows",
                () -> rig.insert(table, Mode.STREAM, constant(numbers(0, 2000), numbers(1999, 3000))));
        assertThat(rig.stored("a", COUNT)).containsExactly("2000");
    }

    @ParameterizedTest
    @CsvSource({"1, APPEND, 20000", "2, STREAM, 20000", "2, OVERWRITE, 10000"})
    void aTableCanBeCopiedIntoItself(int poolSize, Mode mode, String rowsAfter) {
        Table table = rig.table("a", poolSize, "id INT");
        rig.execute("a", "INSERT INTO t SELECT * FROM SYSTEM_RANGE(1, 10000)");
        assertThat(rig.insert(table, mode, remote(scan(0, table, false)))).isEqualTo(10_000);
        assertThat(rig.stored("a", COUNT)).containsExactly(rowsAfter);
    }

    @Test
    void copiesInOppositeDirectionsOnPoolsOfOneBothEnd() {
        Table left = rig.table("a", 1, Generated.COLUMNS, new Generated(30, 1 << 20));
        Table right = rig.table("b", 1, Generated.COLUMNS, new Generated(30, 1 << 20));
        CompletableFuture<Long> back = aside(() -> rig.insert(left, Mode.APPEND, remote(scan(0, right, false))));
        assertThat(rig.insert(right, Mode.APPEND, remote(scan(0, left, false)))).isEqualTo(30);
        assertThat(back.join()).isEqualTo(30);
    }

    @Test
    void aSourcesFailureLeavesTheTargetAsItWas() {
        Table cut = rig.table("a", 1, Generated.COLUMNS, Generated.failing());
        Table target = rig.table("b", 1, Generated.COLUMNS);
        assertThat(assertFails(
                        ErrorCode.CONNECTION_LOST,
                        "Catalog 'a'",
                        () -> rig.insert(target, Mode.APPEND, remote(scan(0, cut, false)))))
                .hasMessageNotContaining("'b'");
        assertThat(rig.stored("b", COUNT)).containsExactly("0");
    }

    @Test
    void aWriterThatIsClosedWithoutCommitWritesNothing() {
        Table table = rig.table("a", 1, "id INT");
        try (Run run = rig.start();
                TableWrite write = run.write(into(table, Mode.APPEND))) {
            write.write(numbers(0, 2000));
            until(() -> run.rowsWritten() == 2000);
        }
        assertThat(rig.connectionsInUse("a")).isZero();
        assertThat(rig.stored("a", COUNT)).containsExactly("0");
    }

    @ParameterizedTest
    @CsvSource({"TRANSACTION, SOURCE_ERROR, 0", "STAGING, SOURCE_ERROR, 0", "SINK, PARTIAL_WRITE, 3"})
    void aCountThatDiffersIsNoSuccess(Atomicity atomicity, ErrorCode code, String left) {
        Table table = rig.table("a", 1, "id INT", finishing(atomicity, () -> 2L));
        assertFails(code, "took 2 rows of the 3 sent", () -> rig.insert(table, Mode.APPEND, constant(numbers(0, 3))));
        assertThat(rig.stored("a", COUNT)).containsExactly(left);
    }

    @ParameterizedTest
    @CsvSource({"SINK, 3, OUTCOME_UNKNOWN", "TRANSACTION, 1, OUTCOME_UNKNOWN", "TRANSACTION, 3, CONNECTION_LOST"})
    void aLostAnswerIsUnknownOnlyIfItWasTheCommits(Atomicity atomicity, int rows, ErrorCode code) {
        Table table = rig.table("a", 1, "id INT", finishing(atomicity, () -> {
            throw new SQLException("no answer", "08006");
        }));
        assertFails(code, "no answer", () -> rig.insert(table, Mode.APPEND, constant(numbers(0, rows))));
    }

    @ParameterizedTest
    @CsvSource({"TRANSACTION, 3", "TRANSACTION, 3000", "STAGING, 3000"})
    void aPluginsErrorFailsOnlyItsWrite(Atomicity atomicity, int rows) {
        Table table = rig.table("a", 1, "id INT", finishing(atomicity, () -> {
            throw new AssertionError("broken");
        }));
        assertFails(ErrorCode.PLUGIN_ERROR, "broken", () -> rig.insert(table, Mode.APPEND, constant(numbers(0, rows))));
        assertThat(rig.stored("a", COUNT)).containsExactly("0");
        table.source().lease().close();
    }

    @Test
    void partitionsAreRefusedUnlessTheSinkHandlesThem() {
        Table table = rig.table("a", 1, "id INT");
        rig.execute("a", "INSERT INTO t VALUES (1)");
        try (Run run = rig.start()) {
            Destination partition = new Destination(table, table.columns(), Mode.OVERWRITE, List.of("p1"), Map.of());
            assertFails(ErrorCode.NOT_SUPPORTED, "PARTITION", () -> run.insert(partition, constant(numbers(0, 1))));
        }
        assertThat(rig.stored("a", "SELECT id FROM t")).containsExactly("1");
    }

    @Test
    void aTargetAlteredAtTheSourceIsNoticedBeforeAnythingIsWritten() {
        Table table = rig.table("a", 1, "v DECIMAL(9,2)");
        rig.execute("a", "ALTER TABLE t ALTER v SET DATA TYPE INT");
        QueryPlan rows = constant(batch(DataType.STRING, Collections.nCopies(1000, "1.25")));
        assertFails(ErrorCode.SCHEMA_CHANGED, "a.public.t", () -> rig.insert(table, Mode.APPEND, rows));
        assertThat(rig.stored("a", COUNT)).containsExactly("0");
    }

    @Test
    void onlyStagingTablesThatWereNotedAndAbandonedAreDropped() throws IOException {
        Table table = rig.table("a", 2, "id INT", writing(Atomicity.STAGING));
        for (String name : List.of("dead", "alive", "unnoted")) {
            rig.execute("a", "CREATE TABLE braid_staging_" + name + " (id INT)");
        }
        note("braid_staging_dead").abandon();
        note("t").abandon();
        Scratch alive = note("braid_staging_alive");
        assertThat(rig.insert(table, Mode.APPEND, constant(numbers(0, 2)))).isEqualTo(2);
        assertThat(rig.stored("a", TABLES))
                .containsExactlyInAnyOrder("t", "braid_staging_alive", "braid_staging_unnoted");
        alive.delete();
    }

    private Scratch note(String table) throws IOException {
        Scratch note = Scratch.create(spill, "braid-staging-");
        Files.writeString(note.path().resolve("table"), "a\npublic\n" + table);
        return note;
    }

    private static Batch numbers(int from, int to) {
        return batch(DataType.BIGINT, IntStream.range(from, to).boxed().toList());
    }

    private static UnaryOperator<Dialect> writing(Atomicity atomicity) {
        return finishing(atomicity, null);
    }

    /** The standard writes with another atomicity and, if one is given, another end. */
    private static UnaryOperator<Dialect> finishing(Atomicity atomicity, Link.@Nullable Call<Long> finish) {
        return dialect -> dialect.with(new Writes() {
            @Override
            public Atomicity atomicity(Connection connection, WriteRequest request) {
                return atomicity;
            }

            @Override
            public RowSink open(Connection connection, WriteRequest request) throws SQLException {
                RowSink sink = Writes.super.open(connection, request);
                return finish == null ? sink : new EndingWith(sink, finish);
            }
        });
    }

    private record EndingWith(RowSink sink, Link.Call<Long> end) implements RowSink {
        @Override
        public void write(Batch batch) throws SQLException {
            sink.write(batch);
        }

        @Override
        public long finish() throws SQLException {
            return end.call();
        }

        @Override
        public void cancel() throws SQLException {
            sink.cancel();
        }

        @Override
        public void close() throws SQLException {
            sink.close();
        }
    }
}
