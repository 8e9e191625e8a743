package dev.braid.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.io.EOFException;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailuresTest {
    private final Failures failures = new Failures("c", new Secrets(Map.of()), new WatchedPlugin());

    @ParameterizedTest
    @CsvSource({
        "28P01, LOGIN_FAILED",
        "08001, CONNECTION_FAILED",
        "08S01, CONNECTION_LOST",
        "57P01, CONNECTION_LOST",
        "08007, OUTCOME_UNKNOWN",
        "23505, CONSTRAINT_VIOLATED",
        "22003, VALUE_OUT_OF_RANGE",
        "22P02, INVALID_VALUE",
        "57014, CANCELLED",
        "25006, READ_ONLY",
        "42000, SOURCE_ERROR",
        "'', SOURCE_ERROR",
        ", SOURCE_ERROR"
    })
    void theSqlStateDecidesTheCode(String state, ErrorCode code) {
        assertThat(failures.of(new SQLException("no", state)).code()).isEqualTo(code);
    }

    @Test
    void theMessageNamesCatalogRootCauseAndRemedy() {
        assertThat(failures.of(new SQLRecoverableException("Link failure", null, 42, new EOFException("cut"))))
                .hasMessage(
                        "Catalog 'c': The connection was lost: Link failure (java.io.EOFException: cut). Try the plugin's remedy");
        assertThat(failures.ofConnecting(new SQLException("Link failure.", "08S01")))
                .hasMessageStartingWith("Catalog 'c': Cannot connect: Link failure. Check the catalog's jdbc_url");
    }

    @Test
    void aPluginsOwnFailureKeepsItsCodeAndIsNamedOnce() {
        BraidException once = failures.of(new BraidException(ErrorCode.PARTIAL_WRITE, "Half done"));
        assertThat(failures.of(once)).hasMessage("Catalog 'c': Half done");
        assertThat(failures.of(once).code()).isEqualTo(ErrorCode.PARTIAL_WRITE);
    }

    @Test
    void anErrorIsThePluginsFault() {
        BraidException failure = failures.of(new NoClassDefFoundError("net/jpountz/lz4/LZ4Factory"));
        assertThat(failure.code()).isEqualTo(ErrorCode.PLUGIN_ERROR);
        assertThat(failure).hasMessageContainingAll("LZ4Factory", "custom_lib");
    }
}
