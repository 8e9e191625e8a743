package dev.braid.spark;

import dev.braid.catalog.Catalog;
import dev.braid.catalog.Table;
import dev.braid.catalog.TableColumn;
import dev.braid.spi.SourceColumn;
import dev.braid.spi.TableName;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/**
 * A table as a plan saw it, in a form that can travel to a task.
 *
 * @param name as the catalog lists it
 */
record TableReference(TableName name, List<SourceColumn> columns) implements Serializable {
    static TableReference to(Catalog catalog, Table table) {
        return new TableReference(catalog.localName(table), columnsOf(table));
    }

    /** A table as its source has it now, whatever was cached. */
    static Optional<Table> current(Catalog catalog, TableName name) {
        Optional<Table> cached = catalog.cachedTable(name.database(), name.table());
        if (cached.isEmpty() || !catalog.isCurrent(cached.get())) {
            catalog.refreshTable(name.database(), name.table());
        }
        return catalog.findTable(name.database(), name.table());
    }

    /** The table in a task's own catalog. Fails if it is no longer what the plan saw. */
    Table resolve(Catalog catalog) {
        return current(catalog, name)
                .filter(table -> columnsOf(table).equals(columns))
                .orElseThrow(() -> catalog.failure(new BraidException(
                        ErrorCode.SCHEMA_CHANGED,
                        name + " has been changed or dropped since the query was built. Build it again")));
    }

    private static List<SourceColumn> columnsOf(Table table) {
        return table.columns().stream().map(TableColumn::source).toList();
    }
}
