package dev.braid.benchmarks;

import dev.braid.benchmarks.Contender.Jdbc;
import dev.braid.benchmarks.tpch.TpchData;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;

/** Reads and copies of the whole {@code orders} table. */
record Transfers(Stage stage, Peers peers, Report report, Timer timer) {
    private static final String DIGEST =
            "SELECT count(*), sum(o_orderkey), sum(o_totalprice), max(o_orderdate), sum(length(o_comment)) FROM ";

    void reads() throws Exception {
        read("pg", "PostgreSQL", 2, 1);
        read("my", "MySQL", 1.6, 1 / 1.1);
    }

    void copies() throws Exception {
        copy("Copy orders, MySQL to PostgreSQL", "my", "pg", 5, 3);
        List<Double> theirs = copy("Copy orders, PostgreSQL to MySQL", "pg", "my", 4, 2);
        TestDatabase admin = ServerKind.MYSQL.shared().admin();
        admin.execute("SET GLOBAL local_infile = OFF");
        try {
            stage.engine().run("REFRESH CATALOG my");
            double braid = copy(stage.braid(), "pg", "my", new Timer(0, 1));
            report.compare(
                    "The same, with LOAD DATA off",
                    braid,
                    Peers.TRINO,
                    theirs.isEmpty() ? Double.NaN : theirs.get(0),
                    2);
        } finally {
            admin.execute("SET GLOBAL local_infile = ON");
            stage.engine().run("REFRESH CATALOG my");
        }
    }

    /** Exports and copies, by a shell with a small heap. */
    void fromTheShell() throws Exception {
        for (String format : List.of("tsv", "csv", "excel", "json", "jsonl", "markdown", "table")) {
            inShell(
                    "Export orders as " + format,
                    "--format",
                    format,
                    "-e",
                    "SELECT * FROM " + stage.table("pg", "orders"));
        }
        newTarget("pg");
        inShell("Copy orders from the shell, MySQL to PostgreSQL", "-e", insert(stage.braid(), "my", "pg"));
        newTarget("my");
        inShell("Copy orders from the shell, PostgreSQL to MySQL", "-e", insert(stage.braid(), "pg", "my"));
    }

    private void inShell(String workload, String... arguments) throws Exception {
        double[] peak = new double[1];
        double seconds = new Timer(0, 1).seconds(run -> peak[0] = Shell.run(stage, "-Xmx256m", arguments));
        report.measure(workload, seconds, "s", "with start-up; " + Report.figure(peak[0], "MB") + " resident");
    }

    private void read(String catalog, String name, double byBatch, double byDriver) throws Exception {
        String workload = "Read " + name + " orders";
        Jdbc plain = stage.plainJdbc(catalog);
        Jdbc driver = stage.braidJdbc();
        try (Connection first = plain.connection();
                Connection second = driver.connection()) {
            double braid = read(stage.braid(), catalog, timer);
            double jdbc = read(plain, catalog, timer);
            report.compare(workload, braid, plain.name(), jdbc, byBatch);
            report.compare(
                    workload + " through Braid's JDBC driver",
                    read(driver, catalog, timer),
                    plain.name(),
                    jdbc,
                    byDriver);
            for (Contender peer : peers.contenders()) {
                report.compare(workload, braid, peer.name(), read(peer, catalog, new Timer(1, 1)), Double.NaN);
            }
            report.compare(workload, braid, "Floor", timer.seconds(run -> Floors.read(stage, catalog)), Double.NaN);
        }
    }

    private double read(Contender contender, String catalog, Timer runs) throws Exception {
        return runs.seconds(run -> require(
                contender.drain("SELECT * FROM " + contender.table(catalog, "orders")) == stage.orders(), contender));
    }

    private List<Double> copy(String workload, String from, String to, double overTrino, double overClickHouse)
            throws Exception {
        double braid = copy(stage.braid(), from, to, timer);
        List<Double> theirs = new ArrayList<>();
        for (Contender peer : peers.contenders()) {
            theirs.add(copy(peer, from, to, new Timer(0, 1)));
            report.compare(
                    workload,
                    braid,
                    peer.name(),
                    theirs.get(theirs.size() - 1),
                    peer.name().equals(Peers.TRINO) ? overTrino : overClickHouse);
        }
        report.compare(workload, braid, "Floor", Floors.load(stage, to, timer, run -> newTarget(to)), Double.NaN);
        return theirs;
    }

    private double copy(Contender contender, String from, String to, Timer runs) throws Exception {
        double seconds = runs.seconds(run -> newTarget(to), run -> contender.update(insert(contender, from, to)));
        require(
                stage.database(to)
                        .query(DIGEST + "orders_copy")
                        .equals(stage.database(from).query(DIGEST + "orders")),
                contender);
        return seconds;
    }

    private static String insert(Contender contender, String from, String to) {
        return "INSERT INTO " + contender.table(to, "orders_copy") + " SELECT * FROM "
                + contender.table(from, "orders");
    }

    private void newTarget(String catalog) {
        stage.database(catalog)
                .execute(
                        "CREATE TABLE IF NOT EXISTS orders_copy (" + TpchData.columns("orders") + ")",
                        "TRUNCATE TABLE orders_copy");
    }

    private static void require(boolean right, Contender contender) {
        if (!right) {
            throw new IllegalStateException(contender.name() + " did not move the rows exactly");
        }
    }
}
