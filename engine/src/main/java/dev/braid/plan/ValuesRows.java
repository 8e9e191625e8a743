package dev.braid.plan;

import dev.braid.plan.bind.Clauses;
import dev.braid.plan.bind.Clauses.Cell;
import dev.braid.plan.bind.Names;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Relation.Rows;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.sql.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Computes the rows of an INSERT .. VALUES. Plain constants never reach Calcite, so there may be any number. */
final class ValuesRows {
    private static final int CELLS_AT_ONCE = 256;

    private final List<DataType> types;
    private final Function<List<Token>, Batch> evaluate;
    private final List<Batch> batches = new ArrayList<>();
    private final List<List<Cell>> waiting = new ArrayList<>();
    private final List<List<Token>> expressions = new ArrayList<>();
    private int count;

    /** Takes a function that gives the one row of a query. */
    ValuesRows(List<DataType> types, Function<List<Token>, Batch> evaluate) {
        this.types = types;
        this.evaluate = evaluate;
    }

    Rows read(List<Token> tokens, Names names) {
        Clauses.rows(tokens, types.size(), names, (start, row) -> add(row));
        flush();
        return new Rows(types.stream().map(type -> new Symbol("value", type)).toList(), batches);
    }

    private void add(List<Cell> row) {
        waiting.add(row);
        for (Cell cell : row) {
            if (cell.constant() == null) {
                expressions.add(cell.tokens());
            }
        }
        if (expressions.isEmpty() || expressions.size() >= CELLS_AT_ONCE) {
            flush();
        }
    }

    private void flush() {
        Batch computed = expressions.isEmpty() ? new Batch() : evaluate.apply(Clauses.select(expressions));
        int next = 0;
        for (List<Cell> row : waiting) {
            if (batches.isEmpty() || batches.get(batches.size() - 1).isFull()) {
                batches.add(new Batch(types, 1));
            }
            count++;
            for (int i = 0; i < row.size(); i++) {
                var constant = row.get(i).constant();
                try {
                    batches.get(batches.size() - 1)
                            .column(i)
                            .append(constant == null ? computed.column(next++).get(0) : constant.value());
                } catch (BraidException e) {
                    throw e.in("Row " + count + ", value " + (i + 1));
                }
            }
        }
        waiting.clear();
        expressions.clear();
    }
}
