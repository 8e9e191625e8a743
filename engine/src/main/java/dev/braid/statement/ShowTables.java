package dev.braid.statement;

import dev.braid.execution.QueryPlan;
import dev.braid.sql.Cursor;

/** {@code SHOW TABLES [FROM [c.]db] [LIKE ..]}. */
record ShowTables(Name name, NamePattern pattern) implements Statement.Query {
    static ShowTables parse(Cursor in) {
        return new ShowTables(in.acceptAny("FROM", "IN") ? Name.ofDatabase(in) : Name.NONE, NamePattern.parse(in));
    }

    @Override
    public QueryPlan plan(Task task) {
        Database database = task.resolver().database(name);
        Listing rows = new Listing("Tables_in_" + database.name());
        task.resolver().tables(database).stream().filter(pattern.in(task)).forEach(rows::add);
        return rows.toPlan();
    }
}
