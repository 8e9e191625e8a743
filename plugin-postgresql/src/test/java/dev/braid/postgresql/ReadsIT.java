package dev.braid.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.Result;
import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.engine.Eventually;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TcpProxy;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadsIT extends OnPostgresql {
    /** A whole table is read by COPY, a few rows by a statement, and a user's own query by a cursor. */
    private static List<String> everyWayToRead(String table) {
        return List.of(
                "SELECT v FROM " + table,
                "SELECT v FROM " + table + " LIMIT 10",
                "SELECT * FROM query('catalog' = '%s', 'query' = 'SELECT v FROM " + table + "')");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            date           | '0001-02-29 BC'                | 0000-02-29
            date           | '1215-06-15'                   | 1215-06-15
            timestamp      | '2021-03-28 02:20:00.000123'   | 2021-03-28 02:20:00.000123
            timestamptz(0) | '2020-01-01 01:00+01'          | 2020-01-01 00:00:00
            timestamptz    | '-infinity'                    | -infinity
            money          | '-48250.75'                    | -48250.75
            numeric(3,-2)  | 12300                          | 12300
            real           | -2147483648                    | -2147483600
            char(6)        | 'red'                          | red
            bit(1)         | B'1'                           | true
            bytea          | '\\x00ff'                      | 0x00FF
            inet           | '10.0.0.1'                     | 10.0.0.1
            int[]          | '{4,NULL}'                     | [4, NULL]
            text[]         | '{"{{a"}'                      | ["{{a"]
            date[]         | '{0300-03-09 BC}'              | ["-0299-03-09"]
            """)
    void aValueIsTheSameHoweverItIsRead(String type, String literal, String text) {
        String table = table("v " + type, literal);
        for (String catalog : List.of(CURRENT, OLD)) {
            use(catalog);
            everyWayToRead(table)
                    .forEach(sql -> engine.assertQuery(sql.formatted(catalog)).returns(text));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            numeric      | 1e-30         | unbounded_decimal_type
            numeric      | 1e45          | unbounded_decimal_type
            numeric      | 'Infinity'    | unbounded_decimal_type
            numeric(6,1) | 'NaN'         | NaN
            int[]        | '{{1},{2}}'   | dimension
            text[]       | '{{a},{b}}'   | dimension
            timestamp    | '294276-12-31' | does not fit
            """)
    void aValueThatDoesNotFitIsAnErrorThatNamesItsColumn(String type, String literal, String reason) {
        everyWayToRead(table("v " + type, literal))
                .forEach(sql -> engine.assertQuery(sql.formatted(CURRENT)).failsSaying("Column v", reason));
    }

    @Test
    void unboundedNumbersCanBeReadAsText() {
        String table = table("v numeric", "41.750", "1e-30", "1e45", "'NaN'");
        String catalog = name();
        engine.use(catalog, database, Map.of("unbounded_decimal_type", "STRING"));
        everyWayToRead(table)
                .forEach(sql -> engine.assertQuery(sql.formatted(catalog))
                        .returns("41.750", "0." + "0".repeat(29) + "1", "1" + "0".repeat(45), "NaN"));
    }

    @Test
    void aLookupReadsTheSameOnceItIsPrepared() {
        String table = table("id int PRIMARY KEY, d date, p point, a float8[]", "1, '0300-03-09 BC', '(1,2)', '{1}'");
        for (int i = 0; i < 8; i++) {
            engine.assertQuery("SELECT * FROM " + table + " WHERE id = 1").returns("1, -0299-03-09, (1,2), [1]");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {CURRENT, OLD})
    void aBigTableIsReadWhole(String catalog) {
        String table = create("TABLE", "SELECT g AS id, repeat('x', 60) AS s FROM generate_series(1, 120000) g");
        use(catalog);
        List<String> rows = engine.rows("SELECT id FROM " + table);
        assertThat(rows).hasSize(120_000).hasSameSizeAs(Set.copyOf(rows));
    }

    @ParameterizedTest
    @ValueSource(strings = {CURRENT, OLD})
    void cancellingStopsTheQueryAtTheServer(String catalog) {
        String view = create("VIEW", "SELECT 1 AS x FROM pg_sleep(300)");
        use(catalog);
        for (String limit : List.of("", " LIMIT 1")) {
            CompletableFuture<ErrorCode> outcome =
                    CompletableFuture.supplyAsync(() -> engine.assertQuery("SELECT x FROM " + view + limit)
                            .failure()
                            .code());
            Eventually.holds(() ->
                    database.query("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND usename = user")
                                    .size()
                            == 1);
            engine.session().cancel();
            assertThat(outcome.join()).isEqualTo(ErrorCode.CANCELLED);
            Eventually.holds(() -> sessionsRunning(view) == 0);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {CURRENT, OLD})
    void anEndlessResultStreamsAndCanBeClosed(String catalog) {
        String view = create("VIEW", "SELECT generate_series(1, 1000000000000) AS v");
        use(catalog);
        for (String sql :
                List.of(everyWayToRead(view).get(0), everyWayToRead(view).get(2))) {
            try (Result result = engine.session().execute(sql.formatted(catalog))) {
                assertThat(result.next()).isTrue();
            }
            Eventually.holds(() -> sessionsRunning(view) == 0);
        }
    }

    @Test
    void anErrorAfterManyRowsIsNoShortResult() {
        String view = create("VIEW", "SELECT 1 / (50000 - generate_series(1, 60000)) AS v");
        engine.assertQuery("SELECT v FROM " + view).failsSaying("division by zero");
    }

    @Test
    void noticesAndRowsOfAnySizeMayComeBetweenRows() {
        String noisy = name();
        database.execute("CREATE FUNCTION " + noisy + "(n int) RETURNS text LANGUAGE plpgsql AS"
                + " 'BEGIN IF n % 7 = 0 THEN RAISE NOTICE ''row %'', n; END IF; RETURN repeat(''x'', n * n); END'");
        String view = create("VIEW", "SELECT n, " + noisy + "(n) AS body FROM generate_series(0, 400) n");
        assertThat(engine.rows("SELECT n, body FROM " + view))
                .isEqualTo(IntStream.rangeClosed(0, 400)
                        .mapToObj(n -> n + ", " + "x".repeat(n * n))
                        .toList());
    }

    @Test
    void aBrokenConnectionIsNoShortResult() {
        String table = numbers(100_000);
        try (TcpProxy proxy = TcpProxy.to(ServerKind.POSTGRESQL.shared().port())) {
            engine.use(name(), database.through(proxy));
            proxy.cutAfterBytesToClients(500_000);
            engine.assertQuery("SELECT id FROM " + table).fails(ErrorCode.CONNECTION_LOST);
        }
    }

    @Test
    void aUsersQueryCannotWrite() {
        String table = table("v int", "1");
        for (String sql : List.of("DELETE FROM %s RETURNING v", "SELECT 1; COMMIT; DELETE FROM %s")) {
            engine.assertQuery("SELECT * FROM query('catalog' = 'current', 'query' = '" + sql.formatted(table) + "')")
                    .failure();
        }
        assertThat(database.query("TABLE " + table)).containsExactly("1");
    }

    @Test
    void aUsersQueryMayHaveAnyTypeOrOperator() {
        engine.assertQuery(
                        "SELECT * FROM query('catalog' = 'current', 'query' = \"SELECT '{}'::jsonb ? 'a' AS a, ROW(1, 2) AS b\")")
                .returns("false, (1,2)");
    }

    private int sessionsRunning(String text) {
        return database.query(
                        "SELECT 1 FROM pg_stat_activity WHERE state = 'active' AND pid <> pg_backend_pid() AND usename = user"
                                + " AND query LIKE '%" + text + "%'")
                .size();
    }
}
