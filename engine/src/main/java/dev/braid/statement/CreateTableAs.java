package dev.braid.statement;

import dev.braid.access.Privilege;
import dev.braid.catalog.Catalog;
import dev.braid.execution.QueryPlan;
import dev.braid.plan.Planner.Planned;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.TableStatements;
import dev.braid.spi.TableName;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Cursor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** {@code CREATE TABLE [IF NOT EXISTS] t [(columns)] [PROPERTIES (..)] AS query}. */
record CreateTableAs(boolean ifNotExists, WriteTarget target, Select query) implements Statement.Command, Explainable {
    static CreateTableAs parse(Cursor in) {
        boolean ifNotExists = in.accept("IF", "NOT", "EXISTS");
        try {
            WriteTarget target = WriteTarget.parse(in, false);
            in.accept("AS");
            return new CreateTableAs(ifNotExists, target, Select.parse(in));
        } catch (BraidException e) {
            throw new BraidException(
                    e.code(),
                    e.getMessage()
                            + ". CREATE TABLE takes its types from AS SELECT; to define columns in the source's own "
                            + "SQL, use CALL EXECUTE_STMT('catalog', 'CREATE TABLE ..')");
        }
    }

    @Override
    public long execute(Task task) {
        Database database = database(task);
        return exists(task, database)
                ? 0
                : create(task, database, query.planned(task).plan());
    }

    @Override
    public List<String> explain(Task task, boolean analyze) {
        Database database = database(task);
        if (exists(task, database)) {
            return List.of("Nothing to do: " + database + "." + name() + " exists");
        }
        Planned planned = query.planned(task);
        Catalog catalog = database.catalog();
        String ddl =
                TableStatements.create(catalog, catalog.remoteName(database.name(), name()), columns(planned.plan()));
        return Explain.ofWrite(
                "STATEMENT: " + ddl, planned, task, analyze ? () -> create(task, database, planned.plan()) : null);
    }

    private String name() {
        return target.table().last();
    }

    private Database database(Task task) {
        Database database = task.resolver().writableDatabaseOf(target.table());
        task.resolver().require(Privilege.LOAD, database.resource(name()));
        task.resolver().requireExisting(database);
        return database;
    }

    private boolean exists(Task task, Database database) {
        task.resolver().refresh(database, name());
        boolean exists = task.resolver().find(database, name()).isPresent();
        if (exists && !ifNotExists) {
            throw new BraidException(
                    ErrorCode.ALREADY_EXISTS,
                    "Table " + database + "." + name() + " exists. Drop it first, or use INSERT OVERWRITE TABLE");
        }
        return exists;
    }

    private long create(Task task, Database database, QueryPlan rows) {
        Catalog catalog = database.catalog();
        TableName remote = catalog.remoteName(database.name(), name());
        Map<String, String> options = target.options(task, catalog);
        NewTable table = new NewTable(task, catalog, remote, database + "." + name(), columns(rows), options);
        try {
            return table.create(rows);
        } finally {
            catalog.forget(remote);
        }
    }

    private List<Symbol> columns(QueryPlan rows) {
        List<String> names = columnNames(rows.columns());
        List<Symbol> columns = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            columns.add(new Symbol(names.get(i), rows.columns().get(i).type()));
        }
        return columns;
    }

    private List<String> columnNames(List<Symbol> outputs) {
        List<String> listed = target.columns().names();
        List<String> names =
                listed.isEmpty() ? outputs.stream().map(Symbol::name).toList() : listed;
        if (names.size() != outputs.size()) {
            throw new BraidException(
                    ErrorCode.INVALID_STATEMENT,
                    names.size() + " columns are named, but the query gives " + outputs.size());
        }
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(name)) {
                throw new BraidException(
                        ErrorCode.AMBIGUOUS_NAME,
                        "The new table would have two columns named '" + name + "'. Give one an alias");
            }
        }
        return names;
    }
}
