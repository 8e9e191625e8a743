package dev.braid.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;

/**
 * Reads and copies TPC-H's {@code orders} in PostgreSQL, through Braid and through Spark's own JDBC source. The
 * contenders take turns, so that a change in the machine's load falls on all alike.
 */
public final class SparkBenchmark {
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final String CONTENT = "SELECT count(*), sum(hashtext(t::text)::bigint) FROM orders t";

    private final SparkSession spark;
    private final TestDatabase source;
    private final TestDatabase target;
    private final int runs;

    private record Contender(String name, Supplier<Dataset<Row>> read, Consumer<Dataset<Row>> write) {}

    private SparkBenchmark(SparkSession spark, TestDatabase source, TestDatabase target, int runs) {
        this.spark = spark;
        this.source = source;
        this.target = target;
        this.runs = runs;
    }

    /** Takes TPC-H's scale, which benchmarks/run has loaded, and the number of timed runs. */
    public static void main(String[] arguments) {
        String database = "tpch_" + Math.round(1000 * (arguments.length > 0 ? Double.parseDouble(arguments[0]) : 1));
        TestDatabase admin = ServerKind.POSTGRESQL.shared().admin();
        TestDatabase source = admin.withUrl(admin.url().replaceFirst("[^/]+$", database));
        try (TestHome home = TestHome.ofCheckout();
                TestDatabase target = ServerKind.POSTGRESQL.createDatabase()) {
            SparkSession spark =
                    SparkSetup.local("local[" + CORES + "]", home.path().resolve("warehouse"));
            SparkSetup.catalog("source", home.path(), SparkSetup.properties(source))
                    .forEach(spark.conf()::set);
            SparkSetup.catalog("target", home.path(), SparkSetup.properties(target))
                    .forEach(spark.conf()::set);
            try {
                new SparkBenchmark(spark, source, target, arguments.length > 1 ? Integer.parseInt(arguments[1]) : 3)
                        .run();
            } finally {
                spark.stop();
            }
        }
    }

    private void run() {
        String columns = String.join(
                ", ",
                source.query("SELECT attname || ' ' || format_type(atttypid, atttypmod) || ' NOT NULL'"
                        + " FROM pg_attribute WHERE attrelid = 'orders'::regclass AND attnum > 0 ORDER BY attnum"));
        target.execute("CREATE TABLE orders (" + columns + ") WITH (autovacuum_enabled = false)");
        List<String> content = source.query(CONTENT);
        Map<String, String> partitioned = Map.of(
                "partitionColumn", "o_orderkey",
                "lowerBound", "1",
                "upperBound", source.query("SELECT max(o_orderkey) FROM orders").get(0),
                "numPartitions", String.valueOf(CORES),
                "fetchsize", "10000");
        List<Contender> contenders = List.of(
                new Contender(
                        "Braid",
                        () -> spark.table("source.public.orders"),
                        rows -> rows.write().insertInto("target.public.orders")),
                jdbc("JDBC, defaults", Map.of(), Map.of()),
                jdbc(
                        "JDBC, partitioned and batched",
                        partitioned,
                        Map.of("batchsize", "10000", "reWriteBatchedInserts", "true")));

        System.out.println("| Workload | Through | Median | Range | Against Braid |\n|---|---|--:|--:|--:|");
        measure(
                "Read",
                contenders,
                contender -> seconds(() -> contender
                        .read()
                        .get()
                        .write()
                        .format("noop")
                        .mode(SaveMode.Append)
                        .save()));
        Set<Contender> checked = new HashSet<>();
        measure("Copy", contenders, contender -> {
            target.execute("TRUNCATE orders");
            double seconds =
                    seconds(() -> contender.write().accept(contender.read().get()));
            if (checked.add(contender)) {
                assertThat(target.query(CONTENT)).as(contender.name()).isEqualTo(content);
            }
            return seconds;
        });
    }

    private Contender jdbc(String name, Map<String, String> reading, Map<String, String> writing) {
        return new Contender(
                name,
                () -> spark.read()
                        .format("jdbc")
                        .options(orders(source))
                        .options(reading)
                        .load(),
                rows -> rows.write()
                        .format("jdbc")
                        .options(orders(target))
                        .options(writing)
                        .mode(SaveMode.Append)
                        .save());
    }

    private static Map<String, String> orders(TestDatabase database) {
        return Map.of(
                "url", database.url(), "user", database.user(), "password", database.password(), "dbtable", "orders");
    }

    private void measure(String workload, List<Contender> contenders, ToDoubleFunction<Contender> work) {
        double[][] times = new double[contenders.size()][runs];
        // The first round warms up, and the second overwrites it.
        for (int round = -1; round < runs; round++) {
            for (int i = 0; i < contenders.size(); i++) {
                times[i][Math.max(0, round)] = work.applyAsDouble(contenders.get(i));
            }
        }
        for (int i = 0; i < contenders.size(); i++) {
            Arrays.sort(times[i]);
            double median = times[i][runs / 2];
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %s | %.2f s | %.2f to %.2f s | %.1fx |%n",
                    workload,
                    contenders.get(i).name(),
                    median,
                    times[i][0],
                    times[i][runs - 1],
                    median / times[0][runs / 2]);
        }
    }

    private static double seconds(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }
}
