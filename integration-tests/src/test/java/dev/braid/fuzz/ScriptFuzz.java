package dev.braid.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.Script;
import dev.braid.sql.Lexer;
import dev.braid.sql.Token;

/** Any text is cut into statements that are not cut again, can be masked, and comes back from its quotes as it was. */
public final class ScriptFuzz {
    private ScriptFuzz() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String text = new String(input, UTF_8);
        for (Script.Statement statement : Script.parse(text).statements()) {
            assertThat(text).contains(statement.sql());
            assertThat(Script.parse(statement.sql()).statements()).hasSize(1);
        }
        assertThat(Script.mask(text))
                .satisfiesAnyOf(
                        masked -> assertThat(masked).isEqualTo(text),
                        masked -> assertThat(masked).contains("******"));
        assertThat(Lexer.tokens(Script.quoteName(text) + " " + Script.quoteText(text)))
                .extracting(Token::text)
                .containsExactly(text, text);
    }
}
