package dev.braid.sql;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Reads a statement's tokens from left to right. Its errors give a place and what was expected there, and never the
 * token found, which may be part of a badly quoted password.
 */
public final class Cursor {
    private final List<Token> tokens;
    private int at;

    /** A cursor at the first of one or more tokens. */
    public Cursor(List<Token> tokens) {
        this.tokens = tokens;
    }

    public boolean atEnd() {
        return at == tokens.size();
    }

    /** Whether these keywords or marks come next. */
    public boolean sees(String... words) {
        for (int i = 0; i < words.length; i++) {
            if (!seesAhead(i, words[i])) {
                return false;
            }
        }
        return true;
    }

    /** Whether a keyword or mark comes after so many other tokens. */
    public boolean seesAhead(int distance, String word) {
        return at + distance < tokens.size() && tokens.get(at + distance).is(word);
    }

    public boolean sees(Token.Type type) {
        return !atEnd() && tokens.get(at).type() == type;
    }

    /** Passes these keywords or marks, if they all come next. */
    public boolean accept(String... words) {
        boolean seen = sees(words);
        if (seen) {
            at += words.length;
        }
        return seen;
    }

    /** Passes one of these keywords or marks, if one comes next. */
    public boolean acceptAny(String... words) {
        for (String word : words) {
            if (accept(word)) {
                return true;
            }
        }
        return false;
    }

    public void expect(String... words) {
        for (String word : words) {
            if (!accept(word)) {
                throw expected(word);
            }
        }
    }

    public void expectEnd() {
        if (!atEnd()) {
            throw expected("the end of the statement");
        }
    }

    /** The text of the next token, which must have one of these types. */
    public String take(String what, Token.Type... types) {
        for (Token.Type type : types) {
            if (sees(type)
                    && (type == Token.Type.STRING || !tokens.get(at).text().isEmpty())) {
                return tokens.get(at++).text();
            }
        }
        throw expected(what);
    }

    public String name(String what) {
        return take(what, Token.Type.WORD, Token.Type.QUOTED_NAME);
    }

    public String string(String what) {
        return take(what + " in quotes", Token.Type.STRING);
    }

    /** A name of at most so many parts, with dots between them. */
    public List<String> qualifiedName(String what, int maxParts) {
        List<String> parts = new ArrayList<>();
        do {
            parts.add(name(what));
        } while (parts.size() < maxParts && accept("."));
        return parts;
    }

    /** One or more items, with commas between them. */
    public <T> List<T> list(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(","));
        return items;
    }

    /** A {@link #list} in parentheses. */
    public <T> List<T> listInParentheses(Supplier<T> item) {
        expect("(");
        List<T> items = list(item);
        expect(")");
        return items;
    }

    /** All the tokens that are left, of which there must be some. */
    public List<Token> rest(String what) {
        if (atEnd()) {
            throw expected(what);
        }
        List<Token> rest = tokens.subList(at, tokens.size());
        at = tokens.size();
        return rest;
    }

    /** A syntax error at the next token. */
    public BraidException expected(String what) {
        Token token = tokens.get(atEnd() ? at - 1 : at);
        Token place = atEnd() ? new Token(Token.Type.MARK, "", token.source(), token.end(), token.end()) : token;
        return new BraidException(ErrorCode.SYNTAX_ERROR, "Syntax error at " + place.place() + ": expected " + what);
    }
}
