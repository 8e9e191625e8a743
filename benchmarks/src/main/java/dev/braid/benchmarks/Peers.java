package dev.braid.benchmarks;

import dev.braid.benchmarks.Contender.Jdbc;
import dev.braid.testkit.server.PrivateServer;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.net.URI;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;

/** Trino and ClickHouse, each started for this run, with catalogs on the stage's databases and their metadata cached. */
final class Peers implements AutoCloseable {
    static final String TRINO = "Trino";
    static final String CLICKHOUSE = "ClickHouse";

    private final List<PrivateServer> servers = new ArrayList<>();
    private final List<Jdbc> contenders = new ArrayList<>();
    private final List<String> versions = new ArrayList<>();
    private double trinoStartSeconds = Double.NaN;
    private long trinoPid = -1;

    /** Starts the peers, or none. */
    Peers(Stage stage, boolean wanted) throws SQLException {
        if (wanted) {
            startTrino(stage);
            startClickHouse(stage);
        }
    }

    List<Jdbc> contenders() {
        return contenders;
    }

    List<String> versions() {
        return versions;
    }

    double trinoStartSeconds() {
        return trinoStartSeconds;
    }

    double trinoPeakMegabytes() {
        return Shell.peakMegabytes(trinoPid);
    }

    /** The peers' own servers, which can also be sources of Braid. */
    List<PrivateServer> servers() {
        return servers;
    }

    private void startTrino(Stage stage) throws SQLException {
        Set<ProcessHandle> before = ProcessHandle.current().children().collect(Collectors.toSet());
        long start = System.nanoTime();
        Jdbc trino = start(ServerKind.TRINO, TRINO, stage::table);
        trinoStartSeconds = (System.nanoTime() - start) / 1e9;
        trinoPid = ProcessHandle.current()
                .children()
                .filter(child -> !before.contains(child))
                .mapToLong(ProcessHandle::pid)
                .findFirst()
                .orElse(-1);
        for (String catalog : List.of("pg", "my")) {
            TestDatabase database = stage.database(catalog);
            boolean postgresql = catalog.equals("pg");
            trino.update("CREATE CATALOG " + catalog + " USING " + (postgresql ? "postgresql" : "mysql") + " WITH ("
                    + "\"connection-url\" = '"
                    + (postgresql ? database.url() : database.url().replaceFirst("/[^/]*$", "")) + "',"
                    + " \"connection-user\" = '" + database.user() + "', \"connection-password\" = '"
                    + database.password() + "',"
                    + " \"metadata.cache-ttl\" = '1h', \"metadata.cache-missing\" = 'false')");
        }
    }

    private void startClickHouse(Stage stage) throws SQLException {
        Jdbc clickhouse = start(
                ServerKind.CLICKHOUSE,
                CLICKHOUSE,
                (catalog, table) -> catalog + "." + table,
                "?clickhouse_setting_join_use_nulls=1&socket_timeout=600000");
        for (String catalog : List.of("pg", "my")) {
            TestDatabase database = stage.database(catalog);
            URI address = URI.create(database.url().substring("jdbc:".length()));
            String login = "'" + address.getAuthority() + "', '"
                    + address.getPath().substring(1) + "', '" + database.user() + "', '" + database.password() + "'";
            clickhouse.update("CREATE DATABASE " + catalog + " ENGINE = "
                    + (catalog.equals("pg") ? "PostgreSQL(" + login + ", 'public', 1)" : "MySQL(" + login + ")"));
        }
    }

    private Jdbc start(ServerKind kind, String name, BinaryOperator<String> tables, String... urlOptions)
            throws SQLException {
        PrivateServer server = kind.startPrivate();
        servers.add(server);
        TestDatabase admin = server.server().admin();
        Jdbc contender = new Jdbc(
                name, admin.withUrl(admin.url() + String.join("", urlOptions)).connect(), 0, tables);
        contenders.add(contender);
        versions.add(name + " " + admin.query("SELECT version()").get(0));
        return contender;
    }

    @Override
    public void close() throws SQLException {
        for (Jdbc contender : contenders) {
            contender.connection().close();
        }
        servers.forEach(PrivateServer::close);
    }
}
