package dev.braid.doris;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.sql.Quotes;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.TestDatabase;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.TestInstance;

/** An engine whose only plugin is this one, with a catalog {@code doris} that has {@code fe_hosts}. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OnDoris {
    static final String DAYS =
            "PARTITION BY RANGE(day) (PARTITION p1 VALUES [('2022-02-10'), ('2022-02-11')), PARTITION p2 VALUES [('2022-02-11'), ('2022-02-12')))";

    final Cluster cluster;
    final TestDatabase database;
    final TestEngine engine = TestEngine.on(TestHome.ofPluginUnderTest());
    private int tables;

    /** Doris, or its stand-in. */
    interface Cluster extends AutoCloseable {
        TestDatabase database();

        String frontend();

        /** A host and port that give no answer. */
        String deadHost();

        /** A table's visible rows, sorted as text. */
        List<String> rows(String table);
    }

    OnDoris(Cluster cluster) {
        this.cluster = cluster;
        this.database = cluster.database();
        engine.use("doris", database, Map.of("fe_hosts", cluster.frontend()));
    }

    @AfterAll
    final void close() throws Exception {
        try (cluster) {
            engine.close();
        }
    }

    /** Creates a table under a new name. */
    final String table(String columns, String model) {
        return table(columns, model, "");
    }

    final String table(String columns, String model, String moreProperties) {
        String name = "t" + tables++;
        String key = model.replaceAll("\\w+ KEY\\((\\w+).*", "$1");
        database.execute("CREATE TABLE " + name + " (" + columns + ") " + model + " DISTRIBUTED BY HASH(" + key
                + ") BUCKETS 1 PROPERTIES ('replication_num' = '1'" + moreProperties + ")");
        return name;
    }

    /** The clause that overrides some properties, given as names and values in turn. */
    static String with(String... properties) {
        return IntStream.range(0, properties.length / 2)
                .mapToObj(i -> Quotes.text(properties[2 * i]) + " = " + Quotes.text(properties[2 * i + 1]))
                .collect(Collectors.joining(", ", " PROPERTIES (", ") "));
    }

    /** VALUES with the numbers from 1 on. */
    static String numbers(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(id -> "(" + id + ")")
                .collect(Collectors.joining(", ", " VALUES ", ""));
    }

    static List<String> sortedNumbers(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(Integer::toString)
                .sorted()
                .toList();
    }

    final void assertNoTemporaries(String table) {
        assertThat(database.query("SHOW TABLES")).noneMatch(name -> name.startsWith("braid_"));
        assertThat(database.query("SHOW TEMPORARY PARTITIONS FROM " + table)).isEmpty();
    }

    static void await(BooleanSupplier condition) throws InterruptedException {
        for (int tries = 0; tries < 400 && !condition.getAsBoolean(); tries++) {
            Thread.sleep(50);
        }
        assertThat(condition.getAsBoolean()).isTrue();
    }
}
