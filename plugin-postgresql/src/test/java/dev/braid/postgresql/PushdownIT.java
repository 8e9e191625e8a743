package dev.braid.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.time.LocalDate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PushdownIT extends OnPostgresql {
    @BeforeAll
    void createTables() {
        database.execute("""
                CREATE EXTENSION citext;
                CREATE COLLATION caseless (provider = icu, locale = 'und-u-ks-level1', deterministic = false);
                CREATE TABLE word (id int, s text); INSERT INTO word VALUES (1, 'apple'), (2, 'Mango'), (3, 'zebra');
                CREATE TABLE tag (id int, s text COLLATE caseless, c citext);
                INSERT INTO tag VALUES (1, 'oak', 'oak'), (2, 'OAK', 'OAK'), (3, 'elm', 'elm');
                CREATE TABLE pad (id int, code char(6), s varchar(6)); INSERT INTO pad VALUES (1, 'red', 'red'), (2, 'k', 'k ');
                CREATE TABLE wild (id int, s varchar(9)); INSERT INTO wild VALUES (1, 'q_1'), (2, 'qz1'), (3, 'Q_1');
                CREATE TABLE real_number (id int, x float8, f real); INSERT INTO real_number VALUES (1, 'NaN', 0.7), (2, 50, 1), (3, 1, 2);
                CREATE TABLE pairs (id int PRIMARY KEY, x int, y int); INSERT INTO pairs VALUES (1, 9, 2), (2, 6, 1), (3, NULL, 1);
                CREATE TABLE exact (x numeric(4,1), big bigint); INSERT INTO exact VALUES (6.1, 9223372036854775807), (6.2, 1), (6.8, -5);
                CREATE TABLE lease (id int, ends timestamptz, d date);
                INSERT INTO lease VALUES (1, 'infinity', 'infinity'), (2, '-infinity', '0001-06-01 BC'), (3, '2020-01-01Z', '2001-03-09')""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT id FROM word WHERE s > 'Zoo'                               | 1; 3
            SELECT s FROM word ORDER BY s LIMIT 1                             | Mango
            SELECT min(s) FROM word                                           | Mango
            SELECT id FROM tag WHERE s = 'oak'                                | 1
            SELECT id FROM tag WHERE s <> 'oak' AND c <> 'oak'                | 2; 3
            SELECT count(DISTINCT s), count(DISTINCT c) FROM tag              | 3, 3
            SELECT id FROM tag WHERE s LIKE 'o%' OR c LIKE 'o%'               | 1
            SELECT id FROM pad WHERE code = 'red'                             | 1
            SELECT count(*) FROM pad WHERE code = 'red '                      | 0
            SELECT id FROM pad WHERE code = s                                 | 1
            SELECT id FROM wild WHERE starts_with(s, 'q_')                    | 1
            SELECT id FROM wild WHERE s NOT LIKE 'q%'                         | 3
            SELECT id FROM real_number WHERE x > 10                           | 1; 2
            SELECT id FROM real_number WHERE f = CAST(0.7 AS FLOAT)           | 1
            SELECT id FROM pairs ORDER BY x NULLS FIRST LIMIT 1               | 3
            SELECT id FROM pairs ORDER BY x NULLS LAST LIMIT 1                | 2
            SELECT id FROM pairs WHERE x / y > 4 AND y > 1                    | 1
            SELECT id FROM pairs WHERE x / (y - 2) IS NULL                    | 1; 3
            SELECT id FROM pairs WHERE (x = 9 OR x = 6) AND y = 1             | 2
            SELECT id FROM pairs WHERE (NOT (x = 9)) IS NULL                  | 3
            SELECT count(*) FROM exact WHERE CAST(x AS INT) = 6               | 3
            SELECT avg(x), sum(x * (1 - x)) / 7.0, sum(big) FROM exact        | 6.3667, -14.684286, 9223372036854775803
            SELECT id FROM lease WHERE ends > TIMESTAMP '2025-01-01 00:00:00' | 1
            SELECT id FROM lease WHERE year(d) = 0 OR year(d) IS NULL         | 1; 2
            """)
    void theSourceGivesJustTheRightRows(String sql, String answer) {
        String[] rows = answer.split("; ", -1);
        engine.assertQuery(sql).returnsInAnyOrder(rows).fetches(rows.length).isSameWithoutPushdown();
    }

    @Test
    void overflowIsAnErrorAtTheSourceToo() {
        engine.assertQuery("SELECT count(*) FROM exact WHERE big + 1 > 0").fails(ErrorCode.VALUE_OUT_OF_RANGE);
    }

    @Test
    void aYearBeforeChristMatchesNoYearAfter() {
        engine.assertQuery("SELECT id FROM lease WHERE d = ?", LocalDate.of(-2000, 3, 9))
                .returns()
                .sends(" BC'");
    }

    @Test
    void aKeyThatCannotBeNullSortsAsItsIndexDoes() {
        engine.assertQuery("SELECT id FROM pairs ORDER BY id LIMIT 1")
                .returns("1")
                .doesNotSend("NULLS");
    }

    @Test
    void aLimitStaysAboveWorkThatIsLocal() {
        engine.assertQuery("SELECT id FROM " + numbers(500) + " WHERE money_format(id) > '497' AND id > 99 LIMIT 3")
                .returnsInAnyOrder("497", "498", "499");
    }

    @ParameterizedTest
    @ValueSource(strings = {"on", "off"})
    void backslashesAndQuotesStayData(String conforming) {
        String table = table("id int, s text", "1, 'd:\\new'", "2, 'x\\'", "3, 'it''s'");
        String options = "?options=-c%20standard_conforming_strings=" + conforming;
        engine.use(name(), database.withUrl(database.url() + options));
        engine.assertQuery("SELECT id FROM " + table + " WHERE s = ?", "x\\")
                .returns("2")
                .fetches(1);
        engine.assertQuery(
                        "SELECT id FROM " + table + " WHERE s IN (?, ?, '\"', '{', ',', 'NULL', '', ' ', '}')",
                        "d:\\new",
                        "it's")
                .returnsInAnyOrder("1", "3")
                .sends("= ANY(");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "text",
                "varchar(40)",
                "char(40)",
                "text COLLATE \"C\"",
                "text COLLATE caseless",
                "citext",
                "uuid"
            })
    void aLookupByTextUsesTheIndex(String type) {
        String table = table("k " + type + " PRIMARY KEY, v int");
        database.execute(
                "INSERT INTO %s SELECT ('00000000-0000-0000-0000-' || lpad(g::text, 12, '0'))::%s, g FROM generate_series(1, 5000) g"
                        .formatted(table, type.split(" ", -1)[0]),
                "ANALYZE " + table);
        for (int count : new int[] {1, 12}) {
            String keys = IntStream.rangeClosed(1, count)
                    .mapToObj("'00000000-0000-0000-0000-%012d'"::formatted)
                    .collect(Collectors.joining(", "));
            String sql = "SELECT v FROM " + table + " WHERE k IN (" + keys + ")";
            engine.assertQuery(sql).fetches(count);
            assertThat(String.join(
                            "\n",
                            database.query(
                                    "EXPLAIN " + engine.sourceQueries(sql).get(0))))
                    .contains("Index Cond")
                    .doesNotContain("Seq Scan");
        }
    }

    @Test
    void joinKeysFromAnotherCatalogGoAsOneArray() {
        String keys = create("TABLE", "SELECT generate_series(10, 30000, 10)::bigint AS id");
        engine.assertQuery("SELECT count(*) FROM %s a JOIN old.public.%s b ON a.id = b.id"
                        .formatted(numbers(100_000), keys))
                .returns("3000")
                .fetches(6000);
    }

    @Test
    void textSortsByCodePointInAnotherEncoding() {
        TestDatabase admin = ServerKind.POSTGRESQL.shared().admin();
        String name = database.user() + "_1252";
        admin.execute("CREATE DATABASE %s OWNER %s TEMPLATE template0 ENCODING WIN1252 LOCALE_PROVIDER libc LOCALE 'C'"
                .formatted(name, database.user()));
        try {
            TestDatabase windows = database.withUrl(database.url() + "_1252");
            windows.execute("CREATE TABLE t (s text); INSERT INTO t VALUES ('€'), ('é'), ('z')");
            engine.use(name(), windows);
            engine.assertQuery("SELECT s FROM t ORDER BY s DESC LIMIT 2")
                    .returns("€", "é")
                    .fetches(2);
            engine.assertQuery("SELECT max(s), sum(length(s)) FROM t WHERE s <> '名' AND s > 'a'")
                    .returns("€, 6");
        } finally {
            admin.execute("DROP DATABASE " + name + " WITH (FORCE)");
        }
    }
}
