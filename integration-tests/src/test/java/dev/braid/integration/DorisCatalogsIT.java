package dev.braid.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Catalogs as the Doris and SelectDB manuals write them, with those manuals' drivers. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DorisCatalogsIT {
    @AutoClose
    private final TestEngine engine = TestEngine.on(
            TestHome.ofCheckout().withDriver(TestHome.checkout().resolve("integration-tests/target/old_drivers")));

    @ParameterizedTest
    @CsvSource({
        "MYSQL,      mysql-connector-java-5.1.49.jar, com.mysql.jdbc.Driver,",
        "MYSQL,      mysql-connector-java-8.0.25.jar, com.mysql.cj.jdbc.Driver, fdf55dcef04b09f2eaf42b75e61ccc9a",
        "POSTGRESQL, postgresql-42.5.1.jar,           org.postgresql.Driver,",
        "CLICKHOUSE, clickhouse-jdbc-0.4.2-all.jar,   com.clickhouse.jdbc.ClickHouseDriver,"
    })
    void aCatalogOfTheManualReadsAndWrites(ServerKind kind, String jar, String driverClass, String checksum) {
        try (TestDatabase database = kind.createDatabase()) {
            database.execute("CREATE TABLE t (k1 int PRIMARY KEY, k3 varchar(20), d date NULL)");
            engine.run("DROP CATALOG IF EXISTS manual", """
                    CREATE CATALOG manual PROPERTIES (
                    "type" = "jdbc",
                    "user" = "%s",
                    "password" = "%s",
                    "jdbc_url" = "%s",
                    "driver_url" = "%s",
                    "driver_class" = "%s"%s
                    );""".formatted(
                            database.user(),
                            database.password(),
                            database.url(),
                            jar,
                            driverClass,
                            checksum == null ? "" : ", \"checksum\" = \"" + checksum + "\""));
            engine.run(
                    "USE manual." + database.schema(),
                    "insert into t values(1001, \"term\", '2024-02-29'), (2, '😀', NULL)");

            engine.assertQuery("SHOW TABLES").returns("t");
            engine.assertQuery("select * from t where k1 > 1000 and k3 ='term'").returns("1001, term, 2024-02-29");
            assertThat(database.query("SELECT k3 FROM t WHERE k1 = 2")).containsExactly("😀");
            engine.run("DROP CATALOG manual");
        }
    }

    @Test
    void twoVersionsOfOneDriverServeTwoCatalogsAtOnce() {
        try (TestDatabase database = ServerKind.MYSQL.createDatabase()) {
            engine.createCatalog("legacy", database, Map.of("driver_url", "mysql-connector-java-5.1.49.jar"));
            engine.createCatalog("newest", database);
            String version = "SELECT attr_value AS v FROM performance_schema.session_account_connect_attrs"
                    + " WHERE processlist_id = connection_id() AND attr_name = ''_client_version''";
            engine.assertQuery("""
                    SELECT a.v, b.v NOT IN ('5.1.49', '8.0.25')
                    FROM query('catalog' = 'legacy', 'query' = '%1$s') a, query('catalog' = 'newest', 'query' = '%1$s') b""".formatted(version)).returns("5.1.49, true");
            engine.run("DROP CATALOG legacy", "DROP CATALOG newest");
        }
    }

    @Test
    void aUrlThatNothingTakesIsNotBlamedOnAnotherSourcesDriver() {
        engine.assertQuery("CREATE CATALOG typo PROPERTIES ('jdbc_url' = 'jdbc:postgres://127.0.0.1/demo')")
                .fails(ErrorCode.DRIVER_ERROR, "No plugin and no driver takes this jdbc_url");
    }

    @Test
    void aMistypedDriverClassGetsTheRightOneSuggested() {
        engine.assertQuery("""
                CREATE CATALOG typo PROPERTIES ("jdbc_url" = "jdbc:mysql://127.0.0.1:3306/demo",
                "driver_url" = "mysql-connector-java-5.1.49.jar", "driver_class" = "com.mysql.jdbc.driver")""").fails(ErrorCode.DRIVER_ERROR, "Set driver_class to 'com.mysql.jdbc.Driver'");
    }
}
