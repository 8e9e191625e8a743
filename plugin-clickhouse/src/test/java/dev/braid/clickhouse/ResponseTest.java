package dev.braid.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class ResponseTest {
    private static final String ERROR =
            "Code: 395. DB::Exception: boom. (THROW_IF) (version 23.8.1.1 (official build))";

    // A stand-in for a server that ends its answer in good order after an error.
    @Test
    void noByteOfATrailingErrorIsEverGiven() {
        Response response = of("x".repeat(100_000) + ERROR + "\n");
        assertThatThrownBy(() -> {
                    while (response.hasMore()) {
                        assertThat(response.integer(1, false)).isEqualTo('x');
                    }
                })
                .isInstanceOf(SQLException.class)
                .hasMessage(ERROR);
    }

    @Test
    void theTextOfAnErrorCanBeAValue() throws SQLException {
        Response response = of((char) ERROR.length() + ERROR);
        assertThat(response.string()).isEqualTo(ERROR);
        assertThat(response.hasMore()).isFalse();
    }

    @Test
    void aResultThatEndsInsideAValueIsAnError() {
        assertThatThrownBy(() -> of("\5abc").string()).hasMessageContaining("middle of a row");
    }

    private static Response of(String text) {
        return new Response(new ByteArrayInputStream(text.getBytes(UTF_8)));
    }
}
