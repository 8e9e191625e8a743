package dev.braid.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TcpProxy;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What users of MySQL catalogs run into most often. */
class ConnectionsIT extends OnMySql {
    @ParameterizedTest
    @EnumSource
    void emojiSurviveWhateverEncodingTheUrlNames(Driver driver) {
        String table = table("(s varchar(9))");
        use(driver, "characterEncoding=GBK&characterSetResults=latin1&connectionCollation=latin1_bin");

        engine.run("INSERT INTO " + table + " VALUES ('😀')");

        engine.assertQuery("SELECT s FROM " + table + " WHERE s = '😀'").returns("😀");
        assertThat(database.query("SELECT HEX(s) FROM " + table)).containsExactly("F09F9880");
    }

    @ParameterizedTest
    @EnumSource
    void zeroDatesNeedNoPropertyAndTakeTheUsualOne(Driver driver) {
        String table = table("(d datetime NOT NULL)", "'0000-00-00 00:00:00'");

        use(driver);
        engine.assertQuery("SELECT d FROM " + table).returns("NULL");
        use(driver, "zeroDateTimeBehavior=convertToNull");
        engine.assertQuery("SELECT d FROM " + table).returns("NULL");
    }

    @Test
    void aMisspeltDriverClassGetsTheRightOneSuggested() {
        engine.assertQuery(TestEngine.createCatalogSql(
                        "typo", database, Driver.V5_1_49.with(Map.of("driver_class", "com.mysql.jdbc.driver"))))
                .failsSaying("com.mysql.jdbc.Driver");
    }

    @ParameterizedTest
    @EnumSource
    void aFailedTlsHandshakeSaysWhatToSetAndIsNotRetriedInPlain(Driver driver) {
        String url = database.url() + "?useSSL=true&verifyServerCertificate=true";
        engine.createCatalog("tls" + driver, database.withUrl(url), driver.with(Map.of()));

        engine.assertQuery("SHOW DATABASES FROM tls" + driver)
                .fails(ErrorCode.CONNECTION_FAILED, "trustCertificateKeyStoreUrl", "useSSL=false");
    }

    @Test
    void aLoginThatNeedsTlsSaysSo() {
        engine.createCatalog(
                "plain",
                database.withUrl(database.url() + "?useSSL=false").as(database.user(), "not the cached password"));

        engine.assertQuery("SHOW DATABASES FROM plain").failsSaying("serverRSAPublicKeyFile");
    }

    @Test
    void aConnectionThatTheServerDroppedIsReplaced() {
        String table = table("(id int)", "1");
        engine.assertQuery("SELECT id FROM " + table).returns("1");

        database.query("SELECT id FROM information_schema.PROCESSLIST WHERE id <> CONNECTION_ID()")
                .forEach(id -> engine.answer("CALL EXECUTE_STMT('V8_0_25', 'KILL " + id + "')"));

        engine.assertQuery("SELECT id FROM " + table).returns("1");
    }

    @Test
    void aSilentServerDoesNotHangMetadata() {
        try (TcpProxy proxy = TcpProxy.to(ServerKind.MYSQL.shared().port())) {
            engine.use(
                    "stalled",
                    database.through(proxy),
                    Map.of(
                            "metadata_timeout_ms",
                            "2000",
                            "connect_timeout_ms",
                            "5000",
                            "connection_pool_max_wait_time",
                            "1000"));
            proxy.stall();

            engine.assertQuery("SHOW TABLES").failsSaying("stalled");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "?allowLoadLocalInfile=true",
                "?ALLOWURLINLOCALINFILE=true",
                "?%61utoDeserialize=true",
                "?queryInterceptors=a.B",
                "?socketFactory=a.B",
                "?allowLoadLocalInfileInPath=/",
                "?a=b&propertiesTransform=a.B"
            })
    void aPropertyThatReadsFilesOrLoadsClassesIsRefused(String properties) {
        engine.assertQuery(
                        TestEngine.createCatalogSql("unsafe", database.withUrl(database.url() + properties), Map.of()))
                .fails(ErrorCode.INVALID_PROPERTY, "is refused");
    }

    @Test
    void aPropertyOfOneHostIsRefusedToo() {
        String url = "jdbc:mysql://(host=127.0.0.1,port="
                + ServerKind.MYSQL.shared().port() + ",allowLoadLocalInfile=true)/";

        engine.assertQuery(TestEngine.createCatalogSql("unsafe", database.withUrl(url), Map.of()))
                .fails(ErrorCode.INVALID_PROPERTY, "is refused");
    }
}
