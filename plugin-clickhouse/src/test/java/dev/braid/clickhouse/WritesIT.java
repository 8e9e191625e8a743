package dev.braid.clickhouse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TcpProxy;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WritesIT extends OnClickHouse {
    /** Enough rows to be staged. */
    private final String many = numbers(3000);

    @ParameterizedTest
    @CsvSource({"current, 1", "current, 3000", "old, 1", "old, 3000"})
    void columnsThatAreLeftOutGetTheirDefaults(String catalog, int rows) {
        String table = create(
                "TABLE",
                "(state String DEFAULT 'new', n Int32, twice Int64 MATERIALIZED n * 2) ENGINE = MergeTree ORDER BY n");
        use(catalog);
        engine.assertQuery("INSERT INTO %s (n) SELECT id + 6 FROM %s WHERE id < %d".formatted(table, many, rows))
                .updates(rows);
        engine.assertQuery("SELECT * FROM " + table + " WHERE n = 6").returns("new, 6, 12");
    }

    @ParameterizedTest
    @ValueSource(strings = {"MergeTree PARTITION BY id % 3 ORDER BY id", "Memory"})
    void aWriteThatTheServerRefusesLeavesNoRows(String storage) {
        String table = create("TABLE", "(id Int64, CONSTRAINT low CHECK id < 2999) ENGINE = " + storage);
        engine.assertQuery("INSERT INTO " + table + " SELECT id FROM " + many).fails(ErrorCode.CONSTRAINT_VIOLATED);
        engine.assertQuery("INSERT INTO " + table + " VALUES (1), (5000)").fails(ErrorCode.CONSTRAINT_VIOLATED);
        assertThat(database.query("SELECT count() FROM " + table)).containsExactly("0");
        engine.assertQuery("INSERT INTO " + table + " SELECT id FROM " + many + " WHERE id < 2999")
                .updates(2999);
        assertThat(database.query("SELECT count() FROM " + table)).containsExactly("2999");
        assertThat(database.query("SHOW TABLES LIKE '%staging%'")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {CURRENT, OLD})
    void noRequestOfAWriteIsSentTwiceWhenItsAnswerIsCutOff(String driver) {
        try (TcpProxy proxy = TcpProxy.to(ServerKind.CLICKHOUSE.shared().port())) {
            engine.use("cut_" + driver, database.through(proxy), driver.equals(OLD) ? OLD_DRIVER : Map.of());
            for (int turn = 2; turn <= 30; turn += 2) {
                String table = create("TABLE", "(id Int64) ENGINE = MergeTree ORDER BY id");
                proxy.beforeTurn(turn, proxy::cut);
                boolean written = engine.answer("INSERT INTO " + table + " SELECT id FROM " + many)
                                .failure()
                        == null;
                proxy.resume();
                assertThat(database.query("SELECT count() FROM " + table).get(0))
                        .isIn(written ? List.of("3000") : List.of("0", "3000"));
            }
        } finally {
            use(CURRENT);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3000})
    void rowsThatRepeatEarlierOnesAreKept(int rows) {
        String table = create(
                "TABLE", "(id Int64) ENGINE = MergeTree ORDER BY id SETTINGS non_replicated_deduplication_window = 10");
        String insert = "INSERT INTO " + table + " SELECT id FROM " + many + " WHERE id < " + rows;
        engine.run(insert, insert);
        assertThat(database.query("SELECT count() FROM " + table)).containsExactly(Integer.toString(2 * rows));
    }

    @Test
    void aMaterializedViewSeesTheRows() {
        String table = create(
                "TABLE", "(id Int64, note String DEFAULT 'x', INDEX i id TYPE minmax) ENGINE = MergeTree ORDER BY id");
        String view = create("MATERIALIZED VIEW", "ENGINE = Memory AS SELECT id FROM " + table);
        engine.assertQuery("INSERT INTO " + table + " (id) SELECT id FROM " + many)
                .updates(3000);
        assertThat(database.query("SELECT count() FROM " + view)).containsExactly("3000");
        engine.assertQuery("INSERT OVERWRITE TABLE " + table + " VALUES (1, '')")
                .fails(ErrorCode.NOT_SUPPORTED, "feeds a view");
    }

    @ParameterizedTest
    @ValueSource(strings = {CURRENT, OLD})
    void aWriteOfSeveralInsertsKeepsEveryRow(String catalog) {
        String wide = create("VIEW", "AS SELECT number AS id, repeat('x', 10000) AS s FROM numbers(2500)");
        use(catalog);
        engine.assertQuery("CREATE TABLE copy_" + catalog + " AS SELECT * FROM " + wide)
                .updates(2500);
        assertThat(database.query("SELECT uniqExact(id), sum(length(s)) FROM copy_" + catalog))
                .containsExactly("2500, 25000000");
    }
}
