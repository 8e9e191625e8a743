package dev.braid.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.Prepared;
import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.engine.Answer;
import dev.braid.testkit.engine.QueryAssert;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What reaches the sources, seen in the number of rows that come back. */
class PushdownIT {
    @RegisterExtension
    static final TwoSources SOURCES = new TwoSources();

    /** 10 towns of 100 buyers each, and 20 sales to each buyer but the last, whose sales have no buyer. */
    @BeforeAll
    static void createTables() {
        SOURCES.inBoth(
                "CREATE TABLE town (id int PRIMARY KEY, name varchar(9))",
                "CREATE TABLE buyer (id int PRIMARY KEY, town int, name varchar(9))",
                "CREATE TABLE sale (id int PRIMARY KEY, buyer int, name varchar(9), amount decimal(9,2))",
                "CREATE INDEX sale_buyer ON sale (buyer)",
                "INSERT INTO town VALUES " + rows(10, i -> i + ", 't" + i + "'"),
                "INSERT INTO buyer VALUES " + rows(1000, i -> i + ", " + i / 100 + ", 'b" + i + "'"),
                "INSERT INTO sale VALUES "
                        + rows(
                                20_000,
                                i -> i + ", " + (i % 1000 == 999 ? "NULL" : i % 1000) + ", 'b" + i % 1000 + "', 1.25"));
        SOURCES.postgresql.execute("ANALYZE");
        SOURCES.mysql.execute("ANALYZE TABLE town, buyer, sale");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pg", "my"})
    void oneSourceSendsOnlyTheResult(String source) {
        query("SELECT count(*) FROM @.sale", source).returns("20000").fetches(1);
        query("SELECT town, sum(id), avg(id) FROM @.buyer WHERE town < 2 GROUP BY town ORDER BY town", source)
                .returns("0, 4950, 49.5", "1, 14950, 149.5")
                .fetches(2);
        query("SELECT avg(amount) FROM @.sale", source).returns("1.2500").fetches(1);
        query("SELECT name FROM @.buyer ORDER BY name DESC LIMIT 2 OFFSET 1", source)
                .returns("b998", "b997")
                .fetches(2);
        query("SELECT DISTINCT amount FROM @.sale", source).returns("1.25").fetches(1);
        query("SELECT b.name FROM @.sale s JOIN @.buyer b ON s.buyer = b.id WHERE s.id = 1005", source)
                .returns("b5")
                .fetches(1);
        query("SELECT id FROM @.buyer b WHERE NOT EXISTS (SELECT 1 FROM @.sale WHERE buyer = b.id)", source)
                .returns("999")
                .fetches(1);
        query("SELECT name FROM @.town WHERE id IN (SELECT town FROM @.buyer WHERE name = 'b250')", source)
                .returns("t2")
                .fetches(1);
        query("SELECT town FROM @.buyer WHERE id < 2 UNION SELECT id FROM @.town WHERE id = 0", source)
                .returns("0")
                .fetches(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"pg", "my"})
    void aJoinThatMultipliesRowsStaysLocal(String source) {
        String sql = "SELECT a.id, b.id FROM @.sale a JOIN @.sale b ON a.buyer = b.buyer";
        assertThat(query(sql, source).fetches(40_000).success().rows()).hasSize(999 * 400);
        assertThat(explain(sql.replace("@", source))).contains("LOCAL: it would send more than its inputs do");
    }

    @ParameterizedTest
    @CsvSource({"pg, my", "my, pg"})
    void keysPassAlongAChainOfJoins(String first, String second) {
        String sql =
                "SELECT s.id FROM @.town t JOIN #.buyer b ON b.town = t.id JOIN @.sale s ON s.buyer = b.id WHERE t.name = 't3'";
        assertThat(query(sql.replace("#", second), first)
                        .fetches(1 + 100 + 2000)
                        .success()
                        .rows())
                .hasSize(2000);
    }

    @ParameterizedTest
    @CsvSource({"pg, my", "my, pg"})
    void keysPassToTheSideThatMayLoseRows(String first, String second) {
        String join =
                "SELECT b.id, s.id FROM @.buyer b LEFT JOIN #.sale s ON s.buyer = b.id WHERE b.name IN ('b7', 'b999')";
        assertThat(query(join.replace("#", second), first)
                        .fetches(2 + 20)
                        .success()
                        .lines())
                .hasSize(21)
                .contains("999, NULL");
        String anti =
                "SELECT id FROM @.buyer b WHERE name IN ('b7', 'b999') AND NOT EXISTS (SELECT 1 FROM #.sale WHERE buyer = b.id)";
        query(anti.replace("#", second), first).returns("999").fetches(2 + 20);
        String kept = "SELECT s.id, b.id FROM #.sale s LEFT JOIN @.buyer b ON s.buyer = b.id AND b.name = 'b7'";
        assertThat(query(kept.replace("#", second), first).success().rows()).hasSize(20_000);
    }

    @ParameterizedTest
    @CsvSource({"pg, my", "my, pg"})
    void textKeysPassToo(String first, String second) {
        String sql = "SELECT s.id FROM @.buyer b JOIN #.sale s ON s.name = b.name WHERE b.id = 7";
        assertThat(query(sql.replace("#", second), first)
                        .fetches(1 + 20)
                        .success()
                        .rows())
                .hasSize(20);
    }

    @Test
    void withNoKeysTheOtherSourceIsNotAsked() {
        query("SELECT s.id FROM pg.buyer b JOIN my.sale s ON s.buyer = b.id WHERE b.name = 'nobody'", "")
                .returns()
                .fetches(0);
    }

    @ParameterizedTest
    @CsvSource({"pg, my", "my, pg"})
    void aSourceAggregatesBelowAJoinWithAnother(String first, String second) {
        String sql =
                "SELECT b.town, count(*), avg(s.amount) FROM @.sale s JOIN #.buyer b ON s.buyer = b.id GROUP BY 1 ORDER BY 1 DESC LIMIT 2";
        query(sql.replace("#", second), first)
                .returns("9, 1980, 1.2500", "8, 2000, 1.2500")
                .fetches(1000 + 1000);
    }

    @Test
    void aWholeSmallTableNarrowsALargeOneThatHasNoStatisticsOfTheColumn() {
        SOURCES.postgresql.execute(
                "CREATE TABLE watched (name varchar(9) PRIMARY KEY)",
                "INSERT INTO watched VALUES ('b1'), ('b2'), ('B3')",
                "ANALYZE watched");
        query("SELECT s.id FROM my.sale s JOIN pg.watched w ON s.name = w.name ORDER BY 1 LIMIT 3", "")
                .returns("1", "2", "1001")
                .fetches(3 + 3 * 20); // MySQL also gives the rows of b3, which the join drops.
    }

    @Test
    void distinctValuesComeOnceFromBelowAJoin() {
        String join = " FROM pg.sale s JOIN my.buyer b ON s.buyer = b.id";
        query("SELECT count(DISTINCT s.buyer), count(DISTINCT b.town), sum(s.amount)" + join, "")
                .returns("999, 10, 24975.00")
                .fetches(1000 + 1000);
        query("SELECT count(DISTINCT 1)" + join + " WHERE s.id < 0", "").returns("0");
    }

    @Test
    void anAverageBelowAJoinDoesNotOverflowWhereItsSumWould() {
        String greatest = "9".repeat(28);
        SOURCES.postgresql.execute(
                "CREATE TABLE fortune (town int, amount numeric(38,10))",
                "INSERT INTO fortune SELECT i % 2, " + greatest + " FROM generate_series(1, 100) i",
                "ANALYZE fortune");
        query("SELECT avg(amount) FROM pg.fortune f JOIN my.town t ON f.town = t.id", "")
                .returns(greatest + ".0000000000");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id > (SELECT max(id) FROM #.town) * 2222                                  | 1   | 2
            id > (SELECT coalesce(max(id), 19990) FROM #.town WHERE id > 9)           | 9   | 10
            id > (SELECT max(id) FROM #.town WHERE id > 9)                            | 0   | 1
            id = (SELECT id + 1 FROM #.buyer WHERE name = 'b7')                       | 1   | 2
            name = (SELECT concat('b', id) FROM #.town ORDER BY id DESC LIMIT 1)      | 20  | 21
            id < coalesce((SELECT id FROM #.town WHERE name = 'none'), 3)             | 3   | 20000
            EXISTS (SELECT 1 FROM #.town t WHERE s.id BETWEEN t.id * 9 AND t.id * 10) | 55  | 65
            id IN (SELECT id * 1000 FROM #.buyer)                                     | 20  | 1020
            length(name) IN (SELECT nullif(id - 7, 1) FROM #.town)                    | 200 | 210
            NOT EXISTS (SELECT 1 FROM #.town t WHERE s.id > t.id + 1)                 | 2   | 20010
            """)
    void theValuesOfAFewRowsNarrowAnotherSource(String condition, int rows, int fetched) {
        for (List<String> sources : List.of(List.of("pg", "my"), List.of("my", "pg"))) {
            QueryAssert query = query(
                    "SELECT id, name FROM @.sale s WHERE " + condition.replace("#", sources.get(1)), sources.get(0));
            assertThat(query.fetches(fetched).isSameWithoutPushdown().success().lines())
                    .hasSize(rows);
        }
    }

    @Test
    void aFewRowsKeepWhatAnOuterJoinKeepsAndWhatASubqueryRefuses() {
        query(
                        "SELECT t.id, s.id FROM my.town t LEFT JOIN pg.sale s ON s.id > t.id + 19997 WHERE t.id < 3 ORDER BY 1, 2",
                        "")
                .returns("0, 19998", "0, 19999", "1, 19999", "2, NULL")
                .fetches(3 + 2);
        query("SELECT id FROM pg.sale WHERE id < (SELECT -id FROM my.town WHERE id < 2)", "")
                .fails(ErrorCode.TOO_MANY_ROWS, "more than one row");
    }

    @Test
    void keysAndFiltersPassAWindowOnItsPartitionOnly() {
        String ranked =
                "(SELECT id, buyer, row_number() OVER (PARTITION BY buyer ORDER BY id DESC) AS place FROM pg.sale) r";
        query("SELECT r.id FROM " + ranked + " JOIN my.buyer b ON r.buyer = b.id WHERE b.id = 7 AND place = 1", "")
                .returns("19007")
                .fetches(1 + 20);
        query("SELECT r.id FROM " + ranked + " JOIN my.buyer b ON r.buyer = b.id WHERE b.name = 'b7' AND place = 2", "")
                .returns("18007")
                .fetches(1 + 20);
        query("SELECT place FROM " + ranked + " WHERE id = 7", "").returns("20");
        query("SELECT place FROM " + ranked + " JOIN my.buyer b ON r.id = b.id WHERE b.name = 'b7'", "")
                .returns("20");
    }

    @Test
    void aJoinOnFewValuesWaitsForThoseOnKeys() {
        String cycle = "SELECT count(*) FROM my.buyer a JOIN pg.sale s ON s.buyer = a.id JOIN my.buyer b"
                + " ON b.id = s.id % 500 AND b.town = a.town WHERE b.name REGEXP '1$'";
        query(cycle, "").returns("1000").isSameWithoutPushdown();
        query(cycle + " AND EXISTS (SELECT 1 FROM pg.town t WHERE t.id = a.town AND t.id < 2)", "")
                .returns("400")
                .isSameWithoutPushdown();
    }

    @Test
    void anAggregateThatIsUsedTwiceIsReadOnce() {
        String sql = "WITH totals AS (SELECT buyer, sum(id) AS total FROM pg.sale WHERE buyer < 900 GROUP BY buyer)"
                + " SELECT buyer FROM totals WHERE total = (SELECT max(total) FROM totals)";
        query(sql, "").returns("899").fetches(900);
    }

    @Test
    void aJoinOnColumnsWithoutStatisticsIsNotTakenForOneOnKeys() {
        String sql =
                "SELECT a.id, b.id FROM my.town t JOIN my.buyer a ON a.town = t.id JOIN my.buyer b ON b.town = a.town";
        assertThat(query(sql, "").fetches(2000).success().rows()).hasSize(100_000);
    }

    @Test
    void aPreparedLookupFollowsItsKeysItsTableAndTheSession() {
        SOURCES.postgresql.execute(
                "CREATE TABLE grid (x int, y int, name text, PRIMARY KEY (x, y))",
                "INSERT INTO grid VALUES (1, 2, 'a'), (2, 1, 'b'), (2, 2, 'c')");
        Prepared lookup = SOURCES.engine.session().prepare("SELECT * FROM pg.public.grid WHERE y = ? AND x = ?");
        Function<Object[], List<String>> rows =
                keys -> Answer.of(() -> lookup.execute(keys)).orThrow().lines();
        assertThat(rows.apply(new Object[] {2, 2})).containsExactly("2, 2, c");
        assertThat(rows.apply(new Object[] {2, 1})).containsExactly("1, 2, a");
        assertThat(rows.apply(new Object[] {1L, 2L})).containsExactly("2, 1, b");
        assertThat(rows.apply(new Object[] {1, (1L << 32) + 2})).isEmpty();
        assertThat(rows.apply(new Object[] {null, 2})).isEmpty();
        assertThat(rows.apply(new Object[] {"1", 2})).containsExactly("2, 1, b");
        SOURCES.engine.run("CALL EXECUTE_STMT('pg', 'ALTER TABLE grid DROP name')");
        assertThat(rows.apply(new Object[] {1, 2})).containsExactly("2, 1");
    }

    @Test
    void aLimitReachesBothBranchesOfAUnion() {
        query("SELECT id FROM pg.sale UNION ALL SELECT id FROM my.sale ORDER BY id DESC LIMIT 3", "")
                .returns("19999", "19999", "19998")
                .fetches(6);
    }

    @Test
    void aLimitStaysAboveAFilterThatStaysLocal() {
        query("SELECT id FROM my.buyer WHERE money_format(id) LIKE '99_.00' AND town = 9 ORDER BY id LIMIT 1", "")
                .returns("990")
                .fetches(100);
    }

    @Test
    void explainSaysWhyAStepIsLocal() {
        assertThat(explain("SELECT id FROM my.sale WHERE money_format(amount) = '1.25'"))
                .contains("LOCAL: the whitelist has no exact money_format");
        assertThat(explain("SELECT 1 FROM pg.town JOIN my.buyer ON town.id = buyer.town"))
                .contains("LOCAL: it reads pg and my", "KEYS: town from id");
        assertThat(explain("SELECT rank() OVER (ORDER BY id) FROM pg.town"))
                .contains("LOCAL: window functions always run in Braid");
    }

    @Test
    void functionsCanBeKeptLocalWhileOperatorsStillGo() {
        SOURCES.engine.run("SET enable_ext_func_pred_pushdown = false");
        try {
            query("SELECT id FROM pg.buyer WHERE char_length(name) = 2 AND id + 1 = 8", "")
                    .returns("7")
                    .doesNotSend("length")
                    .fetches(1);
        } finally {
            SOURCES.engine.run("SET enable_ext_func_pred_pushdown = true");
        }
    }

    @Test
    void aQueryOfOneShapeServesOtherConstantsAndPositions() {
        query("SELECT id, -id FROM pg.town WHERE id < 2 ORDER BY 1", "").returns("0, 0", "1, -1");
        query("SELECT id, -id FROM pg.town WHERE id < 3 ORDER BY 2", "").returns("2, -2", "1, -1", "0, 0");
        query("SELECT id+1, (id * 2) FROM pg.town WHERE name = 't4'", "").hasColumns("id+1", "(id * 2)");
        query("SELECT id + 7, (id*3) FROM pg.town WHERE name = 't5'", "")
                .hasColumns("id + 7", "(id*3)")
                .returns("12, 15");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pg", "my"})
    void largeStatementsWork(String source) {
        String list = IntStream.range(0, 50_000)
                .mapToObj(i -> Integer.toString(i * 2))
                .collect(Collectors.joining(", "));
        query("SELECT count(*) FROM @.sale WHERE id IN (" + list + ")", source).returns("10000");
        String joins = IntStream.range(1, 30)
                .mapToObj(i -> " JOIN " + (i % 3 == 0 ? "pg" : "@") + ".town t" + i + " ON t" + i + ".id = t" + (i - 1)
                        + ".id")
                .collect(Collectors.joining());
        query("SELECT count(*), max(t29.name) FROM @.town t0" + joins, source).returns("10, t9");
        String ors = IntStream.range(0, 1000)
                .mapToObj(i -> "(id = " + i + " AND buyer = 5)")
                .collect(Collectors.joining(" OR "));
        query("SELECT id FROM @.sale WHERE " + ors, source).returns("5");
    }

    @Test
    void statementsPastTheLimitsAreRefused() {
        query("SELECT " + "(".repeat(101) + 1 + ")".repeat(101), "").fails(ErrorCode.LIMIT_EXCEEDED, "100 deep");
        query("SELECT 1" + " + id".repeat(10_001) + " FROM pg.town", "").fails(ErrorCode.LIMIT_EXCEEDED, "20000");
        query("SELECT " + "NOT ".repeat(19_000) + "true", "").fails(ErrorCode.LIMIT_EXCEEDED, "nests too deeply");
    }

    private static QueryAssert query(String sql, String source) {
        return SOURCES.engine.assertQuery(SOURCES.named(sql.replace("@", source)));
    }

    private static String explain(String sql) {
        return String.join("\n", SOURCES.engine.rows("EXPLAIN " + SOURCES.named(sql)));
    }

    private static String rows(int count, IntFunction<String> row) {
        return IntStream.range(0, count).mapToObj(row).collect(Collectors.joining("), (", "(", ")"));
    }
}
