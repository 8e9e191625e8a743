package dev.braid.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class NearestTest {
    private static final List<String> KNOWN = List.of("user", "password", "jdbc_url", "driver_url", "t");

    @Test
    void findsTheNameFewestEditsAway() {
        assertThat(Nearest.name("pasword", KNOWN)).contains("password");
        assertThat(Nearest.name("JDBC_URL", KNOWN)).contains("jdbc_url");
        assertThat(Nearest.hint("drivre_url", KNOWN)).isEqualTo(". Did you mean 'driver_url'?");
    }

    @Test
    void offersNothingThatIsFarOff() {
        assertThat(Nearest.hint("colour", KNOWN)).isEmpty();
        assertThat(Nearest.name("x", KNOWN)).isEmpty();
    }
}
