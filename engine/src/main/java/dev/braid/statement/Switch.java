package dev.braid.statement;

import dev.braid.catalog.Catalog;

/** {@code SWITCH c}. */
record Switch(String name) implements Statement.Command {
    @Override
    public long execute(Task task) {
        Catalog catalog = task.resolver().catalog(name);
        task.changeSession(session -> session.at(catalog.name(), null));
        return 0;
    }
}
