package dev.braid.statement;

import dev.braid.sql.Cursor;

/** {@code CREATE CATALOG [IF NOT EXISTS] c [COMMENT '..'] PROPERTIES (..)}. */
record CreateCatalog(boolean ifNotExists, String name, Text comment, PropertyList properties)
        implements Statement.Command {
    static CreateCatalog parse(Cursor in) {
        return new CreateCatalog(
                in.accept("IF", "NOT", "EXISTS"),
                in.name("a catalog's name"),
                in.accept("COMMENT") ? Text.parse(in, "a comment") : Text.of(""),
                PropertyList.parse(in));
    }

    @Override
    public long execute(Task task) {
        task.administer(name).create(name, comment.in(task), properties.in(task), ifNotExists);
        return 0;
    }
}
