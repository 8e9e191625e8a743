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
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one load, kept so that a retry can send them again: the latest in memory, the others in a file. */
final class Body {
    /** The JDK copies each write through a native buffer of the same size. */
    private static final int PIECE = 128 << 10;
    /** A piece is full when less than this is left, so that only a longer row makes one grow. */
    private static final int MARGIN = 8 << 10;

    private final Path spillDirectory;
    // One array would be copied each time that it grew, and leave the collector twice the buffer's size.
    private final List<TextBuffer> full = new ArrayList<>();
    private final Deque<TextBuffer> spare = new ArrayDeque<>();
    private TextBuffer filling = new TextBuffer();
    private @Nullable FileChannel file;
    private long spilled;
    private long size;
    private long rows;

    Body(Path spillDirectory) {
        this.spillDirectory = spillDirectory;
    }

    long rows() {
        return rows;
    }

    long size() {
        return size;
    }

    /** Adds a row, and returns its size. */
    int append(RowEncoder encoder, Batch batch, int row) {
        if (filling.length() > PIECE - MARGIN) {
            full.add(filling);
            filling = spare.isEmpty() ? new TextBuffer(PIECE) : spare.pop();
        }
        int before = filling.length();
        encoder.append(filling, batch, row);
        int added = filling.length() - before;
        size += added;
        rows++;
        return added;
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
        spilled = size;
        emptyMemory();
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
            emptyMemory();
            size = 0;
            spilled = 0;
            rows = 0;
        } catch (IOException e) {
            throw diskFailure(e);
        }
    }

    private void writeMemoryTo(OutputStream out) throws IOException {
        for (TextBuffer piece : full) {
            write(piece, out);
        }
        write(filling, out);
    }

    private static void write(TextBuffer piece, OutputStream out) throws IOException {
        for (int at = 0; at < piece.length(); at += PIECE) {
            out.write(piece.bytes(), at, Math.min(PIECE, piece.length() - at));
        }
    }

    // A piece that has grown is let go, or in time each could be as large as the longest row.
    private void emptyMemory() {
        full.stream().filter(piece -> piece.bytes().length <= PIECE).forEach(spare::push);
        full.clear();
        spare.forEach(piece -> piece.truncate(0));
        filling.truncate(0);
    }

    private BraidException diskFailure(IOException cause) {
        return new BraidException(
                ErrorCode.OUT_OF_RESOURCES,
                "Cannot keep a load's rows in " + spillDirectory + ": " + cause + ". Free some space, or set spill_dir",
                cause);
    }
}
