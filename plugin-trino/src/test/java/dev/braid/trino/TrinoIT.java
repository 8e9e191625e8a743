package dev.braid.trino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.engine.Eventually;
import dev.braid.testkit.engine.OnTwoDrivers;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrinoIT extends OnTwoDrivers {
    TrinoIT() {
        super(ServerKind.TRINO, driverAt("plugin-trino/target/old_drivers/trino-jdbc-389.jar"));
    }

    @BeforeAll
    void createTables() {
        database.execute("""
                CREATE TABLE t AS SELECT id, s, CAST(code AS char(6)) AS code, x, v FROM (VALUES
                    (1, 'q_1', 'red', nan(), 9), (2, 'qz1', 'k', 50, 6), (3, 'Q_1', 'k', 1, NULL)) r(id, s, code, x, v)""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT id FROM t WHERE code = 'red'                 | 1
            SELECT count(*) FROM t WHERE code = 'red '          | 0
            SELECT id FROM t WHERE starts_with(s, 'q_')         | 1
            SELECT id FROM t WHERE s NOT LIKE 'q%'              | 3
            SELECT id FROM t WHERE x > 10                       | 1; 2
            SELECT max(x), min(s), sum(v) FROM t                | NaN, Q_1, 15
            SELECT id FROM t ORDER BY v NULLS FIRST LIMIT 1     | 3
            SELECT id FROM t ORDER BY v NULLS LAST LIMIT 1      | 2
            SELECT id FROM t WHERE (NOT (v = 9)) IS NULL        | 3
            """)
    void theSourceGivesJustTheRightRows(String sql, String answer) {
        String[] rows = answer.split("; ", -1);
        engine.assertQuery(sql).returnsInAnyOrder(rows).fetches(rows.length).isSameWithoutPushdown();
    }

    @Test
    void divisionDoesNotTruncate() {
        engine.assertQuery("SELECT id FROM t WHERE v / 2 > 4").returns("1");
    }

    @Test
    void theOldDriverReadsAndWrites() {
        use(OLD);
        engine.run("CREATE TABLE hist AS SELECT DATE '1582-10-09' AS d, TIMESTAMP '2021-03-28 02:20:00.000123' AS t");
        engine.assertQuery("SELECT * FROM hist").returns("1582-10-09, 2021-03-28 02:20:00.000123");
        assertThat(database.query("SELECT * FROM hist")).containsExactly("1582-10-09, 2021-03-28 02:20:00.000123");
    }

    @Test
    void rowsThatNeedSeveralStatementsAllArrive() {
        engine.run("CREATE TABLE wide AS SELECT id, repeat('''', 300000) AS s FROM t");
        assertThat(database.query("SELECT count(*), sum(length(s)) FROM wide")).containsExactly("3, 900000");
    }

    @Test
    void aConnectorThatChangesRowsGetsIndexLookupsUpdatesAndOverwrites() {
        try (TestDatabase behind = ServerKind.POSTGRESQL.createDatabase()) {
            behind.execute("CREATE TABLE k (s varchar PRIMARY KEY, v int); INSERT INTO k VALUES ('a', 1), ('b', 2)");
            database.execute(
                    "CREATE CATALOG %s USING postgresql WITH (\"connection-url\" = '%s', \"connection-user\" = '%s', \"connection-password\" = '%s')"
                            .formatted(behind.user(), behind.url(), behind.user(), behind.password()));
            try {
                TestDatabase through = database.withUrl(database.url().replaceFirst("/memory.*", "/" + behind.user()));
                engine.createCatalog("pg", through);
                String lookup = engine.sourceQueries("SELECT v FROM pg.public.k WHERE s = 'a'")
                        .get(0);
                assertThat(through.query("EXPLAIN " + lookup).get(0))
                        .contains("constraint on [s]")
                        .doesNotContain("Filter");
                engine.assertQuery("UPDATE pg.public.k SET v = 7 WHERE s = 'a'").updates(1);
                engine.assertQuery("DELETE FROM pg.public.k WHERE v = 2").updates(1);
                assertThat(behind.query("TABLE k")).containsExactly("a, 7");
                engine.assertQuery("INSERT OVERWRITE TABLE pg.public.k VALUES ('c', 3)")
                        .updates(1);
                assertThat(behind.query("TABLE k")).containsExactly("c, 3");
            } finally {
                database.execute("DROP CATALOG " + behind.user());
            }
        }
    }

    @Test
    void cancellingStopsTheQueryAtTheServer() {
        database.execute("CREATE VIEW endless AS SELECT max(comment) AS x FROM tpch.sf1000.lineitem");
        String running =
                "SELECT 1 FROM system.runtime.queries WHERE state = 'RUNNING' AND query LIKE 'SELECT t0.%endless%'";
        CompletableFuture<ErrorCode> outcome = CompletableFuture.supplyAsync(
                () -> engine.assertQuery("SELECT x FROM endless").failure().code());
        Eventually.holds(() -> !database.query(running).isEmpty());
        engine.session().cancel();
        assertThat(outcome.join()).isEqualTo(ErrorCode.CANCELLED);
        Eventually.holds(() -> database.query(running).isEmpty());
    }

    @Test
    void aUsersQueryReadsAndCannotWrite() {
        String query = "SELECT * FROM query('catalog' = 'current', 'query' = \"%s\")";
        engine.assertQuery(query.formatted("SELECT TIMESTAMP '2020-01-01 01:00:00 Europe/Berlin' AS t, 1.50 AS d"))
                .returns("2020-01-01 00:00:00, 1.50");
        engine.assertQuery(query.formatted("INSERT INTO t (id) VALUES (4)")).failure();
        assertThat(database.query("SELECT count(*) FROM t")).containsExactly("3");
    }

    @Test
    void aUrlMustNameACatalog() {
        engine.assertQuery(TestEngine.createCatalogSql(
                        "bare", database.withUrl(database.url().replaceFirst("/memory.*", "")), Map.of()))
                .fails(ErrorCode.INVALID_PROPERTY, "jdbc_url must name");
    }

    @Test
    void aPropertyThatLoadsAClassIsRefused() {
        engine.assertQuery(TestEngine.createCatalogSql(
                        "unsafe", database.withUrl(database.url() + "?dnsResolver=x"), Map.of()))
                .fails(ErrorCode.INVALID_PROPERTY, "allow_unsafe_driver_properties");
    }
}
