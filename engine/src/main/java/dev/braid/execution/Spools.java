package dev.braid.execution;

import dev.braid.catalog.Source;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Makes an engine's spools, which share one allowance of heap, one of disk, and a directory. */
final class Spools implements AutoCloseable {
    private static final String PREFIX = "braid-spill-";
    /** Enough to keep two threads busy, and little enough to stay in the processor's cache between them. */
    private static final long WINDOW_BYTES = 2L << 20;
    /** For a source that should get ahead while its consumer is busy with another. */
    private static final long WIDE_WINDOW_BYTES = 16L << 20;

    private final Path root;
    private final Allowance heap;
    private final Allowance disk;
    private @Nullable Scratch scratch;
    private boolean closed;

    Spools(Resources resources, long heapBytes) {
        this.root = resources.spillDirectory();
        this.heap = new Allowance(heapBytes);
        this.disk = new Allowance(resources.spillBytes());
    }

    /** A spool that never keeps its producer waiting. */
    Spool unbounded(Scope scope) {
        return spool(scope, Long.MAX_VALUE, () -> true);
    }

    /** A spool that slows a source down to its consumer's pace, unless someone needs the connection. */
    Spool paced(Scope scope, Source source, boolean alone) {
        return spool(scope, alone ? WINDOW_BYTES : WIDE_WINDOW_BYTES, source::isContended);
    }

    /** A spool before a write, which may have to take all the rows before the write begins. */
    Spool forWrite(Scope scope, boolean takesAll) {
        return takesAll ? unbounded(scope) : spool(scope, WINDOW_BYTES, () -> false);
    }

    /** The engine's private directory. Making it removes those of engines that died. */
    synchronized Path directory() {
        if (closed) {
            throw new BraidException(ErrorCode.CLOSED, "The engine was closed");
        }
        try {
            if (scratch == null || !scratch.exists()) {
                scratch = Scratch.create(root, PREFIX);
                scratch.abandonedSiblings(PREFIX).forEach(Scratch::delete);
            }
            return scratch.path();
        } catch (IOException e) {
            throw diskFailure(root, e);
        }
    }

    static BraidException diskFailure(Path place, IOException cause) {
        String message = "Cannot spill to " + place + ": " + cause + ". Free some space, or set spill_dir";
        return new BraidException(ErrorCode.OUT_OF_RESOURCES, message, cause);
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (scratch != null) {
            scratch.delete();
        }
    }

    private Spool spool(Scope scope, long window, BooleanSupplier urgent) {
        Spool spool = new Spool(scope, heap, window, urgent, () -> new SpillFile(directory(), disk));
        scope.onStop(spool::discard);
        return spool;
    }
}
