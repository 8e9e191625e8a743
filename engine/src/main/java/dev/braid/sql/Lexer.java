package dev.braid.sql;

import java.util.ArrayList;
import java.util.List;

/** Cuts text into tokens by MySQL's rules for quotes, escapes and comments. It accepts any text. */
public final class Lexer {
    private static final List<String> LONG_MARKS =
            List.of("<=>", "->>", "<=", ">=", "<>", "!=", "||", "&&", "->", "@@", "--");

    private final String source;
    private final List<Token> tokens = new ArrayList<>();
    private int at;
    private int parameters;

    private Lexer(String source) {
        this.source = source;
    }

    /** The tokens of a text, without its comments. Only the last can be {@link Token.Type#UNCLOSED}. */
    public static List<Token> tokens(String source) {
        Lexer lexer = new Lexer(source);
        while (lexer.at < source.length()) {
            lexer.step();
        }
        return lexer.tokens;
    }

    private void step() {
        int start = at;
        char first = source.charAt(at);
        if (isSpace(first)) {
            at++;
        } else if (first == '#' || (source.startsWith("--", at) && !mayBeSubtraction())) {
            while (at < source.length() && peek(0) != '\n' && peek(0) != '\r') {
                at++;
            }
        } else if (source.startsWith("/*", at)) {
            int end = source.indexOf("*/", at + 2);
            at = end < 0 ? source.length() : end + 2;
            if (end < 0) {
                add(Token.Type.UNCLOSED, "/*", start);
            }
        } else if (first == '\'' || first == '"' || first == '`') {
            quoted(first == '`' ? Token.Type.QUOTED_NAME : Token.Type.STRING, start);
        } else if (peek(1) == '\'' && "xXnN".indexOf(first) >= 0) {
            at++;
            quoted(first == 'x' || first == 'X' ? Token.Type.BINARY : Token.Type.STRING, start);
        } else if (!followsQualifier() && (isDigit(first) || (first == '.' && isDigit(peek(1)) && !followsName()))) {
            number(start);
        } else if (isWordPart(first)) {
            word(start);
        } else if (first == '?') {
            at++;
            add(Token.Type.PARAMETER, Integer.toString(parameters++), start);
        } else {
            mark(start);
        }
    }

    private void mark(int start) {
        at++;
        for (String mark : LONG_MARKS) {
            if (source.startsWith(mark, start)) {
                at = start + mark.length();
                break;
            }
        }
        add(Token.Type.MARK, source.substring(start, at), start);
    }

    private void quoted(Token.Type type, int start) {
        char quote = source.charAt(at++);
        StringBuilder text = new StringBuilder();
        while (at < source.length()) {
            char next = source.charAt(at++);
            if (next == quote && peek(0) != quote) {
                add(type, text.toString(), start);
                return;
            } else if (next == quote) {
                text.append(source.charAt(at++));
            } else if (next == '\\' && type == Token.Type.STRING && at < source.length()) {
                text.append(unescape(source.charAt(at++)));
            } else {
                text.append(next);
            }
        }
        add(Token.Type.UNCLOSED, String.valueOf(quote), start);
    }

    private static String unescape(char escaped) {
        return switch (escaped) {
            case '0' -> "\0";
            case 'b' -> "\b";
            case 'n' -> "\n";
            case 'r' -> "\r";
            case 't' -> "\t";
            case 'Z' -> "\032";
            case '%', '_' -> "\\" + escaped; // These keep their backslash for LIKE.
            default -> String.valueOf(escaped);
        };
    }

    private void number(int start) {
        skipDigits();
        boolean fraction = peek(0) == '.';
        if (fraction) {
            at++;
            skipDigits();
        }
        int sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
        if ((peek(0) == 'e' || peek(0) == 'E') && isDigit(peek(1 + sign))) {
            at += 1 + sign;
            skipDigits();
        } else if (!fraction && isWordPart(peek(0))) {
            word(start);
            return;
        }
        add(Token.Type.NUMBER, source.substring(start, at), start);
    }

    private void word(int start) {
        while (isWordPart(peek(0))) {
            at++;
        }
        add(Token.Type.WORD, source.substring(start, at), start);
    }

    private void skipDigits() {
        while (isDigit(peek(0))) {
            at++;
        }
    }

    /** Of {@code a--1}, MySQL makes a sum and Doris a comment. So those two signs are a mark, which no statement takes. */
    private boolean mayBeSubtraction() {
        return (isDigit(peek(2)) || peek(2) == '(')
                && (followsName() || (touchesLast() && (last().type() == Token.Type.NUMBER || last().is(")"))));
    }

    private boolean touchesLast() {
        return !tokens.isEmpty() && last().end() == at;
    }

    private boolean followsName() {
        return touchesLast() && last().isName();
    }

    private boolean followsQualifier() {
        return touchesLast() && last().is(".");
    }

    private Token last() {
        return tokens.get(tokens.size() - 1);
    }

    private char peek(int ahead) {
        return at + ahead < source.length() ? source.charAt(at + ahead) : ' ';
    }

    private void add(Token.Type type, String text, int start) {
        tokens.add(new Token(type, text, source, start, at));
    }

    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF';
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isWordPart(char c) {
        return c < 128 ? Character.isLetterOrDigit(c) || c == '_' || c == '$' : !isSpace(c);
    }
}
