package dev.braid.statement;

import dev.braid.access.Privilege;
import dev.braid.access.Resource;
import dev.braid.catalog.Catalog;
import dev.braid.catalog.Secrets;
import dev.braid.spi.data.BraidException;
import dev.braid.sql.Cursor;

/** {@code CALL EXECUTE_STMT('c', 'sql')}, which hands a source a statement in its own SQL. */
record ExecuteStmt(Text catalog, Text sql) implements Statement.Command {
    static ExecuteStmt parse(Cursor in) {
        in.expect("EXECUTE_STMT", "(");
        Text catalog = Text.parse(in, "a catalog's name");
        in.expect(",");
        Text sql = Text.parse(in, "a statement");
        in.expect(")");
        return new ExecuteStmt(catalog, sql);
    }

    @Override
    public long execute(Task task) {
        String name = catalog.in(task);
        task.resolver().require(Privilege.LOAD, Resource.of(name));
        Catalog source = task.resolver().catalog(name);
        source.requireWritable();
        try {
            return task.run().passThrough(source, sql.in(task));
        } catch (BraidException e) {
            throw Secrets.redact(e, sql.in(task));
        } finally {
            source.refresh();
        }
    }
}
