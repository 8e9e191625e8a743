package dev.braid.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SplitIT extends OnSpark {
    private static final int ROWS = 20_000;
    private static final AtomicBoolean FAILED = new AtomicBoolean();

    @BeforeEach
    void fill() {
        PG.execute(
                "DROP TABLE IF EXISTS wide",
                "CREATE TABLE wide WITH (fillfactor = 10) AS SELECT id, repeat('x', 100) AS text FROM generate_series(1, "
                        + ROWS + ") id");
    }

    @Test
    void partsAndTheirRetriesShareOneSnapshot() {
        // In mid-read, every row moves to the table's last part, and the task that saw it happen has to start again.
        SPARK.udf()
                .register(
                        "disturb",
                        (UDF1<Integer, Integer>) id -> {
                            if (id == 1 && !FAILED.getAndSet(true)) {
                                PG.execute("UPDATE wide SET id = -id");
                                throw new IllegalStateException("The first attempt fails");
                            }
                            return id;
                        },
                        DataTypes.IntegerType);
        assertThat(
                        with(
                                "spark.braid.read_parallelism",
                                4,
                                () -> rows(
                                        "SELECT count(*), sum(disturb(id)), count(DISTINCT part) FROM (SELECT id, spark_partition_id() AS part FROM pg.wide)")))
                .containsExactly(ROWS + ", " + ROWS * (ROWS + 1L) / 2 + ", 4");
        assertThat(FAILED).isTrue();
    }

    @Test
    void eachRunOfAPlanTakesANewSnapshotAndEndsIt() throws InterruptedException {
        Dataset<Row> query = sql("SELECT id FROM pg.wide WHERE id < 3");
        assertThat(SparkSetup.rows(query)).containsExactly("1", "2");
        PG.execute("DELETE FROM wide WHERE id = 1");
        assertThat(SparkSetup.rows(query)).containsExactly("2");
        SparkSetup.await(
                "the snapshot to end",
                () -> PG.query("SELECT pid FROM pg_locks WHERE relation = 'wide'::regclass"
                                + " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())")
                        .isEmpty());
    }

    @Test
    void jobsThatReadOnePartEachShareASnapshotToo() {
        Iterator<Row> rows =
                sql("SELECT id FROM pg.wide WHERE id IN (1, " + ROWS + ")").toLocalIterator();
        assertThat(rows.next().getInt(0)).isEqualTo(1);
        PG.execute("DELETE FROM wide");
        assertThat(rows.next().getInt(0)).isEqualTo(ROWS);
        sql("DROP TABLE pg.wide");
        assertThat(PG.query("SELECT to_regclass('wide')")).containsExactly("NULL");
    }

    @Test
    void aPoolOfOneReadsAndWritesTheSameTable() {
        Map<String, String> properties = new HashMap<>(SparkSetup.properties(PG));
        properties.putAll(Map.of("connection_pool_max_size", "1", "connection_pool_max_wait_time", "60000"));
        configure("narrow", properties);
        sql("INSERT INTO narrow.public.wide SELECT * FROM narrow.public.wide");
        assertThat(PG.query("SELECT count(*) FROM wide")).containsExactly(String.valueOf(2 * ROWS));
    }
}
