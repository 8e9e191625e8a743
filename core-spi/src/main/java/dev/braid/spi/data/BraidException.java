package dev.braid.spi.data;

import org.jspecify.annotations.Nullable;

/** Every failure that Braid reports. The message names the cause and, where there is one, the remedy. */
public final class BraidException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ErrorCode code;

    public BraidException(ErrorCode code, String message) {
        this(code, message, null);
    }

    public BraidException(ErrorCode code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    /** The stable cause, with its SQLState. */
    public ErrorCode code() {
        return code;
    }

    /** The same failure, with the place where it happened put before its message. */
    public BraidException in(String place) {
        return new BraidException(code, place + ": " + getMessage(), this);
    }
}
