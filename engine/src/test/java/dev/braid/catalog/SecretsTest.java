package dev.braid.catalog;

import static dev.braid.spi.data.ErrorCode.CONNECTION_FAILED;
import static dev.braid.spi.data.ErrorCode.INVALID_PROPERTY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest extends CatalogFixture {
    private static final String MARKER = "m4rker-s3cret";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            jdbc:x://h/d?user=u&password=a;b)c&ssl=1            | jdbc:x://h/d?user=u&password=******&ssl=1
            jdbc:x://h/d?trustStorePassword=a&pass%77ord2=b     | jdbc:x://h/d?trustStorePassword=******&pass%77ord2=******
            jdbc:x://h;PWD={a;b}}c};x=1                         | jdbc:x://h;PWD=******;x=1
            jdbc:x://h:1/d:password=a&b;x=1;                    | jdbc:x://h:1/d:password=******;x=1;
            jdbc:x://(host=h,password=a,port=1)/d               | jdbc:x://(host=h,password=******,port=1)/d
            jdbc:x://u:a@b@h:1/d?x=y@z                          | jdbc:x://u:******@h:1/d?x=y@z
            jdbc:x://u:123@h/d?x=1                              | jdbc:x://u:******@h/d?x=1
            jdbc:x://u:a@h1,v:b@h2/d                            | jdbc:x://u:******@h2/d
            jdbc:x:thin:u/a@//h:1/d                             | jdbc:x:thin:u/******@//h:1/d
            ${ENV:BASE}?password=a                              | ${ENV:BASE}?password=******
            jdbc:x:thin:@//h:1/d                                | jdbc:x:thin:@//h:1/d
            jdbc:x://h:1433;user=me@corp                        | jdbc:x://h:1433;user=me@corp
            jdbc:x://h/d?accessToken=a&allowPublicKeyRetrieval=1 | jdbc:x://h/d?accessToken=******&allowPublicKeyRetrieval=1
            jdbc:x://${ENV:U}:${ENV:P}@h?password=${ENV:P}      | jdbc:x://${ENV:U}:${ENV:P}@h?password=${ENV:P}
            """)
    void aUrlIsShownWithoutItsSecrets(String written, String shown) {
        assertThat(Secrets.mask("jdbc_url", written)).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ("user" = "u", "password" = "a\\"b")          | ("user" = "u", "password" = '******')
            (PASSWORD='a', x='jdbc:x://h?password=a')     | (PASSWORD='******', x='jdbc:x://h?password=******')
            ('password' 'no equals sign')                 | ('password' '******')
            ('password' = 'never closed                   | ('password' = '******'
            ('password' = un-quot3d)                      | ('password' = '******')
            ('password' = '${ENV:P}', 'a' = '')           | ('password' = '${ENV:P}', 'a' = '')
            CALL F('c', "ALTER USER u IDENTIFIED BY 'a'") | CALL F('c', 'ALTER USER u IDENTIFIED BY ''******''')
            SELECT password FROM t WHERE name = 'x'       | SELECT password FROM t WHERE name = 'x'
            """)
    void aStatementIsShownWithoutItsSecrets(String written, String shown) {
        assertThat(Secrets.mask(written)).isEqualTo(shown);
    }

    @Test
    void aReferenceIsStoredAsWrittenAndResolvedOnUse() throws SQLException {
        execute(create("admin"), "CREATE USER ME PASSWORD '" + MARKER + "$1' ADMIN");
        Catalog early = create("c", "user", "me", "password", "${ENV:PASS}");
        assertFails(INVALID_PROPERTY, early::lease).hasMessage("Catalog 'c': The environment variable PASS is not set");
        assertThat(early.problem()).isPresent();

        environment.put("PASS", MARKER + "$1");
        catalogs = engine();
        assertThat(select(get("c"), "CURRENT_USER")).isEqualTo("ME");
        assertThat(get("c").maskedProperties()).containsEntry("password", "${ENV:PASS}");
        assertThat(home.resolve("catalogs/c.json")).content().doesNotContain(MARKER);
    }

    @Test
    void aDriverThatQuotesItsUrlGivesNothingAway() {
        environment.put("PASS", MARKER);
        Catalog catalog = create("c", "jdbc_url", "jdbc:h2:relative;PASSWORD=${ENV:PASS}");
        assertFails(CONNECTION_FAILED, catalog::databases)
                .hasMessageContaining("PASSWORD=******")
                .satisfies(failure -> assertThat(trace(failure)).doesNotContain(MARKER));
    }

    @Test
    void causesAreRedactedToo() {
        Catalog catalog = create("c", "password", MARKER);
        SQLException failure = new SQLException("outer", "28000", new IllegalStateException("x" + MARKER + "x"));
        failure.addSuppressed(new IllegalStateException(MARKER));
        assertThat(trace(catalog.failure(failure)))
                .contains("IllegalStateException: x******x")
                .doesNotContain(MARKER);
        assertThat(catalog.maskedProperties()).containsEntry("password", Secrets.MASK);
    }

    @Test
    void thePoolHasNoSecretToLog() throws SQLException {
        try (Connection real = DriverManager.getConnection("jdbc:h2:mem:" + MARKER)) {
            Connection pooled = Discreet.wrap(real, new Secrets(Map.of("password", MARKER)), connection -> true);
            assertThat(real.toString()).contains(MARKER);
            assertThat(pooled.toString()).doesNotContain(MARKER);
            assertThatThrownBy(() -> pooled.setSchema(MARKER))
                    .isInstanceOf(SQLException.class)
                    .satisfies(failure -> assertThat(trace(failure)).doesNotContain(MARKER));
        }
    }

    @Test
    void aShortPasswordGarblesNoMessage() {
        assertThat(new Secrets(Map.of("password", "a")).redact("database said 'a'"))
                .isEqualTo("database said '******'");
    }

    private static String trace(Throwable failure) {
        StringWriter text = new StringWriter();
        failure.printStackTrace(new PrintWriter(text));
        return text.toString();
    }
}
