package dev.braid.statement;

import dev.braid.execution.QueryPlan;
import dev.braid.remote.Expression.Symbol;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that was read, and has no name resolved yet. It is immutable, and can run many times. */
public sealed interface Statement {
    /** A statement that gives rows. */
    non-sealed interface Query extends Statement {
        QueryPlan plan(Task task);

        /** The result's columns, found without running anything. */
        default List<Symbol> columns(Task task) {
            return plan(task).columns();
        }
    }

    /** A statement that changes something. */
    non-sealed interface Command extends Statement {
        /** Returns the number of rows changed. */
        long execute(Task task);

        /** Whether {@link #executeAll} can run it for many sets of parameters as one write. */
        default boolean takesBatches() {
            return false;
        }

        /** Returns the number of rows changed for each set of parameters. */
        default long[] executeAll(Task task, List<List<@Nullable Object>> parameters) {
            throw new IllegalStateException("This statement takes no batches");
        }
    }
}
