package dev.braid.clickhouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.Result;
import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.engine.Eventually;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TcpProxy;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadsIT extends OnClickHouse {
    @ParameterizedTest
    @ValueSource(strings = {CURRENT, OLD})
    void anErrorAfterManyRowsIsNeitherARowNorAShortResult(String catalog) {
        String view = create(
                "VIEW", "AS SELECT toString(number + throwIf(number = 600000, 'boom')) AS s FROM numbers(700000)");
        use(catalog);
        assertThatThrownBy(() -> {
                    try (Result result = engine.session().execute("SELECT s FROM " + view)) {
                        for (int row = 0; result.next(); row++) {
                            assertThat(result.getString(0)).isEqualTo(Integer.toString(row));
                        }
                    }
                })
                // The old driver drops its last buffer, which has the text of the error.
                .hasMessageContaining(catalog.equals(OLD) ? "connection was lost" : "boom");
    }

    @ParameterizedTest
    @ValueSource(strings = {CURRENT, OLD})
    void aBrokenConnectionIsNoShortResult(String driver) {
        String view = numbers(300_000);
        try (TcpProxy proxy = TcpProxy.to(ServerKind.CLICKHOUSE.shared().port())) {
            engine.use("cut_" + driver, database.through(proxy), driver.equals(OLD) ? OLD_DRIVER : Map.of());
            proxy.cutAfterBytesToClients(500_000);
            engine.assertQuery("SELECT id FROM " + view).fails(ErrorCode.CONNECTION_LOST);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {CURRENT, OLD})
    void cancellingStopsTheQueryAtTheServer(String catalog) {
        String view =
                create("VIEW", "AS SELECT sum(sleepEachRow(0.1)) AS x FROM numbers(3000) SETTINGS max_block_size = 1");
        use(catalog);
        CompletableFuture<ErrorCode> outcome = CompletableFuture.supplyAsync(
                () -> engine.assertQuery("SELECT x FROM " + view).failure().code());
        Eventually.holds(() -> isRunning(view));
        engine.session().cancel();
        assertThat(outcome.join()).isEqualTo(ErrorCode.CANCELLED);
        Eventually.holds(() -> !isRunning(view));
    }

    @ParameterizedTest
    @ValueSource(strings = {CURRENT, OLD})
    void anEndlessResultStreamsAndCanBeClosed(String catalog) {
        String view = numbers(Long.MAX_VALUE);
        use(catalog);
        try (Result result = engine.session().execute("SELECT id FROM " + view)) {
            assertThat(result.next()).isTrue();
        }
        Eventually.holds(() -> !isRunning(view));
        engine.assertQuery("SELECT id FROM " + numbers(1)).returns("0");
    }

    @Test
    void aLimitThatWouldCutAResultShortIsAnError() {
        String limits = "?clickhouse_setting_max_result_rows=100&clickhouse_setting_result_overflow_mode=break";
        engine.use("limited", database.withUrl(database.url() + limits));
        engine.assertQuery("SELECT id FROM " + numbers(200_000)).failsSaying("Limit for result exceeded");
    }

    @Test
    void aReadOnlyAccountCanQueryAndJoin() {
        String view = numbers(3);
        engine.use("reader", database.withUrl(database.url() + "?clickhouse_setting_readonly=1"));
        engine.assertQuery("SELECT a.id, b.id FROM %1$s a LEFT JOIN %1$s b ON a.id = b.id + 2".formatted(view))
                .returnsInAnyOrder("0, NULL", "1, NULL", "2, 0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"FF", "C0AF", "E282", "EDA080", "F4908080"})
    void bytesThatAreNotTextAreAnError(String hex) {
        engine.assertQuery("SELECT s FROM " + create("VIEW", "AS SELECT unhex('" + hex + "') AS s"))
                .fails(ErrorCode.INVALID_VALUE, "Column s", "UTF-8");
    }

    @Test
    void aLongValueIsReadWhole() {
        engine.assertQuery("SELECT s FROM " + create("VIEW", "AS SELECT repeat('é', 600000) AS s"))
                .returns("é".repeat(600_000));
    }

    @ParameterizedTest
    @ValueSource(strings = {CURRENT, OLD})
    void aUsersQueryRunsReadOnly(String catalog) {
        engine.assertQuery("SELECT * FROM query('catalog' = '" + catalog
                        + "', 'query' = \"SELECT getSetting('readonly') AS r, [toDate(0)] AS d\")")
                .returns("2, [\"1970-01-01\"]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "custom_socket_factory=x",
                "localFile=true",
                "LOCALFILE=true",
                "jdbc_json_parser_factory=x",
                "clickhouse_cli_path=x"
            })
    void propertiesThatLoadClassesOrReadFilesAreRefused(String property) {
        engine.assertQuery(TestEngine.createCatalogSql(
                        "unsafe", database.withUrl(database.url() + "?" + property), Map.of()))
                .fails(ErrorCode.INVALID_PROPERTY, "allow_unsafe_driver_properties");
    }

    private boolean isRunning(String view) {
        String name = "\"" + database.schema() + "\".\"" + view + "\"";
        return !database.query("SELECT 1 FROM system.processes WHERE query_id <> queryID() AND position(query, '" + name
                        + "') > 0")
                .isEmpty();
    }
}
