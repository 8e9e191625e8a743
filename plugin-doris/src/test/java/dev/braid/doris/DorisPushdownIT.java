package dev.braid.doris;

import dev.braid.spi.Dialect;
import dev.braid.spi.Reads;
import dev.braid.spi.Writes;
import dev.braid.testkit.conformance.PushdownPage;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class DorisPushdownIT {
    @Test
    void pushesWhatTheDocsSay() throws IOException {
        PushdownPage.assertDescribes(
                "Doris",
                new Dialect(
                        new DorisMetadata(),
                        DorisTypes.TABLE,
                        new DorisSyntax(),
                        DorisPushdown.WHITELIST,
                        new Reads() {},
                        new Writes() {}));
    }
}
