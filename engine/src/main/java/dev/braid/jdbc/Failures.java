package dev.braid.jdbc;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import org.jspecify.annotations.Nullable;

/** Braid's failures as the {@link SQLException} that JDBC prescribes for each SQLState. */
final class Failures {
    /** Work that may throw a {@link BraidException}. */
    @FunctionalInterface
    interface Work<T extends @Nullable Object> {
        T run() throws SQLException;
    }

    private Failures() {}

    static <T extends @Nullable Object> T translating(Work<T> work) throws SQLException {
        try {
            return work.run();
        } catch (BraidException e) {
            throw translate(e);
        }
    }

    static void run(Runnable work) throws SQLException {
        try {
            work.run();
        } catch (BraidException e) {
            throw translate(e);
        }
    }

    static SQLException translate(BraidException failure) {
        String message = failure.getMessage();
        String state = failure.code().sqlState();
        int number = failure.code().number();
        if (failure.code() == ErrorCode.TIMED_OUT) {
            return new SQLTimeoutException(message, state, number, failure);
        }
        return switch (state.substring(0, 2)) {
            case "08" -> new SQLNonTransientConnectionException(message, state, number, failure);
            case "0A" -> new SQLFeatureNotSupportedException(message, state, number, failure);
            case "22" -> new SQLDataException(message, state, number, failure);
            case "23" -> new SQLIntegrityConstraintViolationException(message, state, number, failure);
            case "28" -> new SQLInvalidAuthorizationSpecException(message, state, number, failure);
            case "42" -> new SQLSyntaxErrorException(message, state, number, failure);
            default -> new SQLException(message, state, number, failure);
        };
    }

    static SQLException unsupported(String feature) {
        return of(ErrorCode.NOT_SUPPORTED, "Braid does not support " + feature);
    }

    static SQLException closed(String what) {
        return of(ErrorCode.CLOSED, "The " + what + " is closed");
    }

    static SQLException misuse(String message) {
        return of(ErrorCode.INVALID_PARAMETER, message);
    }

    static SQLException noSuch(String what, int index, int count) {
        return misuse("There is no " + what + " " + index + ": there are " + count + ", and they count from 1");
    }

    static SQLException of(ErrorCode code, String message) {
        return translate(new BraidException(code, message));
    }
}
