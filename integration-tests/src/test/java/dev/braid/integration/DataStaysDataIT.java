package dev.braid.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.Script;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Any name and any value passes through real servers, and through DuckDB, as data. H2 has the standard dialect. */
class DataStaysDataIT {
    private static final List<String> TEXTS = Hostile.texts(60);

    @ParameterizedTest
    @ValueSource(strings = {"POSTGRESQL", "MYSQL", "CLICKHOUSE", "H2"})
    void namesAndValuesComeBackAsTheyWent(String source) {
        try (TestDatabase database = source.equals("H2")
                        ? TestDatabase.at("jdbc:h2:mem:data;DB_CLOSE_DELAY=-1", "sa", "", "PUBLIC")
                        : ServerKind.valueOf(source).createDatabase();
                TestEngine engine = TestEngine.on(TestHome.ofCheckout())) {
            engine.use("c", database, source.equals("H2") ? Map.of("driver_class", "org.h2.Driver") : Map.of());
            // PostgreSQL stores no NUL. It is still searched for.
            List<String> stored = TEXTS.stream()
                    .filter(text -> !source.equals("POSTGRESQL") || !text.contains("\0"))
                    .toList();
            checkValues(engine, stored);
            if (source.equals("H2")) {
                engine.run("SET enable_pushdown = false");
                checkSearches(engine, stored);
            }
            checkNames(engine);
        }
    }

    private static void checkValues(TestEngine engine, List<String> stored) {
        engine.run("CREATE TABLE t AS SELECT CAST('' AS VARCHAR(99)) AS s WHERE false");
        engine.session()
                .prepare("INSERT INTO t VALUES (?)")
                .executeBatch(stored.stream().map(text -> new Object[] {text}).toList());
        assertThat(engine.answer("SELECT s FROM t").orThrow().column(0)).containsExactlyInAnyOrderElementsOf(stored);
        checkSearches(engine, stored);
    }

    private static void checkSearches(TestEngine engine, List<String> stored) {
        for (String text : TEXTS) {
            String pattern = text.replaceAll("[\\\\%_]", "\\\\$0");
            String sql = "SELECT concat(s, ?) FROM t WHERE s = " + Script.quoteText(text) + " OR s LIKE ? LIMIT 9";
            assertThat(engine.answer(sql, text, pattern).orThrow().column(0))
                    .as(sql)
                    .isEqualTo(stored.contains(text) ? List.of(text + text) : List.of());
        }
        String list = stored.stream().skip(1).map(Script::quoteText).collect(Collectors.joining(", "));
        engine.assertQuery("SELECT s FROM t WHERE s NOT IN (" + list + ")").returns(stored.get(0));
    }

    private static void checkNames(TestEngine engine) {
        List<String> names = Hostile.names(30);
        for (int from = 0; from < names.size(); from += 16) {
            List<String> columns = names.subList(from, Math.min(names.size(), from + 16));
            String table = Script.quoteName(columns.get(from / 16 + 1) + String.join("", columns.subList(0, 3)));
            List<String> quoted = columns.stream().map(Script::quoteName).toList();
            String all = String.join(", ", quoted);
            String ones = String.join(", ", Collections.nCopies(columns.size(), "1"));
            engine.run("CREATE TABLE " + table + " (" + all + ") AS SELECT " + ones);
            engine.assertQuery("SELECT * FROM " + table + " WHERE " + String.join(" = 1 AND ", quoted) + " = 1 LIMIT 1")
                    .hasColumns(columns.toArray(String[]::new))
                    .returns(ones);
            engine.assertQuery("SELECT " + all + " FROM " + table + " GROUP BY " + all + " ORDER BY " + all)
                    .returns(ones)
                    .isSameWithoutPushdown();
            engine.run("INSERT OVERWRITE TABLE " + table + " VALUES (" + ones + ")", "DROP TABLE " + table);
        }
    }
}
