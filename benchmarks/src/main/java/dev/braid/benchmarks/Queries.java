package dev.braid.benchmarks;

import dev.braid.benchmarks.tpch.TpchData;
import dev.braid.benchmarks.tpch.TpchOracle;
import dev.braid.benchmarks.tpch.TpchQueries;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The 22 TPC-H queries. Every answer is checked against the oracle's. */
final class Queries {
    private final Stage stage;
    private final Report report;
    private final Timer timer;
    private final List<ResultRows> expected = new ArrayList<>();

    Queries(Stage stage, Report report, Timer timer) throws Exception {
        this.stage = stage;
        this.report = report;
        this.timer = timer;
        try (Connection oracle = TpchOracle.open(stage.scale())) {
            for (int number = 1; number <= TpchQueries.COUNT; number++) {
                expected.add(new Contender.Jdbc("Oracle", oracle, 0, (catalog, table) -> table)
                        .rows(TpchQueries.text(number, table -> table)));
            }
        }
    }

    void besidePeers(Peers peers) throws Exception {
        double[] braid = times(stage.braid(), Stage.split(stage.braid()), timer);
        Map<String, double[]> theirs = new TreeMap<>();
        for (Contender peer : peers.contenders()) {
            double[] times = times(peer, Stage.split(peer), new Timer(1, 1));
            theirs.put(peer.name(), times);
            int[] both = IntStream.range(0, times.length)
                    .filter(i -> !Double.isNaN(times[i]))
                    .toArray();
            report.compare(
                    both.length + " TPC-H queries across both",
                    Arrays.stream(both).mapToDouble(i -> braid[i]).sum(),
                    peer.name(),
                    Arrays.stream(both).mapToDouble(i -> times[i]).sum(),
                    peer.name().equals(Peers.TRINO) ? 4 : 3);
        }
        for (int i = 0; i < braid.length; i++) {
            int query = i;
            String others = theirs.entrySet().stream()
                    .map(peer -> peer.getKey() + " " + Report.figure(peer.getValue()[query], "s"))
                    .collect(Collectors.joining(", "));
            report.measure("Q" + (i + 1), braid[i], "s", others);
        }
        report.measure("All 22", Arrays.stream(braid).sum(), "s", "");
        Path script = stage.engine().home().path().resolve("tpch.sql");
        Files.write(
                script,
                IntStream.rangeClosed(1, TpchQueries.COUNT)
                        .mapToObj(number -> TpchQueries.text(number, Stage.split(stage.braid())) + ";")
                        .toList());
        double[] peak = new double[1];
        double seconds = new Timer(0, 1).seconds(run -> peak[0] = Shell.run(stage, "", "-f", script.toString()));
        report.measure("All 22 from the shell, cold", seconds, "s", "");
        report.compare("Peak memory over the 22 queries", peak[0], Peers.TRINO, peers.trinoPeakMegabytes(), "MB", 4);
    }

    void inOtherLayouts() throws Exception {
        layout("tables swapped", table -> stage.table(TpchData.isLarge(table) ? "my" : "pg", table));
        layout("all in PostgreSQL", table -> stage.table("pg", table));
        layout("all in MySQL", table -> stage.table("my", table));
    }

    void layout(String name, UnaryOperator<String> tables) throws Exception {
        double[] times = times(stage.braid(), tables, new Timer(0, 1));
        int slowest = IntStream.range(0, times.length).reduce(0, (a, b) -> times[b] > times[a] ? b : a);
        report.measure(
                "All 22, " + name,
                Arrays.stream(times).sum(),
                "s",
                "slowest: Q" + (slowest + 1) + ", " + Report.figure(times[slowest], "s"));
    }

    /** The time of each query; NaN where a peer cannot run it or answers wrongly. */
    private double[] times(Contender contender, UnaryOperator<String> tables, Timer runs) throws Exception {
        double[] times = new double[TpchQueries.COUNT];
        for (int i = 0; i < times.length; i++) {
            String sql = TpchQueries.text(i + 1, tables);
            ResultRows right = expected.get(i);
            try {
                times[i] = runs.seconds(
                        run -> contender.rows(sql).difference(right).ifPresent(difference -> {
                            throw new IllegalStateException("A wrong answer: " + difference + " for " + sql);
                        }));
            } catch (SQLException | IllegalStateException e) {
                if (contender instanceof Contender.Api) {
                    throw e;
                }
                System.err.println(contender.name() + " failed Q" + (i + 1) + ": "
                        + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
                times[i] = Double.NaN;
            }
            System.err.println(contender.name() + " Q" + (i + 1) + ": " + Report.figure(times[i], "s"));
        }
        return times;
    }
}
