package dev.braid.integration;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Each query of {@code queries.txt} gives the rows beside it, wherever its tables are and with pushdown on or off. */
class QueriesIT {
    @RegisterExtension
    static final TwoSources SOURCES = new TwoSources();

    @BeforeAll
    static void createTables() {
        SOURCES.inBoth(
                "CREATE TABLE a (id int PRIMARY KEY, k int, s varchar(9), x decimal(6,2), d date)",
                "INSERT INTO a VALUES (1, 10, 'oak', 1.50, '2020-01-31'), (2, 10, 'OAK', 2.25, '2020-02-29'),"
                        + " (3, 20, 'elm ', NULL, NULL), (4, NULL, NULL, -4.00, '2021-12-31'), (5, 30, 'elm', 0.25, '2020-01-31')",
                "CREATE TABLE b (id int PRIMARY KEY, k int, s varchar(9))",
                "INSERT INTO b VALUES (1, 10, 'oak'), (2, 20, 'elm'), (3, 20, 'Elm'), (6, NULL, NULL), (7, 40, 'fir')");
    }

    @TestFactory
    Stream<DynamicTest> queries() throws IOException {
        try (InputStream file = QueriesIT.class.getResourceAsStream("queries.txt")) {
            return Stream.of(new String(file.readAllBytes(), UTF_8).split("\n\n"))
                    .map(block ->
                            block.lines().filter(line -> !line.startsWith("#")).toList())
                    .filter(lines -> !lines.isEmpty())
                    .map(lines -> DynamicTest.dynamicTest(
                            lines.get(0), () -> check(lines.get(0), lines.subList(1, lines.size()))));
        }
    }

    private static void check(String query, List<String> expected) {
        String[] rows = expected.stream().map(row -> row.replace('_', ' ')).toArray(String[]::new);
        for (String layout : List.of("pg my on", "my pg on", "pg pg on", "my my on", "pg my off")) {
            String[] words = layout.split(" ");
            String sql = SOURCES.named(query.replace("{a}", words[0] + ".a").replace("{b}", words[1] + ".b"));
            SOURCES.engine.run("SET enable_pushdown = " + words[2].equals("on"));
            var result = SOURCES.engine.assertQuery(sql).advising(layout);
            if (rows.length == 1 && rows[0].startsWith("! ")) {
                result.failsSaying(rows[0].substring(2));
            } else if (query.matches(".*ORDER BY [^)]*$")) {
                result.returns(rows);
            } else {
                result.returnsInAnyOrder(rows);
            }
        }
    }
}
