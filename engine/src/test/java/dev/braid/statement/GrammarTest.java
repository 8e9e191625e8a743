package dev.braid.statement;

import static dev.braid.TestEngine.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.Script;
import dev.braid.catalog.Settings;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GrammarTest {
    private static final Settings SETTINGS = Settings.load(null, Map.of("max_statement_length", "2000"));

    @ParameterizedTest
    @CsvSource(delimiterString = "->", quoteCharacter = '"', textBlock = """
                    SELEC 1                                  -> line 1, column 1: expected a statement
                    -- nothing                               -> The statement is empty
                    SHOW CATALOGS; SHOW TABLES               -> only one statement runs at a time
                    SHOW CATALOG                             -> line 1, column 6: expected CATALOGS
                    SHOW TABLES FROM a.b.c                   -> line 1, column 21: expected the end
                    SELECT 'a                                -> this ' is never closed
                    UPDATE t SET a = a--1 WHERE b = 2        -> column 19 near '--': put a space after it for a comment
                    --1st line                               -> The statement is empty
                    DROP CATALOG                             -> line 1, column 13: expected a catalog's name
                    DROP CATALOG ``                          -> expected a catalog's name
                    CREATE DATABASE d                        -> CALL EXECUTE_STMT
                    CREATE TABLE t (a INT)                   -> CALL EXECUTE_STMT
                    CREATE CATALOG c PROPERTIES ('a' = 1)    -> expected a property's value in quotes
                    INSERT t VALUES (1)                      -> expected INTO or OVERWRITE TABLE
                    INSERT INTO t (a)                        -> expected VALUES or a query
                    EXPLAIN SHOW TABLES                      -> column 9: expected a query, INSERT
                    EXPLAIN EXPLAIN SELECT 1                 -> column 9: expected a query, INSERT
                    CALL other()                             -> expected EXECUTE_STMT
                    """)
    void aSyntaxErrorSaysWhereAndWhat(String sql, String message) {
        assertFails(() -> Parsed.of(sql, SETTINGS), ErrorCode.SYNTAX_ERROR, message);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "->", textBlock = """
                    START TRANSACTION               -> each commits on its own
                    truncate table t                -> DELETE FROM
                    ALTER TABLE t ADD c INT         -> CALL EXECUTE_STMT
                    INSERT IGNORE INTO t VALUES (1) -> CALL EXECUTE_STMT
                    GRANT SELECT ON *.*.* TO ann    -> etc/grants.sql
                    SET NAMES gbk                   -> always Unicode
                    """)
    void aStatementThatBraidLacksIsRefusedWithTheRemedy(String sql, String remedy) {
        assertFails(() -> Parsed.of(sql, SETTINGS), ErrorCode.NOT_SUPPORTED, remedy);
    }

    @Test
    void aStatementPastTheSizeLimitIsRefused() {
        assertFails(
                () -> Parsed.of("SELECT 1" + " ".repeat(2000), SETTINGS),
                ErrorCode.LIMIT_EXCEEDED,
                "max_statement_length");
    }

    @Test
    void countsParametersOutsideQuotesAndComments() {
        assertThat(Parsed.of("SELECT ?, '?', `?`, ? -- ?", SETTINGS).parameterCount())
                .isEqualTo(2);
    }

    @Test
    void anyJumbleOfWordsIsAStatementOrIsRefused() {
        List<String> words = new ArrayList<>(Script.keywords());
        Collections.nCopies(6, List.of("(", ")", ",", ".", "=", "?", "'a'", "`b`", "c", "1", "@@", ";", "\\", "'"))
                .forEach(words::addAll);
        List<String> heads = List.of(
                "SHOW",
                "SET",
                "CREATE CATALOG",
                "CREATE TABLE",
                "INSERT INTO t",
                "ALTER CATALOG c",
                "EXPLAIN",
                "DESC",
                "DELETE",
                "");
        Random random = new Random(1);
        Set<Object> outcomes = new HashSet<>();
        for (int i = 0; i < 20_000; i++) {
            String sql = random.ints(random.nextInt(6), 0, words.size())
                    .mapToObj(words::get)
                    .collect(Collectors.joining(" ", heads.get(i % heads.size()) + " ", ""));
            try {
                outcomes.add(Parsed.of(sql, SETTINGS).statement() instanceof Statement.Query ? "query" : "command");
            } catch (BraidException e) {
                outcomes.add(e.code());
            }
        }
        assertThat(outcomes)
                .containsExactlyInAnyOrder(
                        "query",
                        "command",
                        ErrorCode.SYNTAX_ERROR,
                        ErrorCode.INVALID_PROPERTY,
                        ErrorCode.NOT_SUPPORTED);
    }
}
