package dev.braid.plan.bind;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Token;
import java.util.List;

/** A statement's tokens, with its brackets paired. */
final class Tokens {
    static final int MAX_NESTING = 100;

    private final List<Token> tokens;
    private final int[] partners;

    Tokens(List<Token> tokens) {
        this.tokens = tokens;
        this.partners = new int[tokens.size()];
        int[] open = new int[MAX_NESTING];
        int depth = 0;
        for (int i = 0; i < partners.length; i++) {
            Token token = tokens.get(i);
            partners[i] = i;
            if (token.type() == Token.Type.UNCLOSED) {
                throw token.syntaxError("this " + token.text() + " is never closed");
            } else if (token.is("(") || token.is("[")) {
                if (depth == MAX_NESTING) {
                    throw new BraidException(
                            ErrorCode.LIMIT_EXCEEDED,
                            "Brackets nest more than " + MAX_NESTING + " deep at " + token.place());
                }
                open[depth++] = i;
            } else if (token.is(")") || token.is("]")) {
                if (depth == 0 || !is(open[depth - 1], token.is(")") ? "(" : "[")) {
                    throw token.syntaxError("this bracket was never opened");
                }
                partners[i] = open[--depth];
                partners[partners[i]] = i;
            }
        }
        if (depth > 0) {
            throw tokens.get(open[depth - 1]).syntaxError("this bracket is never closed");
        }
    }

    int size() {
        return partners.length;
    }

    /** The token at an index, or the last one past the end. */
    Token get(int index) {
        return tokens.get(Math.min(index, size() - 1));
    }

    List<Token> range(int from, int to) {
        return tokens.subList(from, to);
    }

    boolean is(int index, String expected) {
        return index >= 0 && index < size() && tokens.get(index).is(expected);
    }

    boolean isAny(int index, String... expected) {
        for (String one : expected) {
            if (is(index, one)) {
                return true;
            }
        }
        return false;
    }

    boolean is(int index, Token.Type type) {
        return index >= 0 && index < size() && tokens.get(index).type() == type;
    }

    /** The bracket that pairs with one; any other token pairs with itself. */
    int partner(int index) {
        return partners[index];
    }

    /** The index after a token or, if it opens a bracket, after the closing one. */
    int next(int index) {
        return Math.max(index, partners[index]) + 1;
    }

    /** The first keyword or mark in a range that is outside its brackets, or {@code to}. */
    int find(String expected, int from, int to) {
        int at = from;
        while (at < to && !(is(at, expected) && !is(at - 1, "."))) {
            at = next(at);
        }
        return at;
    }

    /** The text of the tokens from first to last, and of as many more as complete their brackets. */
    String text(int first, int last) {
        int from = first;
        int to = last;
        for (int i = first; i <= last; i++) {
            from = Math.min(from, partners[i]);
            to = Math.max(to, partners[i]);
        }
        while (is(from - 1, "(") && partners[from - 1] == to + 1) {
            from--;
            to++;
        }
        return get(from).source().substring(get(from).start(), get(to).end());
    }
}
