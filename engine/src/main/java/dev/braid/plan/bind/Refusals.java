package dev.braid.plan.bind;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Nearest;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.parser.SqlParseException;

/** Restates Calcite's errors about a {@link Shape} as errors about what the user typed, with no made-up name in them. */
final class Refusals {
    private static final Pattern MISSING_COLUMN =
            Pattern.compile("(?s)(?:Column|Unknown identifier) '(.*?)'(?: not found.*)?");

    private Refusals() {}

    static BraidException of(SqlParseException failure, Shape shape) {
        if (failure.getCause() instanceof StackOverflowError overflow) {
            throw overflow;
        }
        String message = String.valueOf(failure.getMessage());
        boolean unexpected =
                message.startsWith("Encountered") || message.startsWith("Incorrect syntax") || message.contains("$");
        String problem = message.startsWith("Encountered \"<EOF>\"")
                ? "the statement ends too soon"
                : unexpected ? "this was not expected here" : message;
        return shape.token(failure.getPos() == null ? 1 : failure.getPos().getLineNum())
                .syntaxError(problem);
    }

    static BraidException of(CalciteContextException failure, Shape shape, List<List<String>> columnsByTable) {
        String message = String.valueOf(
                Objects.requireNonNullElse(failure.getCause(), failure).getMessage());
        String ending = ", at " + shape.token(failure.getPosLine()).place() + hint(message, columnsByTable);
        String problem;
        if (message.contains("$SCALAR_QUERY") || message.startsWith("Values passed to")) {
            problem = "A subquery gives another number of columns than its place takes";
        } else if (message.contains("$")) {
            problem = "'" + shape.typed(failure.getPosLine(), failure.getEndPosLine()) + "': "
                    + Shape.unquoted(message.replaceAll("\\s*('[^']*\\$[^']*'|\\S*\\$\\S*)", ""));
        } else {
            problem = Shape.unquoted(message);
        }
        return new BraidException(code(message), problem + ending, failure);
    }

    private static ErrorCode code(String message) {
        if (message.contains("is ambiguous")) {
            return ErrorCode.AMBIGUOUS_NAME;
        } else if (message.contains("not found") || message.startsWith("Unknown identifier")) {
            return message.startsWith("Table") ? ErrorCode.TABLE_NOT_FOUND : ErrorCode.COLUMN_NOT_FOUND;
        }
        return ErrorCode.INVALID_STATEMENT;
    }

    private static String hint(String message, List<List<String>> columnsByTable) {
        Matcher missing = MISSING_COLUMN.matcher(message);
        if (!missing.matches()) {
            return "";
        }
        String typed = Shape.unquoted(missing.group(1));
        List<String> known = columnsByTable.stream().flatMap(List::stream).toList();
        // A name that is right, and out of its table's reach, is not mistyped.
        return known.stream().anyMatch(typed::equalsIgnoreCase) ? "" : Nearest.hint(typed, known);
    }
}
