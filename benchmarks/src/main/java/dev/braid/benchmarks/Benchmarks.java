package dev.braid.benchmarks;

import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.PrivateServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** {@code benchmarks/run [--scale N] [--alone] [group..]} */
public final class Benchmarks {
    private static final List<String> GROUPS =
            List.of("queries", "reads", "copies", "lookups", "start", "shell", "layouts", "shapes", "others");

    private Benchmarks() {}

    public static void main(String[] arguments) throws Exception {
        List<String> groups = new ArrayList<>(List.of(arguments));
        boolean alone = groups.remove("--alone");
        int scaleAt = groups.indexOf("--scale");
        double scale = scaleAt < 0 || scaleAt + 1 == groups.size() ? 1 : Double.parseDouble(groups.remove(scaleAt + 1));
        groups.remove("--scale");
        if (!GROUPS.containsAll(groups)) {
            System.err.println("Usage: benchmarks/run [--scale N] [--alone] [" + String.join("|", GROUPS)
                    + "].. (--alone leaves the peers out)");
            System.exit(2);
        }
        System.setProperty("braid.test.measuring", "true");
        Report report = new Report();
        try (Stage stage = new Stage(scale);
                Peers peers = new Peers(stage, !alone)) {
            Shell.run(stage, "", "-e", "SELECT 1"); // The launcher builds its class-data archive once.
            for (String group : groups.isEmpty() ? GROUPS : groups) {
                run(group, stage, peers, report);
            }
            List<String> versions = new ArrayList<>(peers.versions());
            versions.add("PostgreSQL "
                    + stage.database("pg").query("SHOW server_version").get(0));
            versions.add(
                    "MySQL " + stage.database("my").query("SELECT version()").get(0));
            System.out.println("Scale " + scale + ", " + Runtime.getRuntime().availableProcessors() + " cores, Java "
                    + Runtime.version().feature() + ", " + String.join(", ", versions) + ".\n");
        }
        System.out.print(report.markdown());
        Path chart = Files.writeString(
                TestHome.checkout().resolve("benchmarks/target/performance.svg"), report.chart(Peers.TRINO));
        System.err.println("The chart is in " + chart);
    }

    private static void run(String group, Stage stage, Peers peers, Report report) throws Exception {
        Timer timer = new Timer(1, 3);
        switch (group) {
            case "queries" -> new Queries(stage, report, timer).besidePeers(peers);
            case "reads" -> new Transfers(stage, peers, report, new Timer(2, 5)).reads();
            case "copies" -> new Transfers(stage, peers, report, timer).copies();
            case "lookups" -> new Lookups(stage, peers, report).run();
            case "start" -> new Lookups(stage, peers, report).start();
            case "shell" -> new Transfers(stage, peers, report, timer).fromTheShell();
            case "layouts" -> new Queries(stage, report, timer).inOtherLayouts();
            case "shapes" -> new Shapes(stage, report, timer).run();
            default -> {
                for (PrivateServer server : peers.servers()) {
                    new Shapes(stage, report, timer)
                            .through(
                                    server.createDatabase(),
                                    server.server().kind().toString());
                }
            }
        }
    }
}
