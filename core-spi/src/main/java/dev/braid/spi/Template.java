package dev.braid.spi;

import org.jspecify.annotations.Nullable;

/**
 * Writes one function in a source's SQL. The result must be Braid's value for every input: NULL where Braid gives NULL,
 * and an error where Braid gives one. It needs no brackets around it.
 */
@FunctionalInterface
public interface Template {
    /** The call's SQL, or null to keep this call in the engine. */
    @Nullable
    String render(Invocation call);

    /** A template that {@linkplain Invocation#fill fills in} a pattern. */
    static Template of(String pattern) {
        return call -> call.fill(pattern);
    }
}
