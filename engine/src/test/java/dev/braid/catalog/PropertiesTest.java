package dev.braid.catalog;

import static dev.braid.spi.data.ErrorCode.INVALID_PROPERTY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.Invocation;
import dev.braid.spi.Pushdown;
import dev.braid.spi.data.DataType;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PropertiesTest extends CatalogFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            pasword                       | x                          | Unknown property 'pasword'. Did you mean 'password'?
            type                          | hms                        | the only type is 'jdbc'
            jdbc_url                      | h2:mem:                    | must start with 'jdbc:'
            jdbc_url                      | ``                         | jdbc_url is required
            jdbc_url                      | ${ENV:NO_URL}              | NO_URL is not set
            JDBC_URL                      | jdbc:h2:mem:               | given twice
            test_connection               | 1                          | true or false
            include_database_list         | a,b                        | need only_specified_database = true
            exclude_database_list         | a                          | need only_specified_database = true
            connection_pool_min_size      | 11                         | above connection_pool_max_size (10)
            connection_pool_max_size      | 0                          | from 1 to
            connection_pool_max_wait_time | 5s                         | whole number
            connection_pool_max_life_time | 1000                       | at least 30000
            checksum                      | abc                        | 32 hex digits
            driver_url                    | ../h2.jar                  | malformed location
            unbounded_decimal_type        | INT                        | DECIMAL, STRING or DOUBLE
            meta_names_mapping            | {"databases":[}            | not valid JSON, at line 1
            meta_names_mapping            | {"database":[]}            | Did you mean 'databases'?
            meta_names_mapping            | {"tables":[{"remoteDatabase":"a","mapping":"b"}]} | 'remoteTable' must be a string
            meta_names_mapping            | {"databases":[{"remoteDatabase":"A","mapping":"x"},{"remoteDatabase":"a","mapping":"x"}]} | both mapped to x
            function_rules                | {"rewrite":{"a":"b(); --"}} | not a function's name
            function_rules                | {"pushdown":{"supported":"a"}} | must be an array
            """)
    void aBadPropertyIsRefusedAndNothingIsStored(String name, String value, String problem) {
        assertFails(INVALID_PROPERTY, () -> define("c", name, value)).hasMessageContaining(problem);
        assertThat(catalogs.list()).isEmpty();
    }

    @Test
    void theDefaultsAreThoseOfTheManual() {
        PoolProperties pool = PoolProperties.bind(Map.of());
        assertThat(List.of(pool.getMinSize(), pool.getMaxSize(), pool.getMaxWaitMillis(), pool.getMaxLifeMillis()))
                .containsExactly(1, 10, 5000, 1_800_000);
        assertThat(pool.isKeepAlive()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ";INIT=x",
                ";init = x",
                "?a=1&In%69t=x",
                "?%2569nit=x",
                ";INIT=false;INIT=x",
                ",(init=x)",
                "?init",
                ":init=x"
            })
    void anUnsafeDriverPropertyIsRefusedInAnyNotation(String suffix) throws IOException {
        installSamplePlugin();
        assertFails(INVALID_PROPERTY, () -> define("c", "jdbc_url", url + suffix))
                .hasMessageContainingAll("init is refused", "allow_unsafe_driver_properties");
    }

    @Test
    void aHostOrDatabaseMayHaveTheNameOfAnUnsafeProperty() {
        assertThat(JdbcUrls.enables("jdbc:x://logger:1/logger?user=logger&loggerLevel=1", "logger"))
                .isFalse();
        assertThat(JdbcUrls.enables("jdbc:x://host/logger=x,a=b", "logger")).isTrue();
    }

    @Test
    void anUnsafeDriverPropertyHasNoSideDoor() throws IOException {
        installSamplePlugin();
        environment.put("TAIL", ";INIT=x");
        assertFails(INVALID_PROPERTY, () -> define("c", "init", "x"));
        assertFails(INVALID_PROPERTY, () -> define("c", "jdbc_url", url + "${ENV:TAIL}"));
        assertFails(INVALID_PROPERTY, () -> define("c", "jdbc_url", url + ";INIT=x", "plugin", "standard"));
        define("c", "jdbc_url", url + ";INIT=false");
        assertFails(INVALID_PROPERTY, () -> catalogs.alter("c", Map.of("jdbc_url", url + ";INIT=x")));
    }

    @Test
    void theEngineCanAllowAnUnsafeDriverProperty() throws IOException, SQLException {
        installSamplePlugin();
        catalogs = engine("allow_unsafe_driver_properties", "other, INIT");
        assertThat(select(create("c", "jdbc_url", url + ";INIT=SET @X=5"), "@X"))
                .isEqualTo("5");
    }

    @Test
    void aPluginsDefaultsYieldToTheUrl() throws IOException, SQLException {
        installSamplePlugin();
        assertThat(select(create("a"), "LOCK_TIMEOUT()")).isEqualTo("1234");
        assertThat(select(create("b", "jdbc_url", url + ";lock_timeout=99"), "LOCK_TIMEOUT()"))
                .isEqualTo("99");
    }

    @Test
    void urlPropertiesAreReadInEachNotation() {
        assertThat(JdbcUrls.properties("jdbc:x://h:1/d?useSSL=false&options=-c%20a=1,b=2"))
                .isEqualTo(pairs("usessl", "false", "options", "-c a=1,b=2"));
        assertThat(JdbcUrls.properties("jdbc:x://h:1;DataBaseName=d;password={a;b=c}"))
                .isEqualTo(pairs("databasename", "d", "password", "{a;b=c}"));
        assertThat(JdbcUrls.properties("jdbc:x://h:1/d:first=1;second=2;"))
                .isEqualTo(pairs("first", "1", "second", "2"));
    }

    @Test
    void functionRulesEditTheWhitelist() {
        String rules = """
                {"pushdown": {"supported": ["UPPER", "max", "lower"], "unsupported": ["min", "lower"]},
                 "rewrite": {"length": "my.OCTET_LENGTH"}}""";
        Pushdown pushdown = create("c", "function_rules", rules).dialect().pushdown();
        Invocation onText = call(DataType.STRING);
        Invocation onNumber = call(DataType.INT);

        assertThat(pushdown.render("upper", onText)).isEqualTo("upper(x)");
        assertThat(pushdown.render("length", onText)).isEqualTo("my.OCTET_LENGTH(x)");
        assertThat(pushdown.render("max", onNumber)).isEqualTo("MAX(x)");
        assertThat(pushdown.render("max", onText)).isEqualTo("max(x)");
        assertThat(pushdown.render("min", onNumber)).isNull();
        assertThat(pushdown.render("lower", onText)).isNull();
    }

    private static Invocation call(DataType type) {
        return new Invocation(List.of(new Invocation.Operand("x", type, null)), type, null, Map.of());
    }
}
