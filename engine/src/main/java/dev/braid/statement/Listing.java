package dev.braid.statement;

import dev.braid.execution.QueryPlan;
import dev.braid.remote.Expression.Symbol;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that the engine gathers itself, as for a SHOW or a system table. */
final class Listing {
    private final List<Symbol> columns = new ArrayList<>();
    private final List<Batch> batches = new ArrayList<>();
    private long rowCount;

    /** A listing that starts with some text columns. */
    Listing(String... names) {
        and(DataType.STRING, names);
    }

    /** Adds columns, before any row is added. */
    Listing and(DataType type, String... names) {
        Arrays.stream(names).forEach(name -> columns.add(new Symbol(name, type)));
        return this;
    }

    void add(@Nullable Object... row) {
        Batch last = nextRow();
        for (int i = 0; i < row.length; i++) {
            last.column(i).append(row[i]);
        }
    }

    /** Adds the rows of a batch whose columns have this listing's types. */
    void addAll(Batch rows) {
        for (int row = 0; row < rows.rowCount(); row++) {
            Batch last = nextRow();
            for (int i = 0; i < columns.size(); i++) {
                last.column(i).appendFrom(rows.column(i), row);
            }
        }
    }

    long rowCount() {
        return rowCount;
    }

    List<Symbol> columns() {
        return columns;
    }

    QueryPlan toPlan() {
        return new QueryPlan.Constant(columns, batches);
    }

    /** The rows, in at least one batch. */
    List<Batch> batches() {
        return batches.isEmpty() ? List.of(emptyBatch()) : batches;
    }

    static String yesOrNo(boolean flag) {
        return flag ? "YES" : "NO";
    }

    private Batch nextRow() {
        if (batches.isEmpty() || batches.get(batches.size() - 1).isFull()) {
            batches.add(emptyBatch());
        }
        rowCount++;
        return batches.get(batches.size() - 1);
    }

    private Batch emptyBatch() {
        return new Batch(columns.stream().map(Symbol::type).toList(), 16);
    }
}
