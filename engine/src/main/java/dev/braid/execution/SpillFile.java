package dev.braid.execution;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Kind;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** Batches of one shape on disk. The file goes when it is closed, or its process dies. Any thread may call it. */
final class SpillFile implements AutoCloseable {
    // The JDK keeps a native buffer as large as the largest transfer of each thread.
    private static final int TRANSFER_BYTES = 256 << 10;

    private final Path directory;
    private final Allowance disk;
    private final FileChannel channel;
    private final List<DataType> types = new ArrayList<>();
    private long size;

    SpillFile(Path directory, Allowance disk) {
        this.directory = directory;
        this.disk = disk;
        try {
            Path path = directory.resolve("rows-" + UUID.randomUUID());
            this.channel = FileChannel.open(path, CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw Spools.diskFailure(directory, e);
        }
    }

    /** Stores a batch, and returns the means to read it back. */
    Supplier<Batch> append(Batch batch) {
        ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(batch.sizeInBytes()));
        int rows = batch.rowCount();
        for (int i = 0; i < batch.columnCount(); i++) {
            encode(batch.column(i), 0, rows, bytes);
        }
        int length = bytes.position();
        long start = reserve(batch, length);
        transfer(bytes.array(), length, start, channel::write);
        return () -> read(start, length, rows);
    }

    @Override
    public synchronized void close() {
        disk.giveBack(size);
        size = 0;
        try {
            channel.close();
        } catch (IOException e) {
            LoggerFactory.getLogger(SpillFile.class).warn("Cannot close a spill file in {}", directory, e);
        }
    }

    private synchronized long reserve(Batch batch, int length) {
        if (!channel.isOpen() || !disk.tryTake(length)) {
            throw new BraidException(
                    ErrorCode.OUT_OF_RESOURCES, "The rows that wait to be consumed exceed spill_limit. Raise it");
        }
        for (int i = types.size(); i < batch.columnCount(); i++) {
            types.add(batch.column(i).type());
        }
        size += length;
        return size - length;
    }

    private Batch read(long start, int length, int rows) {
        byte[] stored = new byte[length];
        transfer(stored, length, start, channel::read);
        ByteBuffer bytes = ByteBuffer.wrap(stored);
        Batch batch = new Batch(types, rows);
        for (int i = 0; i < batch.columnCount(); i++) {
            decode(bytes, rows, batch.column(i));
        }
        return batch;
    }

    @FunctionalInterface
    private interface Transfer {
        int move(ByteBuffer bytes, long position) throws IOException;
    }

    private void transfer(byte[] bytes, int length, long start, Transfer transfer) {
        try {
            int done = 0;
            while (done < length) {
                int moved = transfer.move(
                        ByteBuffer.wrap(bytes, done, Math.min(TRANSFER_BYTES, length - done)), start + done);
                if (moved < 0) {
                    throw new EOFException("the file is cut short");
                }
                done += moved;
            }
        } catch (IOException e) {
            throw Spools.diskFailure(directory, e);
        }
    }

    // Takes no more than ColumnVector.sizeInBytes.
    private static void encode(ColumnVector column, int from, int to, ByteBuffer out) {
        boolean array = column.type().kind() == Kind.ARRAY;
        for (int row = from; row < to; row++) {
            out.put((byte) (column.isNull(row) ? 0 : 1));
            if (column.isNull(row)) {
                continue;
            }
            if (array) {
                encode(
                        column.elements(),
                        column.start(row),
                        column.end(row),
                        out.putInt(column.end(row) - column.start(row)));
            } else if (column.holdsBytes()) {
                int length = column.end(row) - column.start(row);
                out.putInt(length).put(column.bytes(), column.start(row), length);
            } else if (column.isWide()) {
                out.putLong(column.getHigh(row)).putLong(column.getLong(row));
            } else {
                out.putLong(column.getLong(row));
            }
        }
    }

    private static void decode(ByteBuffer in, int rows, ColumnVector column) {
        boolean array = column.type().kind() == Kind.ARRAY;
        for (int row = 0; row < rows; row++) {
            if (in.get() == 0) {
                column.appendNull();
            } else if (array) {
                decode(in, in.getInt(), column.elements());
                column.endArray();
            } else if (column.holdsBytes()) {
                int length = in.getInt();
                column.appendBytes(in.array(), in.arrayOffset() + in.position(), length);
                in.position(in.position() + length);
            } else if (column.isWide()) {
                column.appendWide(in.getLong(), in.getLong());
            } else {
                column.appendLong(in.getLong());
            }
        }
    }
}
