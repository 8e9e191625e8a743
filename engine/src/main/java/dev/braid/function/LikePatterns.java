package dev.braid.function;

import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Literal;
import dev.braid.spi.Invocation;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import java.util.List;

/** Brings LIKE patterns to one form, in which a backslash stands only before {@code %}, {@code _} or a backslash. */
final class LikePatterns {
    private LikePatterns() {}

    static List<Expression> tidyConstant(List<Expression> arguments) {
        return arguments.get(1) instanceof Literal literal && literal.value() instanceof String pattern
                ? List.of(arguments.get(0), new Literal(withBackslashes(pattern, "\\"), DataType.STRING))
                : arguments;
    }

    static Expression withEscape(List<Expression> arguments, Environment environment) {
        List<Expression> given = arguments.subList(1, 3);
        Expression pattern =
                Section.resolved("like_pattern", Definition.types(given)).call(given);
        return Functions.call("like", List.of(arguments.get(0), pattern), environment);
    }

    /** The pattern with backslash as its escape character. An escape character at the end stands for itself. */
    static String withBackslashes(String pattern, String escape) {
        if (Texts.length(escape) > 1) {
            throw new BraidException(
                    ErrorCode.INVALID_VALUE, "The ESCAPE of LIKE must be one character, not '" + escape + "'");
        }
        StringBuilder tidy = new StringBuilder(pattern.length());
        int at = 0;
        while (at < pattern.length()) {
            boolean escaped = !escape.isEmpty() && pattern.startsWith(escape, at);
            if (escaped && at + escape.length() < pattern.length()) {
                at += escape.length();
            }
            char next = pattern.charAt(at++);
            if (next == '\\' || (escaped && (next == '%' || next == '_'))) {
                tidy.append('\\');
            }
            tidy.append(next);
        }
        return tidy.toString();
    }

    static String local(Invocation call) {
        if (call.constant(1) instanceof String pattern) {
            // Without ESCAPE, DuckDB turns the pattern into a search for a prefix or a part.
            return pattern.contains("\\") ? "{0} LIKE {1} ESCAPE '\\'" : "{0} LIKE {1}";
        }
        return "{0} LIKE CASE WHEN (length({1}) - length(rtrim({1}, '\\'))) % 2 = 1 THEN {1} || '\\' ELSE {1} END ESCAPE '\\'";
    }
}
