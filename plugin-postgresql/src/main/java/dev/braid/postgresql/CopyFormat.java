package dev.braid.postgresql;

import dev.braid.spi.data.Batch;
import java.nio.ByteBuffer;

/** A format of COPY's input. A buffer holds its bytes from 0 to its limit, until the next call. */
sealed interface CopyFormat permits BinaryCopy, TextCopy {
    /** The name in the statement. */
    String name();

    ByteBuffer header();

    ByteBuffer rows(Batch batch);
}
