package dev.braid.statement;

import dev.braid.catalog.Catalog;
import dev.braid.catalog.Table;
import dev.braid.execution.Destination;
import dev.braid.execution.QueryPlan;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.TableStatements;
import dev.braid.spi.TableName;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.List;
import java.util.Map;

/**
 * Makes a table with its rows, or none. Where the source can rename tables, it gets its name only when it is full.
 *
 * @param name its catalog, database and table, as users spell them
 * @param options the plugin's own catalog properties that the write overrides
 */
record NewTable(
        Task task, Catalog catalog, TableName remote, String name, List<Symbol> columns, Map<String, String> options) {
    long create(QueryPlan rows) {
        return catalog.dialect().writes().renamesTables()
                ? task.run().withStagingName(catalog, remote.database(), staged -> createAside(staged, rows))
                : createInPlace(rows);
    }

    private long createAside(TableName staged, QueryPlan rows) {
        String rename = TableStatements.rename(catalog, staged, remote);
        long count;
        try {
            task.run().execute(catalog, TableStatements.create(catalog, staged, columns));
            count = fill(staged, rows);
        } catch (BraidException e) {
            throw withoutVerdict(e);
        } finally {
            catalog.forget(staged);
        }
        task.run().execute(catalog, rename);
        return count;
    }

    private long createInPlace(QueryPlan rows) {
        task.run().execute(catalog, TableStatements.create(catalog, remote, columns));
        try {
            return fill(remote, rows);
        } catch (BraidException e) {
            drop(e);
            throw withoutVerdict(e);
        } catch (RuntimeException | Error e) {
            drop(e);
            throw e;
        }
    }

    private long fill(TableName empty, QueryPlan rows) {
        Table table = task.run().await(() -> catalog.newTable(empty, name));
        return task.run()
                .insert(new Destination(table, table.columns(), WriteRequest.Mode.APPEND, List.of(), options), rows);
    }

    private void drop(Throwable reason) {
        try {
            task.undo(catalog, TableStatements.drop(catalog, remote));
        } catch (BraidException e) {
            throw new BraidException(
                    ErrorCode.PARTIAL_WRITE,
                    reason.getMessage() + ". The new table " + name + " is left behind, so drop it yourself: "
                            + e.getMessage(),
                    reason);
        }
    }

    /** What became of the rows does not matter once their table is given up. */
    private static BraidException withoutVerdict(BraidException failure) {
        boolean verdict = failure.code() == ErrorCode.OUTCOME_UNKNOWN || failure.code() == ErrorCode.PARTIAL_WRITE;
        return verdict && failure.getCause() instanceof BraidException cause ? withoutVerdict(cause) : failure;
    }
}
