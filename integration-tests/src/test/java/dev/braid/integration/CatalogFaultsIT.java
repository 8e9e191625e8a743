package dev.braid.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TcpProxy;
import dev.braid.testkit.server.TestDatabase;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;

/** What catalogs promise when a real server, its network or its tables do not behave. */
class CatalogFaultsIT {
    private static final String MARKER = "m4rker-s3cret";

    @Nested
    class OnPostgresql extends Promises {
        OnPostgresql() {
            super(
                    ServerKind.POSTGRESQL,
                    List.of("socketFactory", "sslFactory"),
                    Map.of(
                            "ALTER COLUMN v TYPE decimal(9,4)", "1.2345",
                            "ALTER COLUMN v DROP NOT NULL", "NULL"));
        }
    }

    @Nested
    class OnMysql extends Promises {
        OnMysql() {
            super(
                    ServerKind.MYSQL,
                    List.of(
                            "allowLoadLocalInfile",
                            "allowUrlInLocalInfile",
                            "autoDeserialize",
                            "queryInterceptors",
                            "socketFactory"),
                    Map.of("MODIFY v decimal(9,4) NOT NULL", "1.2345", "MODIFY v decimal(9,2) NULL", "NULL"));
        }
    }

    @Test
    @Timeout(60)
    void anIdleConnectionToASilentServerIsGivenUpThoughItsDriverKnowsNoTimeout() throws InterruptedException {
        try (TestDatabase database = ServerKind.CLICKHOUSE.createDatabase();
                TestEngine engine =
                        TestEngine.on(TestHome.ofCheckout(), builder -> builder.setting("silence_timeout", "1"));
                TcpProxy proxy = TcpProxy.to(ServerKind.CLICKHOUSE.shared().port())) {
            engine.use("c", database.through(proxy), Map.of("connect_timeout_ms", "3000"));
            Thread.sleep(1000); // The pool checks only a connection that has been idle for a while.
            proxy.stall();
            // A new connection may be handed out unchecked, and then the statement is sent.
            assertThat(engine.assertQuery("CALL EXECUTE_STMT('c', 'DROP TABLE IF EXISTS t')")
                            .failure()
                            .code())
                    .isIn(ErrorCode.CONNECTION_FAILED, ErrorCode.OUTCOME_UNKNOWN);
        }
    }

    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    abstract static class Promises {
        private final ServerKind kind;
        private final List<String> unsafe;
        private final Map<String, String> newValuesByChange;

        @AutoClose
        private final TestDatabase database;

        @AutoClose
        private final TestEngine engine;

        private TcpProxy proxy;

        Promises(ServerKind kind, List<String> unsafe, Map<String, String> newValuesByChange) {
            this.kind = kind;
            this.unsafe = unsafe;
            this.newValuesByChange = newValuesByChange;
            this.database = kind.createDatabase();
            this.engine = TestEngine.on(TestHome.ofCheckout());
            database.execute("CREATE TABLE t (id int PRIMARY KEY)", "INSERT INTO t VALUES (1)");
            engine.createCatalog("healthy", database);
        }

        @BeforeEach
        void startProxy() {
            proxy = TcpProxy.to(kind.shared().port());
        }

        @AfterEach
        void dropCatalog() {
            engine.run("DROP CATALOG IF EXISTS c");
            proxy.close();
        }

        @Test
        void aPoolRecoversFromCutConnections() {
            engine.use("c", database.through(proxy), Map.of("connection_pool_max_size", "2"));
            for (int i = 0; i < 10; i++) {
                engine.assertQuery("SELECT id FROM t").returns("1");
                proxy.cut();
                engine.run("REFRESH CATALOG c");
            }
            proxy.cut();
            engine.answer("SELECT id FROM t");
            proxy.cut();
            engine.answer("SELECT id FROM t");
            engine.assertQuery("SELECT id FROM t").returns("1");
        }

        @Test
        void refreshingPilesUpNoSessions() {
            engine.use("c", database.through(proxy), Map.of("connection_pool_max_size", "2"));
            for (int i = 0; i < 100; i++) {
                engine.run("REFRESH CATALOG c").assertQuery("SELECT id FROM t").returns("1");
                assertThat(proxy.openConnections()).isLessThanOrEqualTo(2);
            }
        }

        @Test
        void aSilentServerTimesOutAndIsUsedAgainWhenItWakes() {
            Map<String, String> limits = Map.of("connect_timeout_ms", "300", "connection_pool_max_size", "1");
            proxy.stall();
            engine.createCatalog("c", database.through(proxy), limits);
            engine.assertQuery("SHOW DATABASES FROM c").fails(ErrorCode.CONNECTION_FAILED, "Catalog 'c'", "300 ms");
            engine.assertQuery("SELECT id FROM healthy." + database.schema() + ".t")
                    .returns("1");

            proxy.resume();
            engine.run("ALTER CATALOG c SET PROPERTIES ('connect_timeout_ms' = '30000')");
            assertThat(engine.rows("SHOW DATABASES FROM c")).contains(database.schema());
            proxy.stall();
            engine.run("DROP CATALOG c");
        }

        @Test
        void aTableAlteredAtTheSourceGivesItsNewValues() {
            engine.use("c", database);
            newValuesByChange.forEach((change, value) -> {
                database.execute("DROP TABLE IF EXISTS price", "CREATE TABLE price (v decimal(9,2) NOT NULL)");
                engine.run("REFRESH CATALOG c")
                        .assertQuery("SELECT v FROM price")
                        .returns();
                database.execute("ALTER TABLE price " + change, "INSERT INTO price VALUES (" + value + ")");
                engine.assertQuery("SELECT v, v IS NULL FROM price").returns(value + ", " + value.equals("NULL"));
            });
        }

        @Test
        void namesThatDifferOnlyInCaseNeverGiveTheWrongTable() {
            String item = kind == ServerKind.MYSQL ? "`Item`" : "\"Item\"";
            database.execute("CREATE TABLE " + item + " (a int)", "CREATE TABLE item (b int)");
            engine.use("c", database);
            assertThat(engine.rows("SHOW TABLES")).contains("Item", "item", "t");
            engine.assertQuery("SELECT * FROM Item").hasColumns("a");
            engine.assertQuery("SELECT * FROM item").hasColumns("b");

            engine.run("ALTER CATALOG c SET PROPERTIES ('lower_case_meta_names' = 'true')");
            engine.assertQuery("SELECT * FROM item").fails(ErrorCode.AMBIGUOUS_NAME, "meta_names_mapping");
            engine.assertQuery("SELECT id FROM t").returns("1");
        }

        @Test
        void unsafeDriverPropertiesAreRefusedBeforeConnecting() {
            TestDatabase target = database.through(proxy);
            for (String name : unsafe) {
                String encoded = "%" + Integer.toHexString(name.charAt(0)) + name.substring(1);
                for (String spelling : List.of(name, name.toUpperCase(Locale.ROOT), encoded)) {
                    TestDatabase inUrl = target.withUrl(target.url() + "?" + spelling + "=true");
                    engine.assertQuery(TestEngine.createCatalogSql("c", inUrl, Map.of("test_connection", "true")))
                            .fails(ErrorCode.INVALID_PROPERTY, "is refused");
                }
                engine.assertQuery(TestEngine.createCatalogSql("c", target, Map.of(name, "true")))
                        .fails(ErrorCode.INVALID_PROPERTY, "Unknown property");
            }
            assertThat(proxy.bytesToServer()).isZero();
        }

        @Test
        void aWrongPasswordIsNamedAsTheCauseAndShownNowhere() {
            engine.createCatalog("c", database.as(database.user(), MARKER));
            engine.run(
                    "ALTER CATALOG c SET PROPERTIES ('jdbc_url' = '" + database.url() + "?password=" + MARKER + "')");
            StringWriter shown = new StringWriter();
            engine.assertQuery("SHOW DATABASES FROM c")
                    .fails(ErrorCode.LOGIN_FAILED, "Catalog 'c'", "user and password")
                    .failure()
                    .printStackTrace(new PrintWriter(shown));
            shown.append(engine.rows("SHOW CATALOGS").toString())
                    .append(engine.rows("SHOW CREATE CATALOG c").toString());
            assertThat(shown.toString()).contains("password=******").doesNotContain(MARKER);
        }
    }
}
