package dev.braid.statement;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Lexer;
import java.util.regex.Pattern;

/**
 * Keeps the text of {@code query()} to one statement. A second could end the read-only transaction that the first runs
 * in, and then write.
 */
final class PassedQuery {
    /** What sources read in different ways: escapes, comments, and quotes other than ' and ". */
    private static final Pattern DISPUTED = Pattern.compile("[\\\\$`\\[#]|--|/\\*|//|[qQ]'");

    private PassedQuery() {}

    /** The text without its final semicolons. Any other must be in quotes that every source reads alike. */
    static String single(String sql) {
        int end = sql.length();
        while (end > 0 && (sql.charAt(end - 1) == ';' || Character.isWhitespace(sql.charAt(end - 1)))) {
            end--;
        }
        String query = sql.substring(0, end);
        if (query.contains(";")
                && (DISPUTED.matcher(query).find()
                        || Lexer.tokens(query).stream().anyMatch(token -> token.is(";")))) {
            throw new BraidException(
                    ErrorCode.INVALID_STATEMENT,
                    "query() takes one statement, and this text has a semicolon that could start another. If it is part "
                            + "of a string, spell it with the source's CHR or CHAR function");
        }
        return query;
    }
}
