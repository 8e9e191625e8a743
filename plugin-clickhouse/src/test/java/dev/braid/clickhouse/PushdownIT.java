package dev.braid.clickhouse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.data.ErrorCode;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PushdownIT extends OnClickHouse {
    @BeforeAll
    void createTables() {
        table("one (v Int32)", "(8)");
        table(
                "wild (id Int32, s String)",
                "(1, 'q_1'), (2, 'qz1'), (3, 'Q_1'), (4, 'x\\\\'), (5, 'it''s'), (6, concat('{', 'd ''?''}'))");
        table("real_number (id Int32, x Float64, f Float32)", "(1, nan, 0.7), (2, 50, 1), (3, 1, 2), (4, -nan, 2)");
        table("pairs (id Int32, x Nullable(Int32), y Int32)", "(1, 9, 2), (2, 6, 1), (3, NULL, 1)");
        table(
                "exact (v Decimal(30, 2), big UInt64, i Int64)",
                "('90071992547409930.01', 18000000000000000001, 9223372036854775807), ('90071992547409930.04', 1, 1)");
        table("few (s LowCardinality(Nullable(String)))", "('oak'), ('pine')");
        table("widest (n Int128)", "(90071992547409930), (-170141183460469231731687303715)");
        table(
                "zoned (a DateTime('Asia/Kolkata'), b DateTime('America/Lima'), d Date, n Int64)",
                "(1600000000, 1600000000, '2001-03-09', 253402300799)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT sum(v), min(v), avg(v), count(*) FROM one WHERE v < 0                     | NULL, NULL, NULL, 0
            SELECT id FROM wild WHERE starts_with(s, 'q_')                                   | 1
            SELECT id FROM wild WHERE s NOT LIKE 'q%' AND id < 4                             | 3
            SELECT id FROM real_number WHERE x > 10                                          | 1; 2; 4
            SELECT id FROM real_number WHERE f = CAST(0.7 AS FLOAT)                          | 1
            SELECT max(x), min(x), count(DISTINCT x) FROM real_number                        | NaN, 1, 3
            SELECT id FROM real_number ORDER BY x DESC, id LIMIT 3                           | 1; 4; 2
            SELECT id FROM pairs ORDER BY x NULLS FIRST LIMIT 1                              | 3
            SELECT id FROM pairs ORDER BY x NULLS LAST LIMIT 1                               | 2
            SELECT id FROM pairs WHERE x DIV (y - 2) IS NULL                                 | 1; 3
            SELECT id FROM pairs WHERE (NOT (x = 9)) IS NULL                                 | 3
            SELECT count(*) FROM pairs WHERE x NOT IN (9, NULL)                              | 0
            SELECT count(*) FROM one WHERE v / 0.0000003 = 26666666.6667                     | 1
            SELECT avg(v) FROM exact                                                         | 90071992547409930.0250
            SELECT big FROM exact WHERE big > 9223372036854775807                            | 18000000000000000001
            SELECT count(*) FROM exact a JOIN exact b ON a.big = b.i                         | 1
            SELECT count(*) FROM exact a JOIN widest b ON a.v = b.n                          | 0
            SELECT count(*) FROM few WHERE length(s) - 2 IN (1, 0.1, 2.5)                    | 1
            SELECT count(*) FROM pairs WHERE x NOT IN (0.1, 2.5)                             | 2
            SELECT sum(CASE WHEN x = 9 THEN NULL ELSE id END) FROM pairs                     | 5
            SELECT count(x - CAST(y - 9223372036854775807 - 2 AS BIGINT)) FROM pairs WHERE id = 3 | 0
            SELECT count(CAST(nullif(v, v) AS TINYINT)) FROM exact                           | 0
            SELECT min(i - 1 - 2 - 3 - 4 - 5 - 6 - 7 - 8 - 9 - 10 - 11 - 12 - 13 - 14 - 15) FROM exact | -119
            SELECT count(*) FROM zoned WHERE a = b AND hour(a) = 12                          | 1
            SELECT count(*) FROM zoned WHERE unix_timestamp(a) = 1600000000                  | 1
            SELECT count(*) FROM zoned WHERE from_unixtime(n) = '9999-12-31 23:59:59'        | 1
            SELECT count(*) FROM zoned WHERE from_unixtime(n + 1, '%Y-%m-%d') IS NULL        | 1
            """)
    void theSourceGivesJustTheRightRows(String sql, String answer) {
        String[] rows = answer.split("; ", -1);
        engine.assertQuery(sql).returnsInAnyOrder(rows).fetches(rows.length).isSameWithoutPushdown();
    }

    @Test
    void timeFunctionsArePushedOnlyInAZoneWithoutRules() {
        String sql = "SELECT n FROM zoned WHERE from_unixtime(n - n) LIKE '1970-01-01 09:%'";
        try {
            engine.run("SET time_zone = '+09:00'")
                    .assertQuery(sql)
                    .returns("253402300799")
                    .sends("formatDateTime");
            engine.run("SET time_zone = 'Asia/Tokyo'")
                    .assertQuery(sql)
                    .returns("253402300799")
                    .doesNotSend("formatDateTime");
        } finally {
            engine.run("SET time_zone = 'UTC'");
        }
    }

    @Test
    void anUnmatchedRowOfAnOuterJoinIsNull() {
        engine.assertQuery(
                        "SELECT count(*), max(r.v) FROM one l LEFT JOIN (SELECT v FROM one WHERE v < 0) r ON l.v = r.v")
                .returns("1, NULL")
                .sends("LEFT JOIN");
    }

    @Test
    void overflowIsAnErrorAndNeverWraps() {
        engine.assertQuery("SELECT count(*) FROM exact WHERE i + 1 < 0").fails(ErrorCode.VALUE_OUT_OF_RANGE);
        engine.assertQuery("SELECT sum(i) FROM exact").fails(ErrorCode.VALUE_OUT_OF_RANGE);
    }

    @Test
    void aDateOutsideTheServersRangeMatchesNothing() {
        engine.assertQuery("SELECT d FROM zoned WHERE d = ?", LocalDate.of(-2000, 3, 9))
                .returns();
    }

    @ParameterizedTest
    @ValueSource(strings = {CURRENT, OLD})
    void backslashesQuotesAndBracesStayData(String catalog) {
        use(catalog);
        engine.assertQuery("SELECT id FROM wild WHERE s IN (?, ?, ?)", "x\\", "it's", "{d '?'}")
                .returnsInAnyOrder("4", "5", "6")
                .fetches(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"String", "LowCardinality(String)", "FixedString(36)", "UUID"})
    void aLookupByTextUsesTheSortingKey(String type) {
        String table = create(
                "TABLE",
                "(k " + type + ", v UInt64) ENGINE = MergeTree ORDER BY k SETTINGS index_granularity = 100"
                        + " AS SELECT concat('00000000-0000-0000-0000-', leftPad(toString(number), 12, '0')), number FROM numbers(5000)");
        String sql = "SELECT v FROM " + table + " WHERE k = '00000000-0000-0000-0000-000000000150'";
        engine.assertQuery(sql).returns("150").fetches(1);
        List<String> plan = database.query(
                "EXPLAIN indexes = 1 " + engine.sourceQueries(sql).get(0));
        assertThat(plan).anyMatch(line -> line.contains("Granules: 1/50"));
    }

    @Test
    void manyJoinKeysReachTheServer() {
        String big = create("TABLE", "ENGINE = Memory AS SELECT number + 10000000 AS id FROM numbers(1000000)");
        String keys = create("TABLE", "ENGINE = Memory AS SELECT number * 20 + 10000000 AS id FROM numbers(40000)");
        engine.answer("ANALYZE TABLE " + big).orThrow();
        engine.assertQuery("SELECT count(*) FROM %s a JOIN old.%s.%s b ON a.id = b.id"
                        .formatted(big, database.schema(), keys))
                .returns("40000")
                .fetches(80_000);
    }

    private void table(String definition, String rows) {
        database.execute(
                "CREATE TABLE " + definition + " ENGINE = Memory",
                "INSERT INTO " + definition.split(" ", -1)[0] + " VALUES " + rows);
    }
}
