package dev.braid;

import dev.braid.remote.Expression.Symbol;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.TextBuffer;
import dev.braid.statement.Answer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@link Result} of a query. It frees the query as soon as the rows end, fail or are closed. */
final class QueryResult implements Result {
    private final Activity activity;
    private final Answer answer;
    private @Nullable List<Column> columns;
    private @Nullable Batch batch;
    private int row = -1;
    private boolean exhausted;
    private volatile boolean closed;

    QueryResult(Activity activity, Answer answer) {
        this.activity = activity;
        this.answer = answer;
    }

    static List<Column> columns(List<Symbol> symbols) {
        return symbols.stream()
                .map(symbol -> new Column(symbol.name(), symbol.type()))
                .toList();
    }

    static BraidException noRow() {
        return new BraidException(
                ErrorCode.INVALID_PARAMETER, "There is no current row: call next() first, and heed its answer");
    }

    @Override
    public List<Column> columns() {
        if (columns == null) {
            if (batch == null && !exhausted && !closed) {
                fetch();
            }
            columns = columns(answer.columns());
        }
        return columns;
    }

    @Override
    public long updateCount() {
        return 0;
    }

    @Override
    public boolean next() {
        if (batchWithUnreadRows() == null) {
            return false;
        }
        row++;
        return true;
    }

    @Override
    public @Nullable Object get(int column) {
        return vector(column).get(row);
    }

    @Override
    public @Nullable String getString(int column) {
        ColumnVector vector = vector(column);
        if (vector.isNull(row)) {
            return null;
        }
        return vector.holdsBytes()
                ? vector.getString(row)
                : new TextBuffer().append(vector, row).toString();
    }

    @Override
    public @Nullable Batch nextBatch() {
        Batch current = batchWithUnreadRows();
        if (current == null) {
            return null;
        }
        Batch unread = row < 0 ? current : rowsFrom(current, row + 1);
        columns();
        batch = null;
        row = -1;
        return unread;
    }

    @Override
    public void cancel() {
        activity.cancel();
    }

    @Override
    public void close() {
        closed = true;
        activity.close();
    }

    private @Nullable Batch batchWithUnreadRows() {
        if (closed) {
            throw new BraidException(ErrorCode.CLOSED, "The result is closed");
        }
        while (!exhausted && (batch == null || row + 1 == batch.rowCount())) {
            fetch();
        }
        return batch;
    }

    private void fetch() {
        batch = null;
        row = -1;
        batch = activity.<@Nullable Batch>step(task -> {
            task.run().check();
            return answer.next();
        });
        if (batch == null) {
            exhausted = true;
            activity.stop(null);
        } else {
            activity.returned(batch.rowCount());
        }
    }

    private ColumnVector vector(int column) {
        if (batch == null || row < 0) {
            throw noRow();
        } else if (column < 0 || column >= batch.columnCount()) {
            throw new BraidException(
                    ErrorCode.COLUMN_NOT_FOUND,
                    "There is no column " + column + ": they count from 0 to " + (batch.columnCount() - 1));
        }
        return batch.column(column);
    }

    private static Batch rowsFrom(Batch batch, int first) {
        ColumnVector[] vectors = new ColumnVector[batch.columnCount()];
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] = new ColumnVector(batch.column(i).type(), batch.rowCount() - first);
            for (int row = first; row < batch.rowCount(); row++) {
                vectors[i].appendFrom(batch.column(i), row);
            }
        }
        return new Batch(vectors);
    }
}
