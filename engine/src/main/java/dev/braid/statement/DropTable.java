package dev.braid.statement;

import dev.braid.access.Privilege;
import dev.braid.catalog.Catalog;
import dev.braid.catalog.Table;
import dev.braid.remote.TableStatements;
import dev.braid.sql.Cursor;

/** {@code DROP TABLE [IF EXISTS] t}. */
record DropTable(boolean ifExists, Name name) implements Statement.Command {
    static DropTable parse(Cursor in) {
        return new DropTable(in.accept("IF", "EXISTS"), Name.ofTable(in));
    }

    @Override
    public long execute(Task task) {
        Database database = task.resolver().writableDatabaseOf(name);
        Catalog catalog = database.catalog();
        String spelled = name.last();
        task.resolver().refresh(database, spelled);
        if (ifExists && task.resolver().find(database, spelled).isEmpty()) {
            task.resolver().require(Privilege.LOAD, database.resource(spelled));
            return 0;
        }
        Table table = task.resolver().table(database, spelled, Privilege.LOAD);
        try {
            task.run().execute(catalog, TableStatements.drop(catalog, table.remote()));
        } finally {
            catalog.forget(table);
        }
        return 0;
    }
}
