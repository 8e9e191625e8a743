package dev.braid.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.data.ErrorCode;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The answers that MySQL's own rules would change are Braid's, and are still computed by MySQL. */
class PushdownIT extends OnMySql {
    @BeforeAll
    void createTables() {
        database.execute(
                "SET sql_mode = ''",
                "CREATE TABLE tag (id int, s varchar(9) COLLATE utf8mb4_general_ci)",
                "INSERT INTO tag VALUES (1, 'oak'), (2, 'OAK'), (3, 'elm')",
                "CREATE TABLE pad (id int, s varchar(9) COLLATE utf8mb4_bin)",
                "INSERT INTO pad VALUES (1, 'k'), (2, 'k  '), (3, ' '), (4, '')",
                "CREATE TABLE mixed (a varchar(9) COLLATE utf8mb4_unicode_ci, b varchar(9) CHARSET latin1, e enum('z','a'))",
                "INSERT INTO mixed VALUES ('é', 'é', 'z'), ('e', 'E', 'a')",
                "CREATE TABLE k (id int, s varchar(9))",
                "INSERT INTO k VALUES (1, 'q_1'), (2, 'qz1'), (3, 'Q_1')",
                "CREATE TABLE p (id int, s varchar(20))",
                "INSERT INTO p VALUES (1, 'd:\\\\new'), (2, 'x\\\\'), (3, 'it''s'), (4, ''), (5, 'a\"b!%')",
                "CREATE TABLE f (id int, x float)",
                "INSERT INTO f VALUES (1, 0.7)",
                "CREATE TABLE o (id int PRIMARY KEY, v int)",
                "INSERT INTO o VALUES (1, 30), (2, NULL), (3, 10), (4, NULL)",
                "CREATE TABLE q (a int, b int, d decimal(10,5))",
                "INSERT INTO q VALUES (9, 2, 2)",
                "CREATE TABLE r (x decimal(4,1))",
                "INSERT INTO r VALUES (6.1), (6.2), (6.8)",
                "CREATE TABLE b (id int, x int, y int)",
                "INSERT INTO b VALUES (1, 5, 0), (2, 6, 1), (3, NULL, 1)",
                "CREATE TABLE u (a tinyint unsigned, b int unsigned, c bigint unsigned)",
                "INSERT INTO u VALUES (250, 4000000000, 18000000000000000001)",
                "CREATE TABLE z (id int, d date NOT NULL, y year)",
                "INSERT INTO z VALUES (1, '0000-00-00', 0), (2, '2022-06-01', 1987), (3, '2022-00-01', 2001)",
                "CREATE TABLE gap (t datetime(6))",
                "INSERT INTO gap VALUES ('2021-03-28 02:20:00.000123')");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT id FROM tag WHERE s = 'oak'                                | 1
            SELECT id FROM tag WHERE s <> 'oak' ORDER BY id                   | 2;3
            SELECT id FROM tag WHERE s IN ('OAK', 'ELM')                      | 2
            SELECT count(DISTINCT s) FROM tag                                 | 3
            SELECT s, count(*) FROM tag GROUP BY s ORDER BY s                 | OAK, 1;elm, 1;oak, 1
            SELECT s FROM tag ORDER BY s LIMIT 1                              | OAK
            SELECT min(s), max(s) FROM tag                                    | OAK, oak
            SELECT id FROM pad WHERE s = 'k'                                  | 1
            SELECT id FROM pad WHERE s <> '' ORDER BY id                      | 1;2;3
            SELECT count(*) FROM pad a JOIN pad b ON a.s = b.s                | 4
            SELECT concat(a, b, e) FROM mixed WHERE a = b                     | ééz
            SELECT count(*) FROM mixed WHERE b = '😀' OR coalesce(a, b) = 'e' | 1
            SELECT e FROM mixed ORDER BY e LIMIT 1                            | a
            SELECT id FROM k WHERE starts_with(s, 'q_')                       | 1
            SELECT id FROM k WHERE s NOT LIKE 'q%'                            | 3
            SELECT id FROM f WHERE x = CAST(0.7 AS FLOAT)                     | 1
            SELECT id FROM f WHERE x >= CAST(0.7 AS FLOAT)                    | 1
            SELECT id FROM o ORDER BY v NULLS FIRST, id LIMIT 3               | 2;4;3
            SELECT id FROM o ORDER BY v NULLS LAST LIMIT 1                    | 3
            SELECT id FROM o ORDER BY v DESC NULLS FIRST, id LIMIT 1          | 2
            SELECT count(*) FROM q WHERE a / b > 4                            | 1
            SELECT count(*) FROM q WHERE a / 2e0 > 4                          | 1
            SELECT count(*) FROM q WHERE a / (b - 2) IS NULL                  | 1
            SELECT count(*) FROM q WHERE d / 3 = 0.666666667                  | 1
            SELECT count(*) FROM r WHERE CAST(x AS INT) = 6                   | 3
            SELECT avg(x), sum(x * (1 - x)) FROM r                            | 6.3667, -102.79
            SELECT id FROM b WHERE (x = 5 OR x = 6) AND y = 1                 | 2
            SELECT id FROM b WHERE (NOT (x = 5)) IS NULL                      | 3
            SELECT * FROM u WHERE c > 9223372036854775807                     | 250, 4000000000, 18000000000000000001
            SELECT count(*) FROM u WHERE a - 251 = -1 AND b * -1 < 0 AND 0 - c < 0 | 1
            SELECT count(d) FROM z                                            | 1
            SELECT id FROM z WHERE d IS NULL ORDER BY id                      | 1;3
            SELECT id FROM z WHERE d < DATE '2030-01-01'                      | 2
            SELECT min(d), max(year(d)) FROM z                                | 2022-06-01, 2022
            SELECT count(*) FROM z WHERE y = 87 OR y = 1 OR year(d) = 22      | 0
            SELECT t FROM gap WHERE t = '2021-03-28 02:20:00.000123'          | 2021-03-28 02:20:00.000123
            """)
    void sendsTheWholeQuery(String sql, String rows) {
        engine.assertQuery(sql)
                .returns(rows.split(";"))
                .fetches(rows.split(";").length)
                .isSameWithoutPushdown();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "NO_BACKSLASH_ESCAPES", "ANSI", "TRADITIONAL,HIGH_NOT_PRECEDENCE,PAD_CHAR_TO_FULL_LENGTH"})
    void literalsStayDataInEveryMode(String mode) {
        use(Driver.CURRENT, "sessionVariables=sql_mode='" + mode + "'");
        List<String> values = List.of("d:\\new", "x\\", "it's", "", "a\"b!%");
        for (int id = 1; id <= values.size(); id++) {
            String value = values.get(id - 1);
            String pattern = value.replaceAll("[\\\\%_]", "\\\\$0");
            engine.assertQuery("SELECT id FROM p WHERE s = ?", value)
                    .returns("" + id)
                    .fetches(1);
            engine.assertQuery("SELECT id FROM p WHERE s IN (?, 'none')", value)
                    .returns("" + id)
                    .fetches(1);
            engine.assertQuery("SELECT id FROM p WHERE s LIKE ?", pattern)
                    .returns("" + id)
                    .fetches(1);
        }
        String copy = table("LIKE p");
        engine.run("INSERT INTO " + copy + " SELECT * FROM " + Driver.V8_0_25 + "." + database.schema() + ".p");
        assertThat(database.query("SELECT s FROM " + copy + " ORDER BY id")).isEqualTo(values);
        engine.assertQuery("SELECT s, count(*) FROM tag WHERE NOT id BETWEEN 2 AND 3 GROUP BY s")
                .returns("oak, 1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            varchar(20)                            | s = 'key17'           | ref
            varchar(20) COLLATE utf8mb4_general_ci | s = 'key17'           | ref
            varchar(20) COLLATE utf8mb4_0900_bin   | s > 'key998'          | range
            varchar(20) CHARSET latin1             | s IN ('key1', 'key2') | range
            char(20) CHARSET utf8mb3               | s = 'key17'           | ref
            varchar(20) COLLATE utf8mb4_general_ci | s LIKE 'key170%'      | range
            varchar(20)                            | starts_with(s, 'key170') | range
            """)
    void aLookupByTextUsesItsIndex(String type, String condition, String access) {
        String table = table("(id int, s " + type + ", KEY by_s (s))");
        database.execute(
                "INSERT INTO " + table + " SELECT id, CONCAT('key', id) FROM " + numbers(2000),
                "ANALYZE TABLE " + table);

        assertThat(planOf("SELECT id FROM " + table + " WHERE " + condition))
                .contains(", " + access + ", by_s, by_s, ");
    }

    @Test
    void aRangeOfDatesAndALongListUseTheirIndexes() {
        String table = table("(id int PRIMARY KEY, d date, n int, KEY by_d (d))");
        database.execute(
                "INSERT INTO " + table + " SELECT id, DATE '2000-01-01' + INTERVAL id DAY, 0 FROM " + numbers(2000),
                "ANALYZE TABLE " + table);
        String keys =
                IntStream.range(0, 50_000).mapToObj(key -> "" + key * 1000).collect(Collectors.joining(","));

        assertThat(planOf("SELECT n FROM " + table + " WHERE d < '2000-01-09'")).contains(", range, by_d, by_d, ");
        assertThat(planOf("SELECT n FROM " + table + " WHERE id IN (" + keys + ")"))
                .contains(", PRIMARY, ");
    }

    @Test
    void aKeyThatCannotBeNullIsSortedPlainly() {
        engine.assertQuery("SELECT id FROM o ORDER BY id NULLS LAST LIMIT 1")
                .returns("1")
                .doesNotSend("NULL");
    }

    @Test
    void textThatDiffersOnlyPastTheSortKeyIsSortedAndGroupedByAllOfIt() {
        String rows = "(id int, s longtext, v varchar(1024))";
        String table = table(
                rows,
                "1, CONCAT(REPEAT('x', 99999), 'b'), CONCAT(REPEAT('é', 1023), 'b')",
                "2, CONCAT(REPEAT('x', 99999), 'a'), CONCAT(REPEAT('é', 1023), 'a')");

        engine.assertQuery("SELECT id FROM " + table + " ORDER BY s, id LIMIT 1")
                .returns("2");
        engine.assertQuery("SELECT id FROM " + table + " ORDER BY v, id LIMIT 1")
                .returns("2")
                .fetches(1);
        engine.assertQuery("SELECT count(DISTINCT id) FROM " + table + " GROUP BY s")
                .returns("1", "1");
        engine.assertQuery("SELECT id FROM " + table + " WHERE s LIKE '%a'")
                .returns("2")
                .fetches(1);
    }

    @Test
    void anOverflowOfBraidsTypeIsAnErrorAtTheSourceToo() {
        String table = table("(d decimal(38,0), n bigint)", "9".repeat(38) + ", 9223372036854775807", "1, 1");

        for (String condition : List.of("d + d > 0", "n + 1 > 0", "CAST(n AS INT) > 0")) {
            engine.assertQuery("SELECT count(*) FROM " + table + " WHERE " + condition)
                    .fails(ErrorCode.VALUE_OUT_OF_RANGE, "out of range");
        }
    }

    @Test
    void textTooLongForTheServerIsAnErrorAndNotNull() {
        String table = table("(s longtext)", "REPEAT('x', 1000000)");

        engine.assertQuery("SELECT count(*) FROM " + table + " WHERE replace(s, 'x', ?) IS NOT NULL", "y".repeat(100))
                .failsSaying("max_allowed_packet");
    }

    @Test
    void functionsThatMySqlLacksStayInTheEngine() {
        engine.assertQuery("SELECT id FROM z WHERE date_trunc(d, 'month') = '2022-06-01' AND money_format(id) = '2.00'")
                .returns("2")
                .doesNotSend("date_trunc", "money_format");
    }

    private String planOf(String sql) {
        return database.query("EXPLAIN FORMAT=TRADITIONAL "
                        + engine.sourceQueries(sql).get(0))
                .get(0);
    }

    @Test
    void aDecimalJoinsOnlyTheIntegerThatItEquals() {
        database.execute(
                "CREATE TABLE prices (d decimal(5,2))",
                "INSERT INTO prices VALUES (999.99), (5)",
                "CREATE TABLE counts (n smallint)",
                "INSERT INTO counts VALUES (32767), (5)");
        engine.assertQuery("SELECT d, n FROM prices JOIN counts ON d = n")
                .returns("5.00, 5")
                .sends("JOIN");
    }

    @Test
    void aColumnThatIsOnlyComparedMayBeAlteredBehindBraidsBack() throws InterruptedException {
        database.execute(
                "CREATE TABLE trees (id int, name varchar(9) COLLATE utf8mb4_0900_bin PRIMARY KEY)",
                "INSERT INTO trees VALUES (1, 'OAK'), (2, 'ash')");
        String lookup = "SELECT id FROM trees WHERE name = 'oak'";
        engine.assertQuery(lookup).returns();
        database.execute("ALTER TABLE trees MODIFY name varchar(9) COLLATE utf8mb4_0900_ai_ci");
        Thread.sleep(10); // Lookups within 5 ms share one check.
        engine.assertQuery(lookup).returns();
        engine.assertQuery("SELECT id FROM trees ORDER BY name LIMIT 1").returns("1");
    }

    @Test
    void bothZerosAreOneGroupBesideLongText() {
        database.execute(
                "CREATE TABLE zeros (f float, d double, b tinyblob)",
                "INSERT INTO zeros VALUES (0e0, 0e0, 'a'), (-0e0, -0e0, 'a')");
        for (String key : List.of("f", "d", "d * 2")) {
            engine.assertQuery("SELECT count(*) FROM zeros GROUP BY " + key + ", b")
                    .returns("2")
                    .sends("GROUP BY");
            engine.assertQuery("SELECT count(DISTINCT " + key + ") FROM zeros")
                    .returns("1")
                    .fetches(1);
        }
    }

    @Test
    void anOverflowBesideANullIsStillAnError() {
        database.execute(
                "CREATE TABLE edges (nothing double, huge double, wide decimal(38,10), words text, n bigint)",
                "INSERT INTO edges VALUES (NULL, 1.7e308, " + "9".repeat(28) + ", NULL, " + Long.MAX_VALUE + ")");
        for (String value : List.of(
                "least(nothing, -2e0, huge * huge)",
                "nothing + huge * huge",
                "length(words) / (wide + wide)",
                "length(words) % (n + 1)",
                "substring(words, 1, cast(n AS INT))")) {
            engine.assertQuery("SELECT " + value + " FROM edges").fails(ErrorCode.VALUE_OUT_OF_RANGE);
        }
        engine.assertQuery("SELECT sum(nothing * (huge - 1e0)), max(huge / (huge + 1e0)) FROM edges")
                .returns("NULL, 1")
                .sends("SUM");
        engine.assertQuery("SELECT (huge * -7e0) % 0e0, (n + 1) DIV 0 FROM edges")
                .returns("NULL, NULL")
                .isSameWithoutPushdown();
    }
}
