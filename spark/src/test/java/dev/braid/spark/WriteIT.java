package dev.braid.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.testkit.server.TestDatabase;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.write.BatchWrite;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WriteIT extends OnSpark {
    private static final String TOTALS = "SELECT count(*), sum(id) FROM target";

    @BeforeAll
    static void defineFailure() {
        // It fails late in a partition, when some batches have been sent.
        SPARK.udf()
                .register(
                        "failing",
                        (UDF1<Long, Long>) id -> {
                            if (id == 9000 && TaskContext.get().attemptNumber() == 0) {
                                throw new IllegalStateException("The first attempt fails");
                            }
                            return id;
                        },
                        DataTypes.LongType);
    }

    @AfterEach
    void leavesNoStagingTable() throws InterruptedException {
        // An attempt of a failed job may still be on its way out.
        SparkSetup.await(
                "staging tables to go",
                () -> SparkSetup.stagingTables(PG).isEmpty()
                        && SparkSetup.stagingTables(MY).isEmpty());
    }

    @ParameterizedTest
    @CsvSource({"pg, ''", "my, ''", "my, ENGINE = MyISAM"})
    void aRetriedTaskWritesNoRowTwiceAndAFailedJobWritesNone(String catalog, String options) {
        TestDatabase database = target(catalog, options);
        sql("INSERT INTO " + catalog + ".target SELECT failing(id), 'x' FROM range(0, 10000, 1, 2)");
        assertThat(database.query(TOTALS)).containsExactly("10001, 49994999");

        String overwrite = "INSERT OVERWRITE " + catalog + ".target ";
        assertThatThrownBy(
                        () -> sql(overwrite + "SELECT id, if(id = 9000, 'too long', 'y') FROM range(0, 10000, 1, 2)"))
                .hasMessageContainingAll("Column name", "too long");
        assertThatThrownBy(() -> sql(overwrite + "SELECT id % 2, 'y' FROM range(0, 4, 1, 2)"))
                .hasMessageContaining("uplicate");
        assertThat(database.query(TOTALS)).containsExactly("10001, 49994999");

        sql(overwrite + "SELECT id, name FROM " + catalog + ".target WHERE id BETWEEN 1 AND 2");
        assertThat(database.query(TOTALS)).containsExactly("2, 3");
        sql(overwrite + "SELECT id, 'y' FROM range(0)");
        assertThat(database.query(TOTALS)).containsExactly("0, NULL");
    }

    @Test
    void publishesOnlyTheAttemptThatSparkChose() throws Exception {
        target("pg", "");
        BatchWrite write = begin();
        DataWriterFactory tasks = write.createBatchWriterFactory(() -> 1);
        attempt(tasks, 1);
        WriterCommitMessage speculative = attempt(tasks, 2);
        assertThat(SparkSetup.stagingTables(PG)).hasSize(2);
        assertThat(PG.query("SELECT id FROM target")).containsExactly("-1");
        write.commit(new WriterCommitMessage[] {speculative});
        assertThat(PG.query("SELECT id FROM target ORDER BY id")).containsExactly("-1", "2");
    }

    @Test
    void publishesNothingIfStagedRowsAreGone() throws Exception {
        target("pg", "");
        BatchWrite write = begin();
        DataWriterFactory tasks = write.createBatchWriterFactory(() -> 2);
        WriterCommitMessage[] attempts = {attempt(tasks, 1), attempt(tasks, 2)};
        // As the server does to an unlogged table after a crash.
        PG.execute("TRUNCATE " + SparkSetup.stagingTables(PG).get(0));
        assertThatThrownBy(() -> write.commit(attempts)).hasMessageContaining("took 1 rows of the 2");
        assertThat(PG.query("SELECT id FROM target")).containsExactly("-1");
    }

    @Test
    void createsATableFromAQueryAndDropsItIfThatFails() {
        sql("CREATE TABLE my.made AS SELECT id, 1.5 * id AS amount, 'é' AS text FROM range(2)");
        assertThat(MY.query("SELECT * FROM made ORDER BY id")).containsExactly("0, 0.0, é", "1, 1.5, é");
        assertThatThrownBy(() -> sql("CREATE OR REPLACE TABLE my.made AS SELECT 1 AS id"))
                .hasMessageContaining("INSERT OVERWRITE");
        assertThat(MY.query("SELECT count(*) FROM made")).containsExactly("2");

        assertThatThrownBy(() -> sql("CREATE TABLE pg.unmade AS SELECT 1 / (id - 1) AS x FROM range(2)"))
                .hasMessageContaining("DIVIDE_BY_ZERO");
        assertThatThrownBy(() -> sql("CREATE TABLE pg.unmade AS SELECT map(1, 2) AS x"))
                .hasMessageContainingAll("'x'", "MAP");
        assertThat(PG.query("SELECT to_regclass('unmade')")).containsExactly("NULL");
    }

    @Test
    void aViewLeavesTheOtherColumnsToTheirDefaults() {
        PG.execute(
                "CREATE TABLE numbered (id serial, name text)", "CREATE VIEW unnumbered AS SELECT name FROM numbered");
        sql("INSERT INTO pg.unnumbered VALUES ('x')");
        assertThat(PG.query("SELECT * FROM numbered")).containsExactly("1, x");
    }

    @Test
    void refusesTextThatIsNotUtf8() {
        target("my", "");
        assertThatThrownBy(() -> sql("INSERT INTO my.target VALUES (1, cast(x'FF' AS string))"))
                .hasMessageContaining("not UTF-8");
    }

    @Test
    void aReadOnlyCatalogRefusesWrites() {
        target("pg", "");
        Map<String, String> properties = new HashMap<>(SparkSetup.properties(PG));
        properties.put("read_only", "true");
        configure("guarded", properties);
        for (String write :
                List.of("INSERT INTO %s VALUES (1, 'x')", "DROP TABLE %s", "CREATE TABLE %s_too (id int)")) {
            assertThatThrownBy(() -> sql(write.formatted("guarded.public.target")))
                    .hasMessageContaining("read_only");
        }
    }

    private static TestDatabase target(String catalog, String options) {
        database(catalog)
                .execute(
                        "DROP TABLE IF EXISTS target",
                        "CREATE TABLE target (id bigint PRIMARY KEY, name varchar(3)) " + options,
                        "INSERT INTO target VALUES (-1, 'old')");
        return database(catalog);
    }

    // A local Spark never speculates, so these two play its part.
    private static BatchWrite begin() throws NoSuchTableException {
        BraidCatalog catalog =
                (BraidCatalog) SPARK.sessionState().catalogManager().catalog("pg");
        BraidTable table = (BraidTable) catalog.loadTable(Identifier.of(new String[] {"public"}, "target"));
        return table.newWriteBuilder(null).build().toBatch();
    }

    private static WriterCommitMessage attempt(DataWriterFactory tasks, long number) throws IOException {
        try (DataWriter<InternalRow> writer = tasks.createWriter(0, number)) {
            writer.write(new GenericInternalRow(new Object[] {number, null}));
            return writer.commit();
        }
    }
}
