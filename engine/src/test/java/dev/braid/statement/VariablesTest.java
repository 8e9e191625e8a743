package dev.braid.statement;

import static dev.braid.spi.data.ErrorCode.INVALID_PROPERTY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.Braid;
import dev.braid.TestEngine;
import dev.braid.spi.data.ErrorCode;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VariablesTest {
    @RegisterExtension
    final TestEngine engine = new TestEngine();

    @Test
    void theDefaultsAreSafe() {
        assertThat(engine.rows("SHOW VARIABLES"))
                .containsExactly(
                        "enable_ext_func_pred_pushdown|true|true",
                        "enable_odbc_transcation|true|true",
                        "enable_pushdown|true|true",
                        "query_timeout|0|0",
                        "return_object_data_as_binary|true|true",
                        "time_zone|UTC|UTC");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "->", quoteCharacter = '"', textBlock = """
                    set enable_odbc_transcation = FALSE;           -> enable_odbc_transcation -> false
                    SET SESSION Enable_Pushdown = off              -> enable_pushdown         -> false
                    SET @@enable_pushdown := 0                     -> enable_pushdown         -> false
                    SET @@session.query_timeout = '30'             -> query_timeout           -> 30
                    SET time_zone = 'Asia/Shanghai'                -> time_zone               -> Asia/Shanghai
                    SET query_timeout = 5, time_zone = '+8:00'     -> time_zone               -> +08:00
                    SET query_timeout = 5, query_timeout = DEFAULT -> query_timeout           -> 0
                    """)
    void setChangesAVariable(String sql, String variable, String value) {
        engine.update(sql);

        assertThat(engine.rows("SHOW VARIABLES LIKE ?", variable).get(0)).startsWith(variable + "|" + value + "|");
        assertThat(engine.rows("SELECT @@" + variable)).containsExactly(value);
    }

    @Test
    void aBadNameOrValueChangesNothing() {
        engine.assertFails(
                "SET enable_odbc_transaction = true", INVALID_PROPERTY, "Did you mean 'enable_odbc_transcation'?");
        engine.assertFails("SET query_timeout = 9, enable_pushdown = maybe", INVALID_PROPERTY, "true or false");
        engine.assertFails("SET query_timeout = -1", INVALID_PROPERTY, "seconds");
        engine.assertFails("SET time_zone = 'Mars'", INVALID_PROPERTY, "Asia/Shanghai");
        engine.assertFails("SET GLOBAL query_timeout = 1", ErrorCode.NOT_SUPPORTED, "settings");

        assertThat(engine.rows("SHOW VARIABLES LIKE 'QUERY%'")).containsExactly("query_timeout|0|0");
    }

    @Test
    void settingsGiveTheDefaultsAndEachSessionHasItsOwnValues() {
        engine.restart(Braid.builder().setting("enable_func_pushdown", "false").setting("time_zone", "Asia/Tokyo"));
        engine.update("SET time_zone = ?", "UTC");

        assertThat(engine.rows("SHOW VARIABLES LIKE '%func%'"))
                .containsExactly("enable_ext_func_pred_pushdown|false|false");
        assertThat(engine.session().zone()).isEqualTo(ZoneId.of("UTC"));
        assertThat(engine.braid().openSession().zone()).isEqualTo(ZoneId.of("Asia/Tokyo"));
    }
}
