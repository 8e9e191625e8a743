package dev.braid.benchmarks;

import dev.braid.Session;
import dev.braid.benchmarks.Contender.Api;
import dev.braid.benchmarks.Contender.Jdbc;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TcpProxy;
import dev.braid.testkit.server.TestDatabase;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Work of other shapes than TPC-H's: wide rows, large values, text keys, distance, and many sessions, inserts and tables. */
record Shapes(Stage stage, Report report, Timer timer) {
    private static final int SESSIONS = 16;
    private static final int MANY = 10_000;

    void run() throws Exception {
        // The texts are short, or the server would keep each apart from its row and be all that is timed.
        String columns = IntStream.range(0, 200)
                .mapToObj(i -> (i % 2 == 0 ? "g + " + i : "left(md5((g + " + i + ")::text), 8)") + " AS c" + i)
                .collect(Collectors.joining(", "));
        read("Read 50,000 rows of 200 columns", "wide", "SELECT " + columns + " FROM generate_series(1, 50000) g");
        read(
                "Read 300 values of 1 MB",
                "large",
                "SELECT g, repeat(md5(g::text), 32768) AS body FROM generate_series(1, 300) g");
        textKeys();
        farSource();
        sessions();
        inserts();
        manyTables();
    }

    /** Another server as the target of a copy and the source of a read and a join. */
    void through(TestDatabase other, String name) throws Exception {
        stage.engine().createCatalog(name, other);
        String table = name + "." + other.schema() + ".orders";
        Api braid = stage.braid();
        report.measure(
                "Copy orders, PostgreSQL to " + name,
                new Timer(0, 1)
                        .seconds(run -> braid.update(
                                "CREATE TABLE " + table + " AS SELECT * FROM " + stage.table("pg", "orders"))),
                "s",
                "");
        try (Connection connection = other.connect()) {
            Jdbc plain = new Jdbc("Plain JDBC", connection, 0, (catalog, own) -> own);
            report.compare(
                    "Read " + name + " orders",
                    timer.seconds(run -> braid.drain("SELECT * FROM " + table)),
                    plain.name(),
                    timer.seconds(run -> plain.drain("SELECT * FROM orders")),
                    Double.NaN);
        }
        String join = "SELECT c_mktsegment, sum(o_totalprice) FROM " + table + " JOIN " + stage.table("my", "customer")
                + " ON o_custkey = c_custkey GROUP BY 1";
        report.measure(
                "Join " + name + " orders with MySQL customers, grouped",
                timer.seconds(run -> braid.drain(join)),
                "s",
                "");
    }

    private void read(String workload, String table, String rows) throws Exception {
        stage.database("pg").execute("CREATE TABLE IF NOT EXISTS " + table + " AS " + rows, "ANALYZE " + table);
        Jdbc streaming = stage.plainJdbc("pg");
        try (Connection connection = streaming.connection()) {
            Jdbc plain = new Jdbc(streaming.name(), connection, table.equals("large") ? 16 : 1000, streaming.tables());
            report.compare(
                    workload,
                    timer.seconds(run -> stage.braid().drain("SELECT * FROM " + stage.table("pg", table))),
                    plain.name(),
                    timer.seconds(run -> plain.drain("SELECT * FROM " + table)),
                    Double.NaN);
        }
    }

    private void textKeys() throws Exception {
        String sql = "SELECT count(*), sum(a.c_acctbal) FROM " + stage.table("pg", "customer") + " a JOIN "
                + stage.table("my", "customer") + " b ON a.c_name = b.c_name";
        report.measure(
                "Join customers across both by name",
                timer.seconds(run -> stage.braid().drain(sql)),
                "s",
                "");
        report.measure(
                "The same, for one nation",
                timer.seconds(run -> stage.braid().drain(sql + " WHERE a.c_nationkey = 3")),
                "s",
                "");
    }

    private void farSource() throws Exception {
        try (TcpProxy proxy = TcpProxy.to(ServerKind.POSTGRESQL.shared().port())) {
            proxy.delay(Duration.ofMillis(10));
            stage.engine().createCatalog("far", stage.database("pg").through(proxy));
            Api braid = new Api(
                    stage.engine().session(),
                    (catalog, table) -> catalog.equals("pg") ? "far.public." + table : stage.table(catalog, table));
            Timer often = new Timer(10, 20);
            String orders = "SELECT * FROM far.public.orders";
            report.measure(
                    "One row by key, 20 ms away",
                    often.seconds(run -> braid.drain(orders + " WHERE o_orderkey = " + Lookups.key(stage, run))),
                    "s",
                    "");
            report.measure(
                    "One row joined across both, 20 ms away",
                    often.seconds(run -> braid.drain(Lookups.join(braid) + Lookups.key(stage, run))),
                    "s",
                    "");
            report.measure(
                    "1,000 rows by key range, 20 ms away",
                    often.seconds(run -> braid.drain(orders + " WHERE o_orderkey < 4000")),
                    "s",
                    "");
            report.measure("Read orders, 20 ms away", timer.seconds(run -> braid.drain(orders)), "s", "");
            stage.engine().run("DROP CATALOG far");
        }
    }

    private void sessions() throws Exception {
        Callable<Long> lookups = () -> {
            try (Session session = stage.engine().braid().openSession()) {
                Api braid = new Api(session, stage::table);
                for (int run = 0; run < 100; run++) {
                    Lookups.requireOne(braid.drain(Lookups.join(braid) + Lookups.key(stage, run)));
                }
                return 0L;
            }
        };
        ExecutorService threads = Executors.newFixedThreadPool(SESSIONS);
        double seconds = timer.seconds(run -> {
            for (Future<Long> done : threads.invokeAll(Collections.nCopies(SESSIONS, lookups))) {
                done.get();
            }
        });
        threads.shutdown();
        report.measure(SESSIONS + " sessions of joined lookups", SESSIONS * 100 / seconds, "a second", "");
    }

    private void inserts() throws Exception {
        stage.database("pg").execute("DROP TABLE IF EXISTS events", "CREATE TABLE events (id bigint, note text)");
        report.compare(
                "10,000 single-row inserts",
                inserts(stage.braidJdbc()),
                "Plain JDBC",
                inserts(stage.plainJdbc("pg")),
                Double.NaN);
    }

    private double inserts(Jdbc contender) throws Exception {
        try (Connection connection = contender.connection();
                PreparedStatement insert = connection.prepareStatement(
                        "INSERT INTO " + contender.table("pg", "events") + " VALUES (?, ?)")) {
            connection.setAutoCommit(true);
            return timer.seconds(run -> {
                for (int row = 0; row < MANY; row++) {
                    insert.setLong(1, row);
                    insert.setString(2, "note " + row);
                    insert.executeUpdate();
                }
            });
        }
    }

    private void manyTables() throws Exception {
        try (TestDatabase crowded = ServerKind.POSTGRESQL.createDatabase()) {
            crowded.execute(IntStream.range(0, MANY)
                    .mapToObj(i -> "CREATE TABLE t" + i + " (id int)")
                    .toArray(String[]::new));
            TestEngine engine = stage.engine().createCatalog("crowded", crowded);
            for (String sql : List.of("SHOW TABLES FROM crowded.public", "SELECT * FROM crowded.public.t5000")) {
                report.measure(
                        "`" + sql + "`, among 10,000 tables",
                        timer.seconds(run -> engine.run("REFRESH CATALOG crowded"), run -> engine.rows(sql)),
                        "s",
                        "nothing cached");
            }
            engine.run("DROP CATALOG crowded");
        }
    }
}
