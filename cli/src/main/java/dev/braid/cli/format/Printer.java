package dev.braid.cli.format;

import dev.braid.spi.data.Batch;

/** Writes one result. If the result fails half-way, {@link #end} is not called, so the text does not look whole. */
interface Printer {
    default void begin() {}

    void rows(Batch batch);

    default void end() {}
}
