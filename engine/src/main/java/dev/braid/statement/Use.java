package dev.braid.statement;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;

/** {@code USE [c.]db}. */
record Use(Name name) implements Statement.Command {
    @Override
    public long execute(Task task) {
        if (name.parts().size() == 1 && task.session().catalog() == null) {
            throw new BraidException(
                    ErrorCode.CATALOG_NOT_FOUND,
                    "No catalog is chosen. Run USE catalog.database, or choose a catalog alone with SWITCH");
        }
        Database database = task.resolver().database(name);
        task.resolver().requireExisting(database);
        task.changeSession(session -> session.at(database.catalog().name(), database.name()));
        return 0;
    }
}
