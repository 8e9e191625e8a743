package dev.braid;

import dev.braid.catalog.Secrets;
import dev.braid.sql.Lexer;
import dev.braid.sql.Quotes;
import dev.braid.sql.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A text, cut into statements at each {@code ;} and {@code \G} that is outside quotes and comments. Nothing here needs
 * an engine, and any text is accepted.
 *
 * @param statements those that are not empty, the last maybe without a terminator
 * @param isComplete whether the text ends between statements
 * @param openQuote the quote, or the start of a comment, that the text ends inside
 */
public record Script(List<Statement> statements, boolean isComplete, Optional<String> openQuote) {
    private static final List<String> KEYWORDS = List.of("""
            ALL ALTER ANALYZE AND ANY ARRAY AS ASC BETWEEN BIGINT BOOLEAN BY CALL CASE CAST CATALOG CATALOGS CHAR COLUMN \
            COLUMNS COMMENT CREATE CROSS CUBE CURRENT DATABASE DATABASES DATE DATETIME DECIMAL DEFAULT DELETE DESC \
            DESCRIBE DISTINCT DIV DOUBLE DROP ELSE END ESCAPE EXCEPT EXECUTE_STMT EXISTS EXPLAIN FALSE FIRST FLOAT \
            FOLLOWING FROM FULL FUNCTIONS GROUP GROUPING HAVING IF IN INNER INSERT INT INTERSECT INTERVAL INTO IS JOIN \
            KEYS LARGEINT LAST LEFT LIKE LIMIT MODIFY NOT NULL NULLS OFFSET ON OR ORDER OUTER OVER OVERWRITE PARTITION \
            PLUGINS PRECEDING PROPERTIES RANGE REFRESH REGEXP RENAME RIGHT ROLLUP ROW ROWS SELECT SESSION SET SETS SHOW \
            SMALLINT STATS STRING SWITCH TABLE TABLES THEN TIMESTAMP TINYINT TRUE TRY_CAST UNBOUNDED UNION UPDATE USE \
            USING VALUES VARCHAR VARIABLES WHEN WHERE WINDOW WITH XOR""".split(" "));

    /**
     * One statement.
     *
     * @param sql its text, without its terminator or the comments around it
     * @param line the line where it starts, from 1
     * @param column the column where it starts, from 1
     * @param vertical whether it ends with {@code \G}
     */
    public record Statement(String sql, int line, int column, boolean vertical) {}

    public static Script parse(String text) {
        List<Token> tokens = Lexer.tokens(text);
        Cutter cutter = new Cutter(text);
        int first = 0;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            boolean vertical = token.is("\\")
                    && text.startsWith("G", token.end())
                    && tokens.get(i + 1).is("G");
            if (vertical || token.is(";")) {
                cutter.cut(tokens.subList(first, i), vertical);
                first = i + (vertical ? 2 : 1);
            }
        }
        List<Token> rest = tokens.subList(first, tokens.size());
        cutter.cut(rest, false);
        Optional<String> openQuote = rest.stream()
                .filter(token -> token.type() == Token.Type.UNCLOSED)
                .map(Token::text)
                .findFirst();
        return new Script(List.copyOf(cutter.statements), rest.isEmpty(), openQuote);
    }

    /** The text with each password and other secret replaced by stars, for a history or a log. */
    public static String mask(String text) {
        return Secrets.mask(text);
    }

    /** The words of Braid's SQL, in upper case. Most of them can be names too. */
    public static List<String> keywords() {
        return KEYWORDS;
    }

    /** A name, in the quotes that keep it one. */
    public static String quoteName(String name) {
        return Quotes.name(name);
    }

    /** A string literal. */
    public static String quoteText(String text) {
        return Quotes.text(text);
    }

    /** Counts lines and columns as it goes, so that a long script is read only once. */
    private static final class Cutter {
        private final String text;
        private final List<Statement> statements = new ArrayList<>();
        private int offset;
        private int line = 1;
        private int column = 1;

        Cutter(String text) {
            this.text = text;
        }

        void cut(List<Token> tokens, boolean vertical) {
            if (tokens.isEmpty()) {
                return;
            }
            for (int start = tokens.get(0).start(); offset < start; offset++) {
                char passed = text.charAt(offset);
                if (passed == '\n') {
                    line++;
                    column = 1;
                } else if (passed != '\uFEFF' && !Character.isLowSurrogate(passed)) {
                    column++;
                }
            }
            String sql = text.substring(offset, tokens.get(tokens.size() - 1).end());
            statements.add(new Statement(sql, line, column, vertical));
        }
    }
}
