package dev.braid.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("long")
class ClusterIT {
    private static final String TOTALS = "SELECT count(*), count(DISTINCT id), sum(id), sum(length(name)) FROM joined";

    @Test
    void joinsAndCopiesAcrossTwoDatabasesThoughAnExecutorIsKilled() throws Exception {
        try (TestDatabase pg = ServerKind.POSTGRESQL.createDatabase();
                TestDatabase my = ServerKind.MYSQL.createDatabase();
                TestHome home = TestHome.ofCheckout();
                Cluster cluster = new Cluster()) {
            pg.execute(
                    "CREATE TABLE orders AS SELECT id, id % 2 AS customer, repeat('x', 200) AS note FROM generate_series(1, 100000) id",
                    "CREATE TABLE joined (id int, name text)");
            my.execute(
                    "CREATE TABLE customers (id int, name text)",
                    "INSERT INTO customers VALUES (0, 'Ada'), (1, 'Grace')");
            SparkSetup.store(home.path(), "my", my);
            Map<String, String> settings = new HashMap<>(SparkSetup.catalog("my", home.path(), Map.of()));
            settings.putAll(SparkSetup.catalog("pg", home.path(), SparkSetup.properties(pg)));
            settings.putAll(Map.of(
                    "spark.braid.read_parallelism", "4",
                    "spark.serializer", "org.apache.spark.serializer.KryoSerializer",
                    "spark.speculation", "true"));
            cluster.start();
            Process driver = cluster.submit(settings);

            // Once the driver has opened the catalogs, no executor can find their files on its disk.
            for (String catalog : List.of("pg", "my")) {
                send(driver, "SHOW DATABASES IN " + catalog);
                answer(driver, cluster);
            }
            for (String folder : List.of("plugins", "jdbc_drivers", "catalogs", "var")) {
                Files.move(home.path().resolve(folder), home.path().resolve("hidden-" + folder));
            }

            // Each part dawdles after it has staged some rows.
            send(
                    driver,
                    "INSERT INTO pg.public.joined SELECT /*+ BROADCAST(c) */ o.id, c.name FROM pg.public.orders o JOIN my."
                            + my.schema()
                            + ".customers c ON o.customer = c.id"
                            + " WHERE if(o.id % 25000 = 12500, reflect('java.lang.Thread', 'sleep', 10000L), '') IS NOT NULL");
            SparkSetup.await(
                    "both executors to write",
                    () -> !driver.isAlive()
                            || pg.query(
                                                    "SELECT pid FROM pg_stat_progress_copy WHERE datname = current_database() AND command = 'COPY FROM'")
                                            .size()
                                    == 2);
            assertThat(cluster.executors()).as(cluster.log()).hasSize(2);
            pg.execute("DELETE FROM orders");
            cluster.executors().get(0).destroyForcibly();
            assertThat(pg.query("SELECT count(*) FROM joined")).containsExactly("0");
            assertThat(answer(driver, cluster)).isEqualTo("[] lost 1");
            assertThat(pg.query(TOTALS)).containsExactly("100000, 100000, 5000050000, 400000");

            send(driver, "CREATE TABLE my." + my.schema() + ".joined AS SELECT * FROM pg.public.joined");
            answer(driver, cluster);
            assertThat(my.query(TOTALS)).isEqualTo(pg.query(TOTALS));
            SparkSetup.await(
                    "staging tables to go",
                    () -> SparkSetup.stagingTables(pg).isEmpty()
                            && SparkSetup.stagingTables(my).isEmpty());
            assertThat(cluster.log()).doesNotContain(pg.password(), my.password());
        }
    }

    private static void send(Process driver, String sql) throws IOException {
        driver.outputWriter().append(sql).append('\n').flush();
    }

    private static String answer(Process driver, Cluster cluster) throws IOException {
        Optional<String> line = driver.inputReader()
                .lines()
                .filter(text -> text.startsWith(ClusterDriver.ANSWER))
                .findFirst();
        assertThat(line).as(cluster.log()).isPresent();
        return line.orElseThrow().substring(ClusterDriver.ANSWER.length());
    }
}
