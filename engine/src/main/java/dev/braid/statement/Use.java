package dev.braid.statement;

/** {@code USE [c.]db}. */
record Use(Name name) implements Statement.Command {
    @Override
    public long execute(Task task) {
        Database database = task.resolver().database(name);
        task.resolver().requireExisting(database);
        task.changeSession(session -> session.at(database.catalog().name(), database.name()));
        return 0;
    }
}
