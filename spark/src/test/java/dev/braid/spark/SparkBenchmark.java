package dev.braid.spark;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.OperatingSystemMXBean;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.lang.management.ManagementFactory;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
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
    /** A read is so short that, in the first few, compiling Spark takes as much CPU as the rows do. */
    private static final int READS_TO_WARM_UP = 8;

    private static final String CONTENT = "SELECT count(*), sum(hashtext(t::text)::bigint) FROM orders t";

    private final SparkSession spark;
    private final TestDatabase source;
    private final TestDatabase target;
    private final int runs;

    private record Contender(String name, Supplier<Dataset<Row>> read, Consumer<Dataset<Row>> write) {}

    /** In seconds. The CPU time is this process's, so it leaves out the server's. */
    private record Time(double wall, double cpu) {
        static Time of(Runnable work) {
            OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
            long cpu = system.getProcessCpuTime();
            long start = System.nanoTime();
            work.run();
            return new Time((System.nanoTime() - start) / 1e9, (system.getProcessCpuTime() - cpu) / 1e9);
        }
    }

    private SparkBenchmark(SparkSession spark, TestDatabase source, TestDatabase target, int runs) {
        this.spark = spark;
        this.source = source;
        this.target = target;
        this.runs = runs;
    }

    /** Takes TPC-H's scale, which benchmarks/run has loaded, and the number of timed runs. */
    public static void main(String[] arguments) throws SQLException {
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

    private void run() throws SQLException {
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

        System.out.println("| Workload | Through | Median | Range | Against Braid | CPU in Spark's JVM |");
        System.out.println("|---|---|--:|--:|--:|--:|");
        reads(contenders);
        Set<Contender> checked = new HashSet<>();
        Map<String, Supplier<Time>> copies = new LinkedHashMap<>();
        contenders.forEach(contender -> copies.put(contender.name(), () -> {
            target.execute("TRUNCATE orders");
            Time time = Time.of(() -> contender.write().accept(contender.read().get()));
            if (checked.add(contender)) {
                assertThat(target.query(CONTENT)).as(contender.name()).isEqualTo(content);
            }
            return time;
        }));
        measure("Copy", copies, 1);
    }

    private void reads(List<Contender> contenders) throws SQLException {
        Map<String, Supplier<Time>> reads = new LinkedHashMap<>();
        contenders.forEach(contender -> reads.put(
                contender.name(), () -> Time.of(() -> consume(contender.read().get()))));
        try (ReadFloor floor = new ReadFloor(source, CORES)) {
            reads.put("Floor: the server's binary COPY, undecoded, without Spark", () -> Time.of(floor::read));
            reads.put(
                    "Floor: a Spark job that has no rows to read",
                    () -> Time.of(() -> consume(spark.range(0, CORES, 1, CORES).toDF())));
            measure("Read", reads, READS_TO_WARM_UP);
        }
    }

    // Spark builds each row, with a copy of every value, before this sink drops it.
    private static void consume(Dataset<Row> rows) {
        rows.write().format("noop").mode(SaveMode.Append).save();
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

    private void measure(String workload, Map<String, Supplier<Time>> contenders, int warmUps) {
        Map<String, List<Time>> times = new LinkedHashMap<>();
        for (int round = 0; round < warmUps + runs; round++) {
            contenders.forEach((name, work) ->
                    times.computeIfAbsent(name, first -> new ArrayList<>()).add(work.get()));
        }
        times.values().forEach(all -> all.subList(0, warmUps).clear());
        double braid = sorted(times.values().iterator().next(), Time::wall)[runs / 2];
        times.forEach((name, all) -> {
            double[] wall = sorted(all, Time::wall);
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %s | %.2f s | %.2f to %.2f s | %.2fx | %.2f s |%n",
                    workload,
                    name,
                    wall[runs / 2],
                    wall[0],
                    wall[runs - 1],
                    wall[runs / 2] / braid,
                    sorted(all, Time::cpu)[runs / 2]);
        });
    }

    private static double[] sorted(List<Time> times, ToDoubleFunction<Time> seconds) {
        return times.stream().mapToDouble(seconds).sorted().toArray();
    }
}
