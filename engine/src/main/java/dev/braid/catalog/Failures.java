package dev.braid.catalog;

import dev.braid.spi.Connections;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransientConnectionException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns whatever a driver or plugin throws into the error that the user sees. */
record Failures(String catalog, Secrets secrets, Connections connections) {
    private static final int MAX_CAUSES = 10;

    /** By a whole SQLState, else by its class. */
    private static final Map<String, ErrorCode> STATES = Map.ofEntries(
            Map.entry("08", ErrorCode.CONNECTION_LOST),
            Map.entry("08001", ErrorCode.CONNECTION_FAILED),
            Map.entry("08004", ErrorCode.CONNECTION_FAILED),
            Map.entry("08007", ErrorCode.OUTCOME_UNKNOWN),
            Map.entry("21000", ErrorCode.TOO_MANY_ROWS),
            Map.entry("22", ErrorCode.INVALID_VALUE),
            Map.entry("22001", ErrorCode.VALUE_OUT_OF_RANGE),
            Map.entry("22003", ErrorCode.VALUE_OUT_OF_RANGE),
            Map.entry("22008", ErrorCode.VALUE_OUT_OF_RANGE),
            Map.entry("23", ErrorCode.CONSTRAINT_VIOLATED),
            Map.entry("25006", ErrorCode.READ_ONLY),
            Map.entry("28", ErrorCode.LOGIN_FAILED),
            Map.entry("57014", ErrorCode.CANCELLED),
            Map.entry("57P01", ErrorCode.CONNECTION_LOST),
            Map.entry("57P02", ErrorCode.CONNECTION_LOST),
            Map.entry("70100", ErrorCode.CANCELLED),
            Map.entry("HY008", ErrorCode.CANCELLED),
            Map.entry("HYT00", ErrorCode.TIMED_OUT));

    BraidException of(Throwable cause) {
        return report(cause, code(cause));
    }

    /** A failure to make a connection, whatever the driver calls it. */
    BraidException ofConnecting(Throwable cause) {
        ErrorCode code = code(cause);
        boolean refused =
                (cause instanceof SQLException || cause instanceof IOException) && code != ErrorCode.LOGIN_FAILED;
        return report(cause, refused ? ErrorCode.CONNECTION_FAILED : code);
    }

    /** A failure and its causes. */
    static List<Throwable> chain(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .toList();
    }

    private BraidException report(Throwable cause, ErrorCode code) {
        String place = "Catalog '" + catalog + "': ";
        String text = cause instanceof BraidException ? message(cause) : explain(cause, code);
        if (cause instanceof BraidException reported && text.startsWith(place) && text.equals(secrets.redact(text))) {
            return new BraidException(code, text, reported.getCause());
        }
        Throwable below = cause instanceof BraidException ? cause.getCause() : cause;
        return new BraidException(
                code, (text.contains(place) ? "" : place) + secrets.redact(text), copy(below, MAX_CAUSES));
    }

    private String explain(Throwable cause, ErrorCode code) {
        String lead = switch (code) {
            case LOGIN_FAILED -> "Login failed: ";
            case CONNECTION_FAILED -> "Cannot connect: ";
            case CONNECTION_LOST -> "The connection was lost: ";
            case PLUGIN_ERROR -> "The plugin or its driver failed: ";
            default -> "";
        };
        List<Throwable> chain = chain(cause);
        Throwable root = chain.get(chain.size() - 1);
        String text = cause instanceof SQLException ? message(cause) : cause.toString();
        String detail = text.contains(message(root)) ? text : text + " (" + root + ")";
        String remedy = remedy(cause, code);
        return lead + (remedy.isEmpty() ? detail : detail.replaceFirst("\\.$", "") + ". " + remedy);
    }

    private String remedy(Throwable cause, ErrorCode code) {
        String usual = cause instanceof NoClassDefFoundError
                ? "Put the library that has this class in custom_lib"
                : switch (code) {
                    case LOGIN_FAILED -> "Check the catalog's user and password";
                    case CONNECTION_FAILED ->
                        code(cause) == ErrorCode.SOURCE_ERROR
                                ? ""
                                : "Check the catalog's jdbc_url, and that the server is running";
                    default -> "";
                };
        try {
            return cause instanceof SQLException failure
                    ? connections.remedy(failure).orElse(usual)
                    : usual;
        } catch (RuntimeException | LinkageError e) {
            return usual; // A fault in the advice must not hide the failure that it is about.
        }
    }

    private static ErrorCode code(Throwable cause) {
        if (cause instanceof BraidException known) {
            return known.code();
        } else if (cause instanceof SQLException failure) {
            return code(failure);
        } else if (cause instanceof IOException || cause instanceof UncheckedIOException) {
            return ErrorCode.CONNECTION_LOST;
        } else if (cause instanceof InterruptedException) {
            return ErrorCode.CANCELLED;
        }
        return cause instanceof OutOfMemoryError ? ErrorCode.OUT_OF_RESOURCES : ErrorCode.PLUGIN_ERROR;
    }

    private static ErrorCode code(SQLException failure) {
        String state = Objects.requireNonNullElse(failure.getSQLState(), "") + "  ";
        ErrorCode code =
                STATES.containsKey(state.strip()) ? STATES.get(state.strip()) : STATES.get(state.substring(0, 2));
        if (code != null) {
            return code;
        } else if (failure instanceof SQLTimeoutException) {
            return ErrorCode.TIMED_OUT;
        }
        boolean lost = failure instanceof SQLRecoverableException
                || failure instanceof SQLNonTransientConnectionException
                || failure instanceof SQLTransientConnectionException;
        return lost ? ErrorCode.CONNECTION_LOST : ErrorCode.SOURCE_ERROR;
    }

    /** A stand-in for a chain of causes, which has no secret in it and no reference to a plugin's class loader. */
    private @Nullable Throwable copy(@Nullable Throwable cause, int depth) {
        if (cause == null || depth == 0) {
            return null;
        }
        String text = secrets.redact(cause.toString());
        Throwable below = copy(cause.getCause(), depth - 1);
        Throwable copy = cause instanceof SQLException failure
                ? new SQLException(text, failure.getSQLState(), failure.getErrorCode(), below)
                : new Exception(text, below);
        copy.setStackTrace(cause.getStackTrace());
        return copy;
    }

    private static String message(Throwable cause) {
        return cause.getMessage() == null
                ? cause.toString()
                : cause.getMessage().strip();
    }
}
