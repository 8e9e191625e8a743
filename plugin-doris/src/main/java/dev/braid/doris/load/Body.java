package dev.braid.doris.load;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.TextBuffer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The rows of one load, kept so that a retry can send them again: the latest in memory, the others in a file. */
final class Body {
    /** The JDK copies each write through a native buffer of the same size. */
    private static final int PIECE = 128 << 10;

    private final Path spillDirectory;
    private final TextBuffer memory = new TextBuffer();
    private @Nullable FileChannel file;
    private long spilled;
    private long rows;

    Body(Path spillDirectory) {
        this.spillDirectory = spillDirectory;
    }

    long rows() {
        return rows;
    }

    long size() {
        return spilled + memory.length();
    }

    /** Adds a row, and returns its size. */
    int append(RowEncoder encoder, Batch batch, int row) {
        int before = memory.length();
        encoder.append(memory, batch, row);
        rows++;
        return memory.length() - before;
    }

    void spill() {
        try {
            if (file == null) {
                // Where the system allows it, the file has no name from here on, so not even a kill leaves it behind.
                Path path = Files.createTempFile(Files.createDirectories(spillDirectory), "braid-load-", "");
                file = FileChannel.open(path, READ, WRITE, DELETE_ON_CLOSE);
            }
            writeMemoryTo(Channels.newOutputStream(file));
        } catch (IOException e) {
            throw diskFailure(e);
        }
        spilled += memory.length();
        memory.truncate(0);
    }

    void writeTo(OutputStream out) throws IOException {
        ByteBuffer piece = ByteBuffer.allocate(file == null ? 0 : PIECE);
        for (long at = 0; file != null && at < spilled; at += piece.position()) {
            file.read(piece.clear(), at);
            out.write(piece.array(), 0, piece.position());
        }
        writeMemoryTo(out);
    }

    /** Empties the body, which frees its file. */
    void clear() {
        try (FileChannel old = file) {
            file = null;
            memory.truncate(0);
            spilled = 0;
            rows = 0;
        } catch (IOException e) {
            throw diskFailure(e);
        }
    }

    private void writeMemoryTo(OutputStream out) throws IOException {
        for (int at = 0; at < memory.length(); at += PIECE) {
            out.write(memory.bytes(), at, Math.min(PIECE, memory.length() - at));
        }
    }

    private BraidException diskFailure(IOException cause) {
        return new BraidException(
                ErrorCode.OUT_OF_RESOURCES,
                "Cannot keep a load's rows in " + spillDirectory + ": " + cause + ". Free some space, or set spill_dir",
                cause);
    }
}
