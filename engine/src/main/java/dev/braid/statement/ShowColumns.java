package dev.braid.statement;

import dev.braid.catalog.Table;
import dev.braid.catalog.TableColumn;
import dev.braid.execution.QueryPlan;
import dev.braid.sql.Cursor;
import java.util.function.Predicate;

/** {@code DESCRIBE t}, and {@code SHOW COLUMNS FROM t [LIKE ..]}. */
record ShowColumns(Name name, NamePattern pattern) implements Statement.Query {
    static ShowColumns parseDescribe(Cursor in) {
        return new ShowColumns(Name.ofTable(in), NamePattern.ALL);
    }

    static String key(Table table, TableColumn column) {
        return table.primaryKey().contains(column) ? "PRI" : "";
    }

    @Override
    public QueryPlan plan(Task task) {
        Listing rows = new Listing("Field", "Type", "Null", "SourceType", "Key");
        Predicate<String> wanted = pattern.ignoringCaseIn(task);
        Database database = task.resolver().databaseOf(name);
        if (database.isSystem()) {
            InformationSchema.layout(name.last()).columns().stream()
                    .filter(column -> wanted.test(column.name()))
                    .forEach(
                            column -> rows.add(column.name(), column.type().toString(), Listing.yesOrNo(true), "", ""));
        } else {
            Table table = task.resolver().revealedTable(database, name.last());
            table.columns().stream()
                    .filter(column -> wanted.test(column.name()))
                    .forEach(column -> rows.add(
                            column.name(),
                            column.type().toString(),
                            Listing.yesOrNo(column.nullable()),
                            column.source().declaredType(),
                            key(table, column)));
        }
        return rows.toPlan();
    }
}
