package dev.braid.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.TestDatabase;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** SQLite lets a column hold what its type does not. */
class LooseTypingIT {
    private static TestDatabase file;
    private static TestEngine engine;

    @BeforeAll
    static void start(@TempDir Path directory) {
        file = TestDatabase.at("jdbc:sqlite:" + directory.resolve("test.db"), "", "", "main");
        file.execute(
                "CREATE TABLE odd (id INTEGER PRIMARY KEY, n INT, price DECIMAL(5,2), day DATE, name TEXT COLLATE NOCASE)",
                "INSERT INTO odd VALUES (1, 7, 0.1, '2024-02-29', 'oak'), (2, 'seven', 0.125, 'soon', 'OAK')",
                "CREATE TABLE checked (n INT) STRICT",
                "CREATE TABLE keyed (id INTEGER PRIMARY KEY) WITHOUT ROWID",
                "INSERT INTO keyed VALUES ('text')");
        engine = TestEngine.on(TestHome.ofPluginUnderTest());
        engine.use("lite", file);
    }

    @AfterAll
    static void stop() {
        engine.close();
    }

    @Test
    void valuesThatFitAreRead() {
        engine.assertQuery("SELECT * FROM odd WHERE id = 1").returns("1, 7, 0.10, 2024-02-29, oak");
    }

    @Test
    void aValueThatDoesNotFitIsAnErrorWhenRead() {
        engine.assertQuery("SELECT n FROM odd").fails(ErrorCode.INVALID_VALUE, "'seven'");
        engine.assertQuery("SELECT price FROM odd").fails(ErrorCode.VALUE_OUT_OF_RANGE, "0.125");
        engine.assertQuery("SELECT day FROM odd").fails(ErrorCode.INVALID_VALUE, "'soon'");
    }

    @Test
    void aValueThatDoesNotFitIsNeverCountedAsAMatch() {
        engine.assertQuery("SELECT count(*) FROM odd WHERE n > 100").fails(ErrorCode.SOURCE_ERROR, "text value");
        engine.assertQuery("SELECT count(*) FROM keyed WHERE id > 100").fails(ErrorCode.SOURCE_ERROR, "text value");
    }

    @Test
    void aTypeThatSqliteEnforcesNeedsNoGuard() {
        assertThat(engine.sourceQueries("SELECT 1 FROM odd JOIN checked c ON id = c.n WHERE id > 1")
                        .toString())
                .contains("WHERE")
                .doesNotContain("typeof");
    }

    @Test
    void aCollationChangesNoAnswer() {
        engine.assertQuery("SELECT id FROM odd WHERE name <> 'oak'")
                .returns("2")
                .fetches(1);
        engine.assertQuery("SELECT count(DISTINCT name) FROM odd").returns("2");
    }

    @Test
    void aQueryInSqlitesOwnSqlCannotWrite() {
        engine.assertQuery("SELECT * FROM query('catalog' = 'lite', 'query' = 'SELECT id, typeof(n) FROM odd;')")
                .returns("1, integer", "2, text");
        engine.assertQuery("SELECT * FROM query('catalog' = 'lite', 'query' = 'DELETE FROM odd RETURNING id')")
                .fails(ErrorCode.SOURCE_ERROR, "syntax error");
        assertThat(file.query("SELECT count(*) FROM odd")).containsExactly("2");
    }
}
