package dev.braid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.sql.Lexer;
import dev.braid.sql.Token;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
    @Test
    void cutsAtSemicolonsOutsideQuotesAndComments() {
        Script script = Script.parse("SELECT 'a;b', \"c;\\\";\", `d;` -- e;\nFROM t /* f; */; # g;\n;; SELECT 2;");

        assertThat(script.statements())
                .extracting(Script.Statement::sql)
                .containsExactly("SELECT 'a;b', \"c;\\\";\", `d;` -- e;\nFROM t", "SELECT 2");
        assertThat(script.isComplete()).isTrue();
    }

    @Test
    void placesStatementsInAFileWithAByteOrderMarkAndWindowsLineEnds() {
        Script script = Script.parse("\uFEFFSWITCH a;\r\n-- note\r\n\r\n  SELECT '😀'; USE\r\nb");

        assertThat(script.statements())
                .containsExactly(
                        new Script.Statement("SWITCH a", 1, 1, false),
                        new Script.Statement("SELECT '😀'", 4, 3, false),
                        new Script.Statement("USE\r\nb", 4, 15, false));
        assertThat(script.isComplete()).isFalse();
    }

    @Test
    void backslashGEndsAStatementAndAsksForVerticalOutput() {
        assertThat(Script.parse("SELECT '\\G'\\G; SELECT 2;").statements())
                .containsExactly(
                        new Script.Statement("SELECT '\\G'", 1, 1, true),
                        new Script.Statement("SELECT 2", 1, 16, false));
    }

    @ParameterizedTest
    @ValueSource(strings = {"'", "\"", "`", "/*"})
    void saysWhichQuoteTheTextEndsInside(String quote) {
        Script script = Script.parse("SELECT 1; SELECT " + quote + " a;");

        assertThat(script.isComplete()).isFalse();
        assertThat(script.openQuote()).contains(quote);
        assertThat(script.statements()).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " \n", "-- only a comment", "/* a */ ; ;"})
    void aTextWithoutStatementsIsComplete(String text) {
        assertThat(Script.parse(text)).isEqualTo(new Script(List.of(), true, Optional.empty()));
    }

    @Test
    void masksPasswordsForAHistory() {
        String sql = "CREATE CATALOG c PROPERTIES ('password' = 'marker', 'jdbc_url' = 'jdbc:x://h/d?password=marker')";

        assertThat(Script.mask(sql)).doesNotContain("marker").contains("jdbc:x://h/d");
    }

    @Test
    void anyTextStaysOneTokenOnceQuoted() {
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            String text = random.ints(8, 0, 14)
                    .mapToObj(index -> "'\"`\\;%_n#-/*\n\0".substring(index, index + 1))
                    .collect(Collectors.joining());

            assertThat(Lexer.tokens(Script.quoteText(text) + " " + Script.quoteName(text)))
                    .extracting(Token::text)
                    .containsExactly(text, text);
        }
    }
}
