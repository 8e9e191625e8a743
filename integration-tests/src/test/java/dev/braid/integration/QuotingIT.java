package dev.braid.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.druid.DbType;
import com.alibaba.druid.sql.parser.Lexer;
import com.alibaba.druid.sql.parser.SQLParserUtils;
import com.alibaba.druid.sql.parser.Token;
import dev.braid.spi.Syntax;
import dev.braid.testkit.engine.TestHome;
import java.lang.reflect.Constructor;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * For the dialects whose servers {@link DataStaysDataIT} does not run, any name and any text is one token that reads back
 * as it was. Druid's lexer stands in for the server on text. It misreads quoted names, so those meet the rule that all
 * these databases state: between two marks, with the closing one doubled.
 */
class QuotingIT {
    @ParameterizedTest
    @CsvSource(textBlock = """
            oracle,    oracle.OracleSyntax,       oracle,           ", "
            sqlserver, sqlserver.SqlServerSyntax, sqlserver,        [, ]
            db2,       db2.Db2Syntax,             db2,              ", "
            # Druid has no HANA, which quotes as Oracle does.
            hana,      hana.HanaSyntax,           oracle,           ", "
            trino,     trino.TrinoSyntax,         trino,            ", "
            doris,     doris.DorisSyntax,         doris,            `, `
            oceanbase, oracle.OracleSyntax,       oceanbase_oracle, ", "
            oceanbase, mysql.MySqlSyntax,         oceanbase,        `, `
            """)
    void anyNameAndAnyTextIsOneToken(String plugin, String className, DbType grammar, String open, String close)
            throws Exception {
        Path jar = TestHome.checkout().resolve("plugins/braid-plugin-" + plugin + ".jar");
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {jar.toUri().toURL()}, Syntax.class.getClassLoader())) {
            Syntax syntax = (Syntax) instance(loader.loadClass("dev.braid." + className));
            Pattern quoted = Pattern.compile("\\%s((?:[^\\%2$s]|\\%2$s\\%2$s)*+)\\%2$s".formatted(open, close));
            for (String name : Hostile.texts(500)) {
                Matcher token = quoted.matcher(syntax.quote(name));
                assertThat(token.matches()).as(name).isTrue();
                assertThat(token.group(1).replace(close + close, close)).isEqualTo(name);
            }
            List<String> spelled = Hostile.texts(500).stream()
                    .filter(text -> syntax.text(text) != null)
                    .toList();
            assertThat(spelled)
                    .hasSizeGreaterThan(100)
                    .allSatisfy(
                            text -> assertThat(read(syntax.text(text), grammar)).containsExactly(text));
        }
    }

    private static List<String> read(String literal, DbType grammar) {
        Matcher hex = Pattern.compile("UNHEX\\('(\\p{XDigit}*)'\\)|_utf8mb4 X'(\\p{XDigit}*)'")
                .matcher(literal);
        if (hex.matches()) {
            return List.of(new String(HexFormat.of().parseHex(hex.group(hex.group(1) == null ? 2 : 1)), UTF_8));
        }
        Lexer lexer = SQLParserUtils.createLexer(literal + " FROM", grammar);
        List<String> tokens = new ArrayList<>();
        for (lexer.nextToken(); lexer.token() != Token.FROM && tokens.size() < 2; lexer.nextToken()) {
            tokens.add(lexer.stringVal());
        }
        return tokens;
    }

    /** A syntax as it is for a recent server with Unicode. */
    private static Object instance(Class<?> type) throws ReflectiveOperationException {
        if (type == int.class) {
            return 1 << 20;
        } else if (type == boolean.class) {
            return false;
        } else if (type.isInstance(UTF_8)) {
            return UTF_8;
        }
        Constructor<?> constructor = type.getDeclaredConstructors()[0];
        List<Object> facts = new ArrayList<>();
        for (Class<?> fact : constructor.getParameterTypes()) {
            facts.add(instance(fact));
        }
        constructor.setAccessible(true);
        return constructor.newInstance(facts.toArray());
    }
}
