package dev.braid.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each query must give what Spark gives by itself, and the source must get what the case says: nothing after a "!". */
class PushdownIT extends OnSpark {
    private static final String ROWS = """
            INSERT INTO mixed VALUES
                (1, 1, 9223372036854775807, 1.10, 0.5, 'a', '2024-01-31', '2024-01-01 10:00:00', true),
                (2, 1, 9223372036854775807, 2.25, -0.0, 'A', '1500-03-01', '2024-01-01 16:00:00', false),
                (3, 2, 3, -3.01, 0.0, 'a ', '2024-02-29', '2024-01-01 04:30:00', true),
                (4, 2, -4, 0.00, 1e300, 'B_%', NULL, NULL, NULL),
                (5, NULL, NULL, NULL, NULL, NULL, '9999-12-31', '2030-01-01 00:00:00', false),
                (6, 1, 6, 7.77, -1, 'é', '2024-01-31', '2024-01-01 10:00:00', true),
                (7, 3, 7, 0.01, 2, '😀', '2024-01-30', '2024-01-01 10:00:01', true),
                (8, 3, 8, 0.02, 3, 'ｚ''s', '2024-01-29', '2024-01-01 10:00:02', false)""";

    @BeforeAll
    static void fill() {
        String table = "CREATE TABLE mixed (id int NOT NULL, g int, big bigint, n decimal(20,2), d double precision, "
                + "s varchar(9), day date, z %s NULL, b boolean)";
        PG.execute(
                "SET TimeZone = 'UTC'",
                table.formatted("timestamptz"),
                ROWS,
                "UPDATE mixed SET d = 'NaN' WHERE id = 8");
        MY.execute("SET time_zone = '+00:00'", table.formatted("timestamp"), ROWS);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT id FROM t WHERE s = 'a' OR s > 'z' OR s IN ('B', 'E')                              | WHERE
            SELECT id FROM t WHERE s LIKE 'a%' OR endswith(s, '_%') OR contains(s, "'")                | LIKE
            SELECT id FROM t WHERE NOT (g <=> 1) AND n < 0.015 OR big NOT IN (3, NULL)                | WHERE
            SELECT id FROM t WHERE d > 2.5 OR d = 0                                                   | WHERE
            SELECT id FROM t WHERE day < DATE'1500-03-02' OR z = TIMESTAMP'2024-01-01 10:00:00'       | 04:30:00
            SELECT id FROM t WHERE g < big AND s IS NOT NULL                                          | <
            SELECT id FROM t WHERE s COLLATE UTF8_LCASE = 'a'                                         | !=
            SELECT id FROM t WHERE cast(z AS timestamp_ntz) = TIMESTAMP_NTZ'2024-01-01 10:00:00'      | !10:00
            SELECT count(*) FROM t WHERE length(upper(s)) = 1                                         | !COUNT
            SELECT s, count(*), count(g) FROM t GROUP BY s                                            | GROUP BY
            SELECT g, sum(n), avg(n), avg(id), min(s), max(s), string(max(z)) FROM t GROUP BY g       | SUM
            SELECT count(DISTINCT s), sum(DISTINCT g), min(day) > DATE'1500-01-01' FROM t             | DISTINCT
            SELECT count(*), sum(n), max(s) FROM t WHERE id > 100                                     | COUNT
            SELECT avg(big) FROM t                                                                    | !SUM
            SELECT d, count(*) FROM t GROUP BY d                                                      | !GROUP BY
            SELECT id FROM t ORDER BY s LIMIT 4                                                       | LIMIT 4
            SELECT id FROM t ORDER BY s DESC NULLS FIRST, id LIMIT 2 OFFSET 1                         | LIMIT 3
            SELECT g, sum(id) AS total FROM t GROUP BY g ORDER BY total DESC LIMIT 2                  | LIMIT 2
            SELECT 1 FROM t LIMIT 3                                                                   | LIMIT 3
            """)
    void neverChangesAnAnswer(String query, String expected) {
        for (String table : List.of("pg.mixed", "my.mixed")) {
            String statement = query.replace("FROM t", "FROM " + table);
            String sent = with("spark.sql.maxMetadataStringLength", 9999, () -> sent(statement))
                    .toUpperCase(Locale.ROOT);
            assertThat(sent.contains(expected.replace("!", ""))).as(sent).isEqualTo(!expected.startsWith("!"));
            assertThat(rows(statement))
                    .as(sent)
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(
                            with("spark.braid.enable_pushdown", false, () -> rows(statement)));
        }
    }

    @Test
    void sendsOnlyTheColumnsThatAreUsedWhenPushdownIsOff() {
        assertThat(with("spark.braid.enable_pushdown", false, () -> sent("SELECT id FROM pg.mixed WHERE g = 1")))
                .contains("\"id\"", "\"g\"")
                .doesNotContain("big", "WHERE");
    }

    @Test
    void overflowsAsSparkDoes() {
        String sum = "SELECT sum(big) FROM pg.mixed WHERE g = 1";
        assertThatThrownBy(() -> rows(sum)).hasMessageContaining("Catalog 'pg'");
        assertThat(with("spark.sql.ansi.enabled", false, () -> rows(sum))).containsExactly("4");
    }

    @Test
    void joinsAcrossSources() {
        assertThat(rows("SELECT p.id, m.id FROM pg.mixed p JOIN my.mixed m ON p.s = m.s AND p.z = m.z WHERE p.id < 4"))
                .containsExactlyInAnyOrder("1, 1", "2, 2", "3, 3");
    }
}
