package dev.braid.function;

import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** What functions know of their statement, fixed when it starts. */
public record Environment(ZoneId zone, Instant now, String user, @Nullable String catalog, @Nullable String database) {}
