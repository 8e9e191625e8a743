package dev.braid.benchmarks;

import dev.braid.benchmarks.Contender.Api;
import dev.braid.benchmarks.Contender.Jdbc;
import dev.braid.benchmarks.tpch.TpchData;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** TPC-H at one scale in both PostgreSQL and MySQL, and Braid on top. The data stays for as long as the servers run. */
final class Stage implements AutoCloseable {
    private final double scale;
    private final TestDatabase postgresql;
    private final TestDatabase mysql;
    private final TestEngine engine = TestEngine.on(TestHome.ofCheckout());

    Stage(double scale) {
        String name = "tpch_" + Math.round(scale * 1000);
        this.scale = scale;
        this.postgresql = database(ServerKind.POSTGRESQL, "SELECT datname FROM pg_database", name, "public");
        this.mysql = database(ServerKind.MYSQL, "SHOW DATABASES", name, name);
        engine.createCatalog("pg", postgresql).createCatalog("my", mysql);
        for (String catalog : List.of("pg", "my")) {
            Set<String> loaded = Set.copyOf(engine.rows(
                    "SHOW TABLES FROM " + catalog + "." + database(catalog).schema()));
            if (!loaded.contains("loaded")) {
                for (String table : TpchData.TABLES) {
                    System.err.println("Loading " + table(catalog, table));
                    database(catalog).execute("DROP TABLE IF EXISTS " + table);
                    TpchData.load(table, scale, database(catalog), engine.session(), catalog);
                }
                database(catalog).execute("CREATE TABLE loaded (done int)");
            }
        }
    }

    /** The usual layout: the two large tables in PostgreSQL, and the other six in MySQL. */
    static UnaryOperator<String> split(Contender contender) {
        return table -> contender.table(TpchData.isLarge(table) ? "pg" : "my", table);
    }

    double scale() {
        return scale;
    }

    long orders() {
        return Math.round(1_500_000 * scale);
    }

    TestEngine engine() {
        return engine;
    }

    TestDatabase database(String catalog) {
        return catalog.equals("pg") ? postgresql : mysql;
    }

    String table(String catalog, String table) {
        return catalog + "." + database(catalog).schema() + "." + table;
    }

    Api braid() {
        return new Api(engine.session(), this::table);
    }

    /** Braid through its JDBC driver. The caller closes the connection. */
    Jdbc braidJdbc() throws SQLException {
        return new Jdbc(
                "Braid JDBC",
                DriverManager.getConnection("jdbc:braid:" + engine.home().path()),
                0,
                this::table);
    }

    /** A source's own driver, set to stream. The caller closes the connection. */
    Jdbc plainJdbc(String catalog) throws SQLException {
        Connection connection = database(catalog).connect();
        boolean cursor = catalog.equals("pg");
        connection.setAutoCommit(!cursor);
        return new Jdbc("Plain JDBC", connection, cursor ? 10_000 : Integer.MIN_VALUE, (ignored, table) -> table);
    }

    @Override
    public void close() {
        engine.close();
    }

    private static TestDatabase database(ServerKind kind, String listing, String name, String schema) {
        TestDatabase admin = kind.shared().admin();
        if (!admin.query(listing).contains(name)) {
            admin.execute("CREATE DATABASE " + name);
        }
        return TestDatabase.at(admin.url().replaceFirst("[^/]*$", name), admin.user(), admin.password(), schema);
    }
}
