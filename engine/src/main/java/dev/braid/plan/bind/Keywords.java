package dev.braid.plan.bind;

import dev.braid.sql.Token;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells keywords from names. Only words that MySQL reserves are always keywords; others are so by their neighbours. */
final class Keywords {
    private static final Set<String> RESERVED = words("""
            ALL AND AS ASC BETWEEN BY CASE CROSS DESC DISTINCT DIV ELSE EXCEPT EXISTS FALSE FETCH FOR FROM GROUP HAVING IN
            INNER INTERSECT INTO IS JOIN LATERAL LIKE LIMIT NATURAL NOT NULL ON OR ORDER OUTER OVER PARTITION RANGE
            RECURSIVE REGEXP RLIKE ROWS SELECT SET THEN TRUE UNION USING VALUES WHEN WHERE WINDOW WITH XOR DEFAULT""");
    private static final Set<String> IN_FRAME = words("UNBOUNDED PRECEDING FOLLOWING CURRENT ROW FIRST NEXT ONLY");
    private static final Set<String> COMPARISONS = words("= <> != < <= > >=");
    private static final Set<String> UNITS =
            words("YEAR QUARTER MONTH WEEK DAY HOUR MINUTE SECOND MILLISECOND MICROSECOND");
    private static final Set<String> WITHOUT_BRACKETS =
            words("CURRENT_DATE CURRENT_TIMESTAMP CURRENT_USER LOCALTIME LOCALTIMESTAMP");

    private final Tokens tokens;

    Keywords(Tokens tokens) {
        this.tokens = tokens;
    }

    static boolean isCallWithoutBrackets(String word) {
        return WITHOUT_BRACKETS.contains(word);
    }

    /** A unit of time as functions spell it, such as {@code days}; null if the token is none. */
    static @Nullable String unit(Token token) {
        String word = token.text().toUpperCase(Locale.ROOT);
        String singular = word.endsWith("S") ? word.substring(0, word.length() - 1) : word;
        return token.type() == Token.Type.WORD && UNITS.contains(singular)
                ? singular.toLowerCase(Locale.ROOT) + "s"
                : null;
    }

    /**
     * Whether the word at an index, given in upper case, is a keyword there.
     *
     * @param inFrame whether ROWS, RANGE or FETCH came before it within the same brackets
     */
    boolean isKeyword(String word, int at, boolean inCase, boolean inFrame) {
        if (RESERVED.contains(word) || (inFrame && IN_FRAME.contains(word))) {
            return true;
        }
        boolean call = tokens.is(at + 1, "(");
        return switch (word) {
            case "LEFT", "RIGHT" -> !call;
            case "MOD" -> followsOperand(at);
            case "BINARY" -> !followsOperand(at) && (tokens.is(at + 1, Token.Type.STRING) || isName(at + 1));
            case "END" -> inCase && followsOperand(at);
            case "FULL" -> tokens.is(at + 1, "JOIN") || tokens.is(at + 1, "OUTER");
            case "SEMI", "ANTI" -> tokens.is(at + 1, "JOIN");
            case "OFFSET" -> tokens.is(at + 1, Token.Type.NUMBER) || tokens.is(at + 1, Token.Type.PARAMETER);
            case "NULLS" -> tokens.is(at + 1, "FIRST") || tokens.is(at + 1, "LAST");
            case "FIRST", "LAST" -> tokens.is(at - 1, "NULLS");
            case "ESCAPE" -> tokens.is(at + 1, Token.Type.STRING) || tokens.is(at + 1, Token.Type.PARAMETER);
            case "ANY", "SOME" ->
                call && at > 0 && COMPARISONS.contains(tokens.get(at - 1).text());
            case "ROLLUP", "CUBE" -> call;
            case "GROUPING" -> call || tokens.is(at + 1, "SETS");
            case "SETS" -> tokens.is(at - 1, "GROUPING");
            case "FILTER" -> call && tokens.is(at + 2, "WHERE");
            case "UNKNOWN" -> followsIs(at);
            case "MINUS" -> tokens.is(at + 1, "SELECT") || (call && tokens.is(at + 2, "SELECT"));
            default -> false;
        };
    }

    /** Whether a string names what comes before it, with or without AS. It stands in the range that ends at {@code to}. */
    boolean isAlias(int at, int to) {
        if (!tokens.is(at, Token.Type.STRING)) {
            return false;
        } else if (tokens.is(at - 1, "AS")) {
            return true;
        }
        // Two strings in a row could be meant as one, and a word that touches a string is its prefix, as in b'101'.
        return (at + 1 == to || tokens.isAny(at + 1, ",", "FROM", "UNION"))
                && followsOperand(at)
                && (!tokens.is(at - 1, Token.Type.STRING) || tokens.isAny(at - 2, "->", "->>", "DATE", "TIMESTAMP"))
                && !tokens.isAny(at - 1, "BINARY", "ESCAPE", "MOD", "TIME")
                && !(tokens.is(at - 1, Token.Type.WORD)
                        && tokens.get(at - 1).end() == tokens.get(at).start());
    }

    /** Whether a token can name a column. */
    boolean isName(int at) {
        return tokens.is(at, Token.Type.QUOTED_NAME)
                || (tokens.is(at, Token.Type.WORD)
                        && !RESERVED.contains(tokens.get(at).text().toUpperCase(Locale.ROOT)));
    }

    boolean followsIs(int at) {
        return tokens.is(at - 1, "IS") || (tokens.is(at - 1, "NOT") && tokens.is(at - 2, "IS"));
    }

    /** Whether the token before an index can end an expression. */
    boolean followsOperand(int at) {
        if (at == 0) {
            return false;
        }
        Token before = tokens.get(at - 1);
        return switch (before.type()) {
            case MARK -> before.is(")") || before.is("]");
            case WORD ->
                before.is("NULL")
                        || before.is("TRUE")
                        || before.is("FALSE")
                        || tokens.is(at - 2, ".")
                        || !RESERVED.contains(before.text().toUpperCase(Locale.ROOT));
            default -> true;
        };
    }

    private static Set<String> words(String list) {
        return Set.of(list.split("\\s+"));
    }
}
