package dev.braid.doris.load;

import dev.braid.spi.data.Batch;
import dev.braid.spi.data.ColumnVector;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The bodies that are being filled, one for each parallel load. All rows of one key go to the same body. */
final class Lanes {
    private final int[] keyColumns;
    private List<Body> filling;
    private List<Body> taken;
    private int turn;

    Lanes(int count, int[] keyColumns, Path spillDirectory) {
        this.keyColumns = keyColumns;
        this.filling =
                Stream.generate(() -> new Body(spillDirectory)).limit(count).toList();
        this.taken =
                Stream.generate(() -> new Body(spillDirectory)).limit(count).toList();
    }

    Body of(Batch batch, int row) {
        if (filling.size() == 1) {
            return filling.get(0);
        }
        long hash = keyColumns.length == 0 ? turn++ : 0;
        for (int column : keyColumns) {
            hash = hash * 31 + hash(batch.column(column), row);
        }
        // The multiplication spreads keys that share a step.
        return filling.get((int) ((hash * 0x9E3779B97F4A7C15L) >>> 33) % filling.size());
    }

    /** Moves the rows out of memory, and returns the size of the largest body. */
    long spill() {
        filling.forEach(Body::spill);
        return filling.stream().mapToLong(Body::size).max().orElse(0);
    }

    /** Gives out the bodies that have rows, and fills those that were taken last, whose loads must have ended. */
    List<Body> take() {
        List<Body> full = filling;
        filling = taken;
        taken = full;
        filling.forEach(Body::clear);
        return full.stream().filter(body -> body.rows() > 0).toList();
    }

    void clear() {
        filling.forEach(Body::clear);
        taken.forEach(Body::clear);
    }

    private static long hash(ColumnVector values, int row) {
        if (values.isNull(row)) {
            return 0;
        } else if (!values.holdsBytes()) {
            return values.getLong(row);
        }
        long hash = 0;
        for (int i = values.start(row); i < values.end(row); i++) {
            hash = hash * 31 + values.bytes()[i];
        }
        return hash;
    }
}
