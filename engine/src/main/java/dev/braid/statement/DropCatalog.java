package dev.braid.statement;

import dev.braid.sql.Cursor;

/** {@code DROP CATALOG [IF EXISTS] c}. */
record DropCatalog(boolean ifExists, String name) implements Statement.Command {
    static DropCatalog parse(Cursor in) {
        return new DropCatalog(in.accept("IF", "EXISTS"), in.name("a catalog's name"));
    }

    @Override
    public long execute(Task task) {
        task.administer(name).drop(name, ifExists);
        task.changeSession(session -> name.equals(session.catalog()) ? session.at(null, null) : session);
        return 0;
    }
}
