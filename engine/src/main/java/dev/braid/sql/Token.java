package dev.braid.sql;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;

/**
 * A word, constant or mark of SQL.
 *
 * @param text what it stands for: without quotes, and with escapes resolved
 * @param source the whole text that it came from
 * @param end the offset just past it
 */
public record Token(Type type, String text, String source, int start, int end) {
    /** The sorts of token. */
    public enum Type {
        /** A keyword, or a name without quotes. */
        WORD,
        /** A name in backticks. */
        QUOTED_NAME,
        STRING,
        /** {@code x'..'}; the text is its hex digits. */
        BINARY,
        NUMBER,
        /** {@code ?}; the text is its index among the parameters, from 0. */
        PARAMETER,
        MARK,
        /** A quote or comment that the text ends inside. */
        UNCLOSED
    }

    /** Whether this is a keyword, in any case, or a mark. */
    public boolean is(String expected) {
        return (type == Type.WORD || type == Type.MARK) && text.equalsIgnoreCase(expected);
    }

    public boolean isName() {
        return type == Type.WORD || type == Type.QUOTED_NAME;
    }

    /** Its line and column, which count from 1. */
    public String place() {
        long line = source.chars().limit(start).filter(c -> c == '\n').count() + 1;
        int lineStart = source.lastIndexOf('\n', start - 1) + 1;
        return "line " + line + ", column " + (source.codePointCount(lineStart, start) + 1);
    }

    /** A syntax error here. It never shows a string, which may be a password. */
    public BraidException syntaxError(String problem) {
        String near = switch (type) {
            case WORD, MARK, NUMBER, QUOTED_NAME -> " near '" + text + "'";
            default -> "";
        };
        return new BraidException(ErrorCode.SYNTAX_ERROR, "Syntax error at " + place() + near + ": " + problem);
    }

    @Override
    public String toString() {
        return source.substring(start, end);
    }
}
