package dev.braid.execution;

import dev.braid.function.LocalDialect;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.sql.SQLException;

/** Says what DuckDB reported in Braid's terms, and without the generated SQL. */
final class DuckErrors {
    private DuckErrors() {}

    static BraidException translate(SQLException failure) {
        return LocalDialect.failure(failure).orElseGet(() -> aboutTheQuery(failure));
    }

    private static BraidException aboutTheQuery(SQLException failure) {
        String message = String.valueOf(failure.getMessage());
        String first = message.lines().findFirst().orElse("");
        if (first.contains("More than one row returned by a subquery")) {
            return new BraidException(
                    ErrorCode.TOO_MANY_ROWS, "A subquery that is used as a value gave more than one row", failure);
        } else if (first.startsWith("IO Error") || message.contains("max_temp_directory_size")) {
            String why = first.startsWith("IO Error") ? first.replaceFirst(".*: ", "") : "spill_limit is reached";
            String remedy = ". Free some space, or set spill_dir or spill_limit";
            return new BraidException(
                    ErrorCode.OUT_OF_RESOURCES, "The query cannot spill to disk: " + why + remedy, failure);
        } else if (first.startsWith("Out of Memory Error")) {
            String remedy = "Raise it, or run fewer queries at once";
            return new BraidException(
                    ErrorCode.OUT_OF_RESOURCES,
                    "The query needs more than is left of memory_limit. " + remedy,
                    failure);
        } else if (first.contains("Max expression depth")) {
            return new BraidException(
                    ErrorCode.LIMIT_EXCEEDED, "An expression is nested too deeply. Simplify it", failure);
        }
        String detail = first.replaceFirst("^[\\w ]+ Error: ", "");
        if (first.startsWith("Invalid Input Error")) {
            return new BraidException(ErrorCode.INVALID_VALUE, detail, failure);
        } else if (first.startsWith("Not implemented Error")) {
            return new BraidException(ErrorCode.NOT_SUPPORTED, "Not supported: " + detail, failure);
        }
        return new BraidException(ErrorCode.INTERNAL_ERROR, "Internal error in the local query: " + detail, failure);
    }
}
