package dev.braid.doris;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.TableWriter;
import dev.braid.doris.standin.Fault;
import dev.braid.doris.standin.StandIn;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.engine.Answer;
import dev.braid.testkit.engine.QueryAssert;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Under each fault of the stand-in, a row arrives once, or the error says what became of it. */
@Timeout(60)
class LoadFaultsIT extends OnDoris {
    private final StandIn doris = ((StandInCluster) cluster).standIn();
    private String table;
    private long openBefore;

    LoadFaultsIT() {
        super(new StandInCluster());
    }

    @BeforeEach
    void createTable() {
        doris.reset();
        table = table("id int", "DUPLICATE KEY(id)");
        engine.run("INSERT INTO " + table + " VALUES (0)");
        openBefore = doris.openTransactions();
        doris.reset();
    }

    @ParameterizedTest
    @CsvSource({
        "BATCH_UPSERT, BODY_CUT",
        "BATCH_UPSERT, LOAD_FAILS",
        "BATCH_UPSERT, LOAD_REPLY_LOST",
        "BATCH_UPSERT, LOAD_SLOW",
        "BATCH_UPSERT, COMMIT_FAILS",
        "BATCH_UPSERT, COMMIT_REPLY_LOST",
        "BATCH_UPSERT, CONTROL_SILENT",
        "STREAMING_UPSERT, BODY_CUT",
        "STREAMING_UPSERT, LOAD_FAILS",
        "STREAMING_UPSERT, LOAD_REPLY_LOST",
        "STREAMING_UPSERT, LOAD_SLOW",
        "STREAMING_UPSERT, PUBLISH_TIMEOUT",
        "BATCH_REPLACE, BODY_CUT",
        "BATCH_REPLACE, LOAD_FAILS",
        "BATCH_REPLACE, LOAD_REPLY_LOST",
        "BATCH_REPLACE, LOAD_SLOW",
        "BATCH_REPLACE, PUBLISH_TIMEOUT"
    })
    void aPassingFaultIsRetriedUnderTheSameLabel(String mode, Fault fault) {
        doris.inject(fault, 1);

        write(mode).updates(300);

        assertThat(doris.faultsAreSpent()).isTrue();
        assertThat(doris.rows(table)).filteredOn(row -> !row.equals("0")).isEqualTo(sortedNumbers(300));
        assertThat(doris.requests.stream().map(headers -> headers.get("label")).distinct())
                .hasSize(mode.equals("BATCH_UPSERT") ? 1 : 3);
        assertNothingIsLeft();
    }

    @ParameterizedTest
    @CsvSource({
        "BATCH_UPSERT, BODY_CUT, no answer",
        "BATCH_UPSERT, LOAD_FAILS, tablet writer",
        "BATCH_UPSERT, LOAD_STUCK, has already been used",
        "BATCH_UPSERT, ROW_DROPPED, 299 of the 300",
        "BATCH_UPSERT, COMMIT_FAILS, rolled back",
        "STREAMING_UPSERT, BODY_CUT, no answer",
        "STREAMING_UPSERT, LOAD_FAILS, tablet writer",
        "BATCH_REPLACE, LOAD_FAILS, tablet writer",
        "BATCH_REPLACE, ROW_DROPPED, 99 of the 100",
        "BATCH_REPLACE, DDL_FAILS, enough backends",
        "BATCH_REPLACE, SWAP_FAILS, not NORMAL"
    })
    void aLastingFaultLeavesTheTableAsItWas(String mode, Fault fault, String reason) {
        doris.inject(fault, 100);

        BraidException failure =
                write(mode).fails(ErrorCode.SOURCE_ERROR, reason).failure();

        assertThat(doris.rows(table)).containsExactly("0");
        assertNothingIsLeft();
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        assertThat(trace.toString()).doesNotContain(database.password(), "****");
    }

    @Test
    void aLostReplyOfTheLastAttemptIsSettledByTheLabelsState() {
        doris.inject(Fault.LOAD_REPLY_LOST, 1);
        doris.inject(Fault.COMMIT_REPLY_LOST, 1);

        engine.assertQuery("INSERT INTO " + table + with("sink_write_mode", "STREAMING_UPSERT", "sink_max_retries", "0")
                        + "VALUES (1)")
                .updates(1);
        engine.assertQuery("INSERT INTO " + table + with("sink_max_retries", "0") + "VALUES (2)")
                .updates(1);

        assertThat(doris.rows(table)).containsExactly("0", "1", "2");
    }

    @ParameterizedTest
    @CsvSource({"BATCH_UPSERT, CONTROL_SILENT", "STREAMING_UPSERT, LOAD_STUCK"})
    void anUnknownOutcomeIsCalledSoAndGivesTheLabel(String mode, Fault fault) {
        doris.inject(fault, 100);

        QueryAssert write = write(mode);

        write.fails(
                ErrorCode.OUTCOME_UNKNOWN,
                "outcome is unknown",
                doris.requests.get(0).get("label"));
    }

    @Test
    void aSwapWhoseReplyIsLostIsUnknown() {
        doris.inject(Fault.SWAP_REPLY_LOST, 1);

        write("BATCH_REPLACE").fails(ErrorCode.OUTCOME_UNKNOWN, "either all its old rows or all the new ones");

        assertThat(doris.rows(table)).isEqualTo(sortedNumbers(300));
    }

    @Test
    void aStreamThatFailsSaysWhatItLeft() throws InterruptedException {
        try (TableWriter writer =
                engine.session().writer(table, List.of(), Map.of("sink_buffer_count", "1", "sink_max_retries", "0"))) {
            writer.write(1);
            await(() -> doris.rows(table).size() == 2);
            doris.inject(Fault.LOAD_FAILS, 1);
            writer.write(2);

            assertThatThrownBy(writer::commit).hasMessageContaining("keeps 1 rows");
        }
        doris.inject(Fault.ROW_DROPPED, 1);
        write("STREAMING_UPSERT").fails(ErrorCode.PARTIAL_WRITE, "99 of the 100");
    }

    @Test
    void aSlowDorisHoldsTheWriterBack() throws InterruptedException {
        doris.inject(Fault.LOAD_HELD, 1);
        String wide = table("id int, s string", "DUPLICATE KEY(id)");
        AtomicInteger written = new AtomicInteger();
        CompletableFuture<Long> total = CompletableFuture.supplyAsync(() -> {
            try (TableWriter writer = engine.session().writer(wide, List.of(), Map.of("sink_buffer_size", "1000000"))) {
                while (written.get() < 9000) {
                    writer.write(written.incrementAndGet(), "x".repeat(10_000));
                }
                return writer.commit();
            }
        });

        await(() -> doris.faultsAreSpent() || total.isDone());
        for (int before = -1; before != written.get(); Thread.sleep(500)) {
            before = written.get();
        }
        assertThat(written.get()).isLessThan(5000);
        doris.release();

        assertThat(total.join()).isEqualTo(9000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"INSERT INTO ", "INSERT OVERWRITE TABLE "})
    void aCancelledWriteIsRolledBack(String insert) throws InterruptedException {
        doris.inject(Fault.LOAD_HELD, 1);
        CompletableFuture<Answer> answer =
                CompletableFuture.supplyAsync(() -> engine.answer(insert + table + numbers(300)));
        await(doris::faultsAreSpent);

        engine.session().cancel();

        assertThat(answer.join().failure().code()).isEqualTo(ErrorCode.CANCELLED);
        doris.release();
        await(() -> doris.openTransactions() == openBefore);
        assertThat(doris.rows(table)).containsExactly("0");
        assertNoTemporaries(table);
        await(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().equals("braid-doris-load")));
    }

    @Test
    void anOverwriteDropsWhatADeadOneLeftAndNothingElse() {
        String days = table("day date", "DUPLICATE KEY(day) " + DAYS);
        engine.run(
                "INSERT OVERWRITE TABLE " + table + " VALUES (1)",
                "INSERT OVERWRITE TABLE " + days + " PARTITION (p1) VALUES ('2022-02-10')");
        database.execute(doris.statements.stream()
                .filter(sql -> sql.matches(".*(ADD TEMPORARY|CREATE TABLE).*braid_tmp.*"))
                .toArray(String[]::new));
        database.execute("ALTER TABLE " + days
                + " ADD TEMPORARY PARTITION braid_tmp_mine VALUES [('2022-02-11'), ('2022-02-12'))");

        engine.run(
                "INSERT OVERWRITE TABLE " + table + " VALUES (2)",
                "INSERT OVERWRITE TABLE " + days + " PARTITION (p1) VALUES ('2022-02-10')");

        assertNoTemporaries(table);
        assertThat(database.query("SHOW TEMPORARY PARTITIONS FROM " + days)).containsExactly("braid_tmp_mine");
    }

    @Test
    void dynamicPartitioningIsOnAgainAfterAPartitionIsAddedOrFailsToBe() {
        String days = table("day date", "DUPLICATE KEY(day) " + DAYS, ", 'dynamic_partition.enable' = 'true'");
        String insert = "INSERT INTO " + days
                + with(
                        "partitions",
                        "[{\"name\": \"p3\", \"start_range\": [\"2022-02-12\"], \"end_range\": [\"2022-02-13\"]}]")
                + "VALUES ('2022-02-12')";
        doris.inject(Fault.DDL_FAILS, 1);

        engine.assertQuery(insert).failsSaying("enough backends");
        assertThat(database.query("SHOW CREATE TABLE " + days).get(0)).contains("enable\" = \"true\"");
        engine.assertQuery(insert).updates(1);
        assertThat(database.query("SHOW CREATE TABLE " + days).get(0)).contains("enable\" = \"true\"", "p3");
    }

    @Test
    void loadsAreStrictAndCarryTheUsersProperties() {
        engine.run("INSERT INTO " + table
                + with(
                        "stream_load_properties",
                        "{\"exec_mem_limit\": 1000}",
                        "sink_label_prefix",
                        "nightly",
                        "fe_hosts",
                        doris.backend())
                + "VALUES (1)");

        assertThat(doris.requests.get(0))
                .containsAllEntriesOf(Map.of(
                        "strict_mode",
                        "true",
                        "max_filter_ratio",
                        "0",
                        "two_phase_commit",
                        "true",
                        "exec_mem_limit",
                        "1000"))
                .hasEntrySatisfying("label", label -> assertThat(label).startsWith("nightly_"));
    }

    @Test
    void aColumnsNameCannotAddAHeader() {
        String odd = table("id int, `a\r\nwhere: 0` int", "DUPLICATE KEY(id)");

        engine.assertQuery("INSERT INTO " + odd + " VALUES (1, 2)").fails(ErrorCode.NOT_SUPPORTED, "control character");

        assertThat(doris.requests).isEmpty();
    }

    private QueryAssert write(String mode) {
        return engine.assertQuery((mode.equals("BATCH_REPLACE") ? "INSERT OVERWRITE TABLE " : "INSERT INTO ")
                + table
                + with(
                        "sink_write_mode",
                        mode,
                        "sink_buffer_count",
                        "100",
                        "sink_max_retries",
                        "1",
                        "stream_load_properties",
                        "{\"timeout\": 2}")
                + numbers(300));
    }

    private void assertNothingIsLeft() {
        assertNoTemporaries(table);
        assertThat(doris.openTransactions()).isEqualTo(openBefore);
    }
}
