package dev.braid.cli;

import dev.braid.cli.format.Display;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells the user of a failure. */
record Complaints(PrintStream err, boolean stackTrace) {
    private static final int FAILED = 1;
    /** What a shell reports for a program that SIGPIPE ended. */
    private static final int BROKEN_PIPE = 141;

    /** Prints a failure, and returns the exit status for it. */
    int report(Throwable failure) {
        if (failure instanceof UncheckedIOException io && "Broken pipe".equals(reason(io))) {
            return BROKEN_PIPE; // The reader has seen enough, as head has.
        }
        BraidException explained = explain(failure);
        ErrorCode code = explained.code();
        err.println(Display.harmless("ERROR " + code.number() + " (" + code.sqlState() + "): " + explained.getMessage()
                + DriversCommand.advice(explained)));
        if (stackTrace) {
            failure.printStackTrace(err);
        }
        return FAILED;
    }

    private static @Nullable String reason(UncheckedIOException failure) {
        return Objects.requireNonNull(failure.getCause()).getMessage();
    }

    private static BraidException explain(Throwable failure) {
        if (failure instanceof BraidException known) {
            return known;
        } else if (failure instanceof UncheckedIOException io) {
            return new BraidException(ErrorCode.STORAGE_ERROR, "Cannot write the results: " + reason(io));
        } else if (failure instanceof OutOfMemoryError) {
            return new BraidException(
                    ErrorCode.OUT_OF_RESOURCES, "Java is out of memory. Give it more, as in JAVA_OPTS=-Xmx4g");
        }
        return new BraidException(
                ErrorCode.INTERNAL_ERROR, "Unexpected " + failure.getClass().getName() + ". --stack-trace shows where");
    }
}
