package dev.braid.function;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What functions know of their statement, fixed when it starts. */
public record Environment(
        ZoneId zone,
        Instant now,
        String user,
        @Nullable String catalog,
        @Nullable String database) {
    /** The engine's version, as its jar states it. */
    public static String version() {
        return Objects.requireNonNullElse(Environment.class.getPackage().getImplementationVersion(), "0.0.0");
    }
}
