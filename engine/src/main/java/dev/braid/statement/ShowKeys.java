package dev.braid.statement;

import dev.braid.catalog.TableColumn;
import dev.braid.execution.QueryPlan;
import dev.braid.spi.data.DataType;
import java.util.List;

/** {@code SHOW KEYS FROM t}: the columns of the primary key, in order. */
record ShowKeys(Name name) implements Statement.Query {
    @Override
    public QueryPlan plan(Task task) {
        Listing rows = new Listing("Column_name").and(DataType.INT, "Seq_in_index");
        Database database = task.resolver().databaseOf(name);
        if (!database.isSystem()) {
            List<TableColumn> key =
                    task.resolver().revealedTable(database, name.last()).primaryKey();
            for (int i = 0; i < key.size(); i++) {
                rows.add(key.get(i).name(), i + 1);
            }
        }
        return rows.toPlan();
    }
}
