package dev.braid.mysql;

import dev.braid.spi.data.Batch;
import dev.braid.spi.data.TextBuffer;
import java.sql.Connection;
import java.sql.SQLException;

/** One way to turn rows into text and to send a chunk of that text as a statement. */
sealed interface Lane permits InsertLane, LoadDataLane {
    /** The size that a chunk of several rows must not pass. */
    int maxChunk();

    /** Adds a row to a chunk, which is empty before its first. */
    void append(TextBuffer chunk, Batch batch, int row);

    /** Stores all of a chunk's rows unchanged and returns the server's count of them, or throws. */
    long send(Connection connection, TextBuffer chunk, int rows) throws SQLException;
}
