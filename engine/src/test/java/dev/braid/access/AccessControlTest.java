package dev.braid.access;

import static dev.braid.TestEngine.assertFails;
import static dev.braid.TestEngine.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.Braid;
import dev.braid.Prepared;
import dev.braid.Session;
import dev.braid.TestEngine;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AccessControlTest {
    private static final String RULES = "\uFEFF" + """
            -- Who may do what
            GRANT ALL ON *.*.* TO braid;\r
            GRANT SELECT ON h2.shop.item TO reader, 'copier';
            grant load_priv on h2.shop.sale to copier;
            GRANT SELECT, LOAD ON h2.*.* TO analyst;
            GRANT ADMIN ON h2.*.* TO operator;
            GRANT SELECT ON h2.hr.holiday TO *
            """;

    @RegisterExtension
    final TestEngine engine = new TestEngine();

    @TempDir
    Path home;

    @BeforeEach
    void startWithRules() throws IOException, SQLException {
        engine.atSource(
                "CREATE TABLE shop.item(id int)",
                "CREATE TABLE shop.sale(id int)",
                "CREATE TABLE hr.pay(id int)",
                "CREATE TABLE hr.holiday(id int)");
        Files.writeString(Files.createDirectory(home.resolve("etc")).resolve("grants.sql"), RULES);
        engine.restart(Braid.builder().home(home));
        engine.update("CREATE CATALOG other " + engine.properties(""));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "->", quoteCharacter = '"', textBlock = """
                    SELECT * FROM h2.hr.holiday                                   -> reader copier analyst operator stranger
                    SELECT * FROM h2.shop.item                                    -> reader copier analyst
                    EXPLAIN SELECT * FROM h2.shop.sale                            -> analyst
                    SELECT (SELECT max(id) FROM h2.hr.pay) FROM h2.shop.item      -> analyst
                    SELECT * FROM query('catalog' = 'h2', 'query' = 'SELECT 1 a') -> analyst
                    SHOW COLUMN STATS h2.shop.item                                -> reader copier analyst
                    ANALYZE TABLE h2.shop.sale                                    -> analyst
                    DESC h2.shop.sale                                             -> copier analyst operator
                    USE h2.shop                                                   -> reader copier analyst operator
                    INSERT INTO h2.shop.sale SELECT * FROM h2.shop.item           -> copier analyst
                    INSERT INTO h2.shop.sale SELECT * FROM h2.hr.pay              -> analyst
                    INSERT INTO h2.shop.sale PROPERTIES ('load_label' = 'x') VALUES (1) -> nobody
                    DELETE FROM h2.shop.item                                      -> analyst
                    UPDATE h2.shop.sale SET id = 1                                -> analyst
                    CREATE TABLE h2.shop.made AS SELECT 1 AS a                    -> analyst
                    DROP TABLE h2.shop.item                                       -> analyst
                    DROP TABLE IF EXISTS h2.shop.missing                          -> analyst
                    CALL EXECUTE_STMT('h2', 'DELETE FROM shop.sale')              -> analyst
                    SHOW CREATE CATALOG h2                                        -> operator
                    ALTER CATALOG h2 MODIFY COMMENT 'x'                           -> operator
                    ALTER CATALOG h2 SET PROPERTIES ('read_only' = 'true')        -> operator
                    ALTER CATALOG h2 RENAME mine                                  -> nobody
                    CREATE CATALOG mine PROPERTIES ('jdbc_url' = 'jdbc:h2:mem:')  -> nobody
                    DROP CATALOG other                                            -> nobody
                    REFRESH other                                                 -> nobody
                    SWITCH other                                                  -> nobody
                    """)
    void allThatIsNotGrantedIsDenied(String sql, String allowed) {
        for (String user : List.of("reader", "copier", "stranger", "operator", "analyst")) {
            try (Session session = engine.braid().openSession(user)) {
                if (allowed.contains(user)) {
                    rows(session.execute(sql));
                } else {
                    assertFails(() -> rows(session.execute(sql)), ErrorCode.ACCESS_DENIED, user);
                }
            }
        }
    }

    @Test
    void listingsHoldOnlyWhatTheUserMayKnowOf() {
        try (Session reader = engine.braid().openSession("reader")) {
            assertThat(rows(reader.execute("SHOW CATALOGS"))).containsExactly("h2|jdbc|NO|h2||");
            assertThat(rows(reader.execute("SHOW DATABASES FROM h2"))).containsExactly("hr", "shop");
            assertThat(rows(reader.execute("SHOW TABLES FROM h2.shop"))).containsExactly("item");
            assertThat(rows(reader.execute("SELECT table_name FROM h2.information_schema.columns ORDER BY 1")))
                    .containsExactly("holiday", "item");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"missing.d.t", "h2.missing.t", "h2.shop.missing"})
    void aRefusalDoesNotTellWhetherANameExists(String name) {
        try (Session reader = engine.braid().openSession("reader")) {
            assertFails(() -> reader.execute("SELECT * FROM " + name), ErrorCode.ACCESS_DENIED);
        }
    }

    @Test
    void aTableWriterNeedsLoad() {
        try (Session reader = engine.braid().openSession("reader")) {
            assertFails(
                    () -> reader.writer("h2.shop.item", List.of(), Map.of()),
                    ErrorCode.ACCESS_DENIED,
                    "LOAD on h2.shop.item");
        }
    }

    @Test
    void aProgramsOwnControlIsAskedAtEveryRun() {
        AtomicBoolean open = new AtomicBoolean(true);
        engine.restart(Braid.builder().accessControl((user, privilege, resource) -> open.get()));
        Prepared query = engine.session().prepare("SELECT * FROM h2.shop.item");
        assertThat(rows(query.execute())).isEmpty();

        open.set(false);

        assertFails(query::execute, ErrorCode.ACCESS_DENIED);
    }

    @Test
    void theRulesBindTheDefaultUserToo() throws IOException {
        Files.writeString(home.resolve("etc/grants.sql"), "");

        assertFails(() -> engine.restart(Braid.builder().home(home)), ErrorCode.ACCESS_DENIED, Braid.DEFAULT_USER);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"GRANT READ ON *.*.* TO a", "GRANT ALL ON *.shop.* TO a", "GRANT ALL ON h2 TO a", "REVOKE ALL"})
    void aFaultyRulesFileStopsTheEngineFromStarting(String rule) throws IOException {
        Files.writeString(home.resolve("etc/grants.sql"), "\n" + rule);

        assertFails(Braid.builder().home(home)::build, ErrorCode.SYNTAX_ERROR, "grants.sql", "line 2");
    }

    @Test
    void aMissingRulesFileStopsTheEngineFromStarting() {
        assertThatThrownBy(Braid.builder()
                        .setting("access_rules_file", home.resolve("absent.sql").toString())::build)
                .isInstanceOf(BraidException.class)
                .hasMessageContaining("absent.sql");
    }
}
