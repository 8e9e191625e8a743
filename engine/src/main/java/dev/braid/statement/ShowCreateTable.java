package dev.braid.statement;

import dev.braid.catalog.Table;
import dev.braid.execution.QueryPlan;
import dev.braid.sql.Quotes;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** {@code SHOW CREATE TABLE t}: its columns in Braid's types, and its primary key. */
record ShowCreateTable(Name name) implements Statement.Query {
    @Override
    public QueryPlan plan(Task task) {
        Table table = task.resolver().revealedTable(task.resolver().databaseOf(name), name.last());
        StringJoiner text = new StringJoiner(",\n  ", "CREATE TABLE " + Quotes.name(name.last()) + " (\n  ", "\n)");
        table.columns()
                .forEach(column -> text.add(
                        Quotes.name(column.name()) + " " + column.type() + (column.nullable() ? "" : " NOT NULL")));
        if (!table.primaryKey().isEmpty()) {
            text.add(table.primaryKey().stream()
                    .map(column -> Quotes.name(column.name()))
                    .collect(Collectors.joining(", ", "PRIMARY KEY (", ")")));
        }
        Listing rows = new Listing("Table", "Create Table");
        rows.add(name.last(), text.toString());
        return rows.toPlan();
    }
}
