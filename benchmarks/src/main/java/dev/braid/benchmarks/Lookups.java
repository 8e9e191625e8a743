package dev.braid.benchmarks;

import dev.braid.benchmarks.Contender.Jdbc;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.util.List;
import java.util.function.Function;

/** One row by its key, with another key each time; and the time from a new process to that row. */
record Lookups(Stage stage, Peers peers, Report report) {
    private static final Timer BRAID = new Timer(3000, 2000);
    private static final Timer PEER = new Timer(300, 100);

    void run() throws Exception {
        besidePeers(
                "One row by key",
                contender -> "SELECT * FROM " + contender.table("pg", "orders") + " WHERE o_orderkey = ",
                15);
        besidePeers("One row by key, joined across both", Lookups::join, 10);
        for (String catalog : List.of("pg", "my")) {
            String source = catalog.equals("pg") ? "PostgreSQL" : "MySQL";
            report.compare(
                    "One row by key, prepared, " + source,
                    prepared(stage.braidJdbc(), catalog),
                    "Plain JDBC",
                    prepared(stage.plainJdbc(catalog), catalog),
                    0.5);
        }
    }

    void start() throws Exception {
        String sql = "SELECT * FROM " + stage.table("pg", "orders") + " WHERE o_orderkey = 1";
        report.compare(
                "Process start to first row",
                new Timer(2, 5).seconds(run -> Shell.run(stage, "", "-e", sql)),
                Peers.TRINO,
                peers.trinoStartSeconds(),
                8);
        report.measure(
                "Process start to a row joined across both",
                new Timer(1, 5).seconds(run -> Shell.run(stage, "", "-e", join(stage.braid()) + 1)),
                "s",
                "");
    }

    /** The start of a query for an order and its customer, up to the order's key. */
    static String join(Contender contender) {
        return "SELECT o_orderkey, o_totalprice, c_name FROM " + contender.table("pg", "orders") + " JOIN "
                + contender.table("my", "customer") + " ON o_custkey = c_custkey WHERE o_orderkey = ";
    }

    /** The key of some order. Of every 32 keys, the generator uses the first 8. */
    static long key(Stage stage, int run) {
        long index = 1 + run * 7919L % (stage.orders() - 1);
        return index / 8 * 32 + index % 8;
    }

    static void requireOne(long rows) {
        if (rows != 1) {
            throw new IllegalStateException("A lookup gave " + rows + " rows");
        }
    }

    private void besidePeers(String workload, Function<Contender, String> query, double overTrino) throws Exception {
        double braid = time(stage.braid(), query, BRAID);
        if (peers.contenders().isEmpty()) {
            report.measure(workload, braid, "s", "");
        }
        for (Contender peer : peers.contenders()) {
            report.compare(
                    workload,
                    braid,
                    peer.name(),
                    time(peer, query, PEER),
                    peer.name().equals(Peers.TRINO) ? overTrino : Double.NaN);
        }
    }

    private double time(Contender contender, Function<Contender, String> query, Timer timer) throws Exception {
        String start = query.apply(contender);
        return timer.seconds(run -> requireOne(contender.drain(start + key(stage, run))));
    }

    private double prepared(Jdbc contender, String catalog) throws Exception {
        try (Connection connection = contender.connection();
                PreparedStatement lookup = connection.prepareStatement(
                        "SELECT * FROM " + contender.table(catalog, "orders") + " WHERE o_orderkey = ?")) {
            connection.setAutoCommit(true);
            return new Timer(20_000, 10_000).seconds(run -> {
                lookup.setLong(1, key(stage, run));
                requireOne(Jdbc.drain(lookup.executeQuery()));
            });
        }
    }
}
