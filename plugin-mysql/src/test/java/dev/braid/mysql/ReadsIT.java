package dev.braid.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.braid.Result;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.engine.Answer;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TcpProxy;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(30)
class ReadsIT extends OnMySql {
    private final String numbers = numbers(1000);
    private int views;

    @ParameterizedTest
    @EnumSource
    void readsEachKindOfValueAlikeOnEveryDriver(Driver driver) {
        String table = table(
                "(b tinyint(1), u bigint unsigned, f float, y year, d date, t datetime(6), s varchar(9), x blob, o bit)",
                "7, 18000000000000000001, 16777216, 1987, '1215-06-15', '2021-03-28 02:20:00.000123', '😀', x'00ff', 1",
                "NULL, NULL, NULL, 0, '0000-00-00', '2020-00-01 00:00:00', '', x'', 0");
        String[] rows = {
            "7, 18000000000000000001, 16777216, 1987, 1215-06-15, 2021-03-28 02:20:00.000123, 😀, 0x00FF, true",
            "NULL, NULL, NULL, 0, NULL, NULL, , 0x, false"
        };
        use(
                driver,
                "tinyInt1isBit=true&yearIsDateType=true&zeroDateTimeBehavior=round&characterEncoding=latin1&maxRows=1"
                        + "&useServerPrepStmts=true&useCursorFetch=true&defaultFetchSize=1");

        engine.assertQuery("SELECT * FROM " + table).returns(rows);
        engine.assertQuery("SELECT * FROM " + table + " LIMIT 2").returns(rows);
        engine.assertQuery(
                        "SELECT * FROM query('catalog' = '" + driver + "', 'query' = 'SELECT * FROM " + table + ";')")
                .returns(rows);
    }

    @Test
    void aTimestampIsAnInstantInTheSessionsZone() {
        String table = table("(t timestamp NULL)", "FROM_UNIXTIME(1600000000)");
        use(Driver.CURRENT, "sessionVariables=time_zone='-05:00'");
        engine.assertQuery("SELECT t FROM " + table).returns("2020-09-13 12:26:40");

        engine.run("SET time_zone = 'Asia/Kolkata'", "INSERT INTO " + table + " VALUES ('2020-09-13 17:56:40')");
        engine.assertQuery("SELECT count(*) FROM " + table + " WHERE t = '2020-09-13 17:56:40'")
                .returns("2");
        engine.run("SET time_zone = 'UTC'");
        assertThat(database.query("SELECT DISTINCT UNIX_TIMESTAMP(t) FROM " + table))
                .containsExactly("1600000000");
    }

    @Test
    void aDateThatIsNoDateIsAnError() {
        String table = table("(d date)");
        database.execute("SET sql_mode = 'ALLOW_INVALID_DATES'", "INSERT INTO " + table + " VALUES ('2023-02-30')");

        engine.assertQuery("SELECT d FROM " + table).fails(ErrorCode.INVALID_VALUE, "Column d", "2023-02-30");
    }

    @Test
    void readsRowsThatSpanPackets() {
        // The first fills its packet to the last byte: 4 bytes of length, and then 2 for the id.
        String view = view("SELECT REPEAT('x', IF(id = 1, 16777209, id * 8500000)) AS s, id FROM " + numbers
                + " WHERE id IN (1, 2, 4)");
        use(Driver.CURRENT, "useCompression=true");

        engine.withoutPushdown(() -> engine.assertQuery("SELECT id, length(s) FROM " + view))
                .returns("1, 16777209", "2, 17000000", "4, 34000000");
    }

    @ParameterizedTest
    @EnumSource
    void anErrorAfterManyRowsIsAnError(Driver driver) {
        String view = view("SELECT id, REPEAT('x', 1000) AS s, 9223372036854775807 + (id = 999) AS n FROM " + numbers);
        use(driver);

        engine.assertQuery("SELECT * FROM " + view).fails(ErrorCode.VALUE_OUT_OF_RANGE, "out of range");
        engine.assertQuery("SELECT count(*) FROM " + numbers).returns("1000");
    }

    @ParameterizedTest
    @EnumSource
    void aResultThatIsCutShortIsAnError(Driver driver) {
        String view = view("SELECT a.id FROM " + numbers + " a, " + numbers + " b");
        try (TcpProxy proxy = TcpProxy.to(ServerKind.MYSQL.shared().port())) {
            engine.use("cut" + driver, database.through(proxy), driver.with(Map.of()));
            engine.assertQuery("SELECT count(*) FROM " + numbers).returns("1000");
            proxy.cutAfterBytesToClients(300_000);

            engine.assertQuery("SELECT id FROM " + view).fails(ErrorCode.CONNECTION_LOST);
        }
    }

    @ParameterizedTest
    @EnumSource
    void closingEarlyStopsAServerThatHasGoneQuiet(Driver driver) throws InterruptedException {
        String view = view("SELECT REPEAT('x', 10000) AS s, SLEEP(IF(id = 1000, 300, 0)) AS x FROM " + numbers);
        use(driver);

        try (Result result = engine.session().execute("SELECT * FROM " + view)) {
            assertThat(result.next()).isTrue();
        }
        awaitStatements(view, 0);
        engine.assertQuery("SELECT count(*) FROM " + numbers).returns("1000");
    }

    @ParameterizedTest
    @EnumSource
    void cancelStopsTheServer(Driver driver) throws InterruptedException {
        String view = view("SELECT SLEEP(300) AS x");
        use(driver);
        CompletableFuture<Answer> answer = CompletableFuture.supplyAsync(() -> engine.answer("SELECT x FROM " + view));
        awaitStatements(view, 1);

        engine.session().cancel();

        assertThatThrownBy(answer.join()::orThrow)
                .isInstanceOfSatisfying(
                        BraidException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.CANCELLED));
        awaitStatements(view, 0);
    }

    @Test
    void aPausedReaderIsNotCutOff() throws InterruptedException {
        String view = view("SELECT REPEAT('z', 100000) AS s FROM " + numbers);
        use(Driver.CURRENT, "sessionVariables=net_write_timeout=1");

        int rows = 0;
        try (Result result = engine.session().execute("SELECT s FROM " + view)) {
            while (result.next()) {
                Thread.sleep(rows++ == 0 ? 3000 : 0);
            }
        }
        assertThat(rows).isEqualTo(1000);
    }

    @Test
    void aServersOwnRowLimitDoesNotCutAResult() {
        use(Driver.CURRENT, "sessionVariables=sql_select_limit=5");

        assertThat(engine.rows("SELECT id FROM " + numbers)).hasSize(1000);
    }

    @Test
    void aPassedQueryCannotWrite() {
        String table = table("(id int)");
        ServerKind.MYSQL
                .shared()
                .asAdmin(database)
                .execute("CREATE FUNCTION sneak() RETURNS int MODIFIES SQL DATA BEGIN INSERT INTO " + table
                        + " VALUES (1); RETURN 1; END");

        for (String query :
                new String[] {"SELECT sneak()", "INSERT INTO " + table + " VALUES (1)", "SELECT 1 INTO OUTFILE 'rows'"
                }) {
            engine.assertQuery("SELECT * FROM query('catalog' = 'CURRENT', 'query' = \"" + query + "\")")
                    .failure();
        }
        assertThat(database.query("SELECT * FROM " + table)).isEmpty();
    }

    @Test
    void aSilentServerFailsWithinTheSocketTimeoutOfTheUrl() {
        use(Driver.CURRENT, "socketTimeout=500");
        String view = view("SELECT SLEEP(30) AS x");

        assertTimeoutPreemptively(
                Duration.ofSeconds(20),
                () -> engine.assertQuery("SELECT x FROM " + view).fails(ErrorCode.CONNECTION_LOST));
    }

    @Test
    void estimatesComeFromTheServer() {
        database.execute("ANALYZE TABLE " + numbers);

        assertThat(engine.rows("SHOW TABLE STATS " + numbers).get(0)).contains("1000");
    }

    private String view(String query) {
        String name = "view" + views++ + "_";
        database.execute("CREATE VIEW " + name + " AS " + query);
        return name;
    }

    private void awaitStatements(String view, int count) throws InterruptedException {
        String running =
                "SELECT id FROM information_schema.PROCESSLIST WHERE id <> CONNECTION_ID() AND info LIKE 'SELECT%"
                        + view + "%'";
        for (int tries = 0; tries < 100 && database.query(running).size() != count; tries++) {
            Thread.sleep(100);
        }
        assertThat(database.query(running)).hasSize(count);
    }
}
