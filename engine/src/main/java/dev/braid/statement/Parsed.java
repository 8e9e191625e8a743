package dev.braid.statement;

import dev.braid.catalog.Settings;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Cursor;
import dev.braid.sql.Lexer;
import dev.braid.sql.Token;
import java.util.List;

/** A statement, with its text and the number of its {@code ?}. */
public record Parsed(String sql, Statement statement, int parameterCount) {
    /** Reads one statement, which may end with semicolons. */
    public static Parsed of(String sql, Settings settings) {
        if (sql.length() > settings.getMaxStatementLength()) {
            throw new BraidException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The statement has " + sql.length() + " characters, and the setting max_statement_length allows "
                            + settings.getMaxStatementLength() + ". Split it, or raise that setting");
        }
        List<Token> tokens = withoutSemicolons(Lexer.tokens(sql));
        int parameters = 0;
        for (Token token : tokens) {
            if (token.type() == Token.Type.PARAMETER) {
                parameters++;
            } else if (token.type() == Token.Type.UNCLOSED) {
                throw token.syntaxError("this " + token.text() + " is never closed");
            } else if (token.is(";")) {
                throw token.syntaxError("only one statement runs at a time");
            } else if (token.is("--")) {
                throw token.syntaxError("put a space after it for a comment, or between its signs to subtract");
            }
        }
        return new Parsed(sql, Grammar.statement(new Cursor(tokens)), parameters);
    }

    private static List<Token> withoutSemicolons(List<Token> tokens) {
        int end = tokens.size();
        while (end > 0 && tokens.get(end - 1).is(";")) {
            end--;
        }
        if (end == 0) {
            throw new BraidException(ErrorCode.SYNTAX_ERROR, "The statement is empty");
        }
        return tokens.subList(0, end);
    }
}
