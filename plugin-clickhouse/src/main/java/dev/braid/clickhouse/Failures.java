package dev.braid.clickhouse;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gives the failures of the drivers' clients the SQLStates by which the engine tells them apart. */
final class Failures {
    private static final Pattern SERVER_ERROR =
            Pattern.compile("Code: (\\d+)\\. DB::\\w*Exception.*\\(version [^\\n]*\\)", Pattern.DOTALL);
    private static final String CONNECTION_LOST = "08006";
    private static final Map<Integer, String> STATES = Map.of(
            47, "42S22", // UNKNOWN_IDENTIFIER
            60, "42S02", // UNKNOWN_TABLE
            70, "22003", // CANNOT_CONVERT_TYPE
            164, "25006", // READONLY
            407, "22003", // DECIMAL_OVERFLOW
            469, "23000", // VIOLATED_CONSTRAINT
            497, "42501", // ACCESS_DENIED
            516, "28000"); // AUTHENTICATION_FAILED

    private Failures() {}

    static SQLException of(Exception failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            SQLException reported = reportedIn(String.valueOf(cause.getMessage()), failure);
            if (reported != null) {
                return reported;
            }
        }
        Throwable root = failure;
        while (root.getCause() != null && !(root instanceof IOException)) {
            root = root.getCause();
        }
        return new SQLException(root.getMessage(), root instanceof IOException ? CONNECTION_LOST : null, failure);
    }

    /** The server's own error, if some text has one. */
    static @Nullable SQLException reportedIn(String text, @Nullable Exception cause) {
        Matcher error = SERVER_ERROR.matcher(text);
        if (!error.find()) {
            return null;
        }
        int code = Integer.parseInt(error.group(1));
        // The whitelist's own checks fail with a code that any user's throwIf has too.
        String other = error.group().matches("(?s).*Exception: [A-Z]+ overflow.*") ? "22003" : "HY000";
        return new SQLException(error.group(), STATES.getOrDefault(code, other), code, cause);
    }
}
