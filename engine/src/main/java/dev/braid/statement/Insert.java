package dev.braid.statement;

import dev.braid.catalog.TableColumn;
import dev.braid.execution.Destination;
import dev.braid.plan.PlanContext;
import dev.braid.plan.Planner.Planned;
import dev.braid.plan.bind.Clauses;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Cursor;
import dev.braid.sql.Token;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * {@code INSERT INTO} and {@code INSERT OVERWRITE TABLE}.
 *
 * @param rows what follows VALUES, or else a query
 */
record Insert(boolean overwrite, WriteTarget target, boolean values, List<Token> rows)
        implements Statement.Command, Explainable {
    /** The columns that are given values, and those values. */
    private record Write(Destination destination, List<Token> rows) {}

    static Insert parse(Cursor in) {
        boolean overwrite = in.accept("OVERWRITE", "TABLE");
        if (!overwrite && !in.accept("INTO")) {
            throw in.expected("INTO or OVERWRITE TABLE");
        }
        WriteTarget target = WriteTarget.parse(in, overwrite);
        boolean values = in.acceptAny("VALUES", "VALUE");
        if (!values && !Select.isNext(in)) {
            throw in.expected("VALUES or a query");
        }
        return new Insert(overwrite, target, values, in.rest("a row of values"));
    }

    @Override
    public long execute(Task task) {
        Write write = write(task);
        Destination destination = write.destination();
        return task.run()
                .insert(destination, planned(task, write, task.planContext()).plan());
    }

    @Override
    public boolean takesBatches() {
        return values && !overwrite;
    }

    @Override
    public long[] executeAll(Task task, List<List<@Nullable Object>> parameters) {
        Write write = write(task);
        Destination destination = write.destination();
        Listing all = new Listing();
        destination.columns().forEach(column -> all.and(column.type(), column.name()));
        long[] counts = new long[parameters.size()];
        for (int i = 0; i < counts.length; i++) {
            long before = all.rowCount();
            task.read(
                    planned(task, write, new SessionPlanContext(task, parameters.get(i)))
                            .plan(),
                    all::addAll);
            counts[i] = all.rowCount() - before;
        }
        task.run().insert(destination, all.toPlan());
        return counts;
    }

    @Override
    public List<String> explain(Task task, boolean analyze) {
        Write write = write(task);
        Destination destination = write.destination();
        Planned planned = planned(task, write, task.planContext());
        String heading = (overwrite ? "INSERT OVERWRITE " : "INSERT INTO ")
                + destination.table().name()
                + (target.partitions().isEmpty() ? "" : " PARTITION (" + String.join(", ", target.partitions()) + ")")
                + destination.columns().stream().map(TableColumn::name).collect(Collectors.joining(", ", " (", ")"));
        return Explain.ofWrite(
                heading, planned, task, analyze ? () -> task.run().insert(destination, planned.plan()) : null);
    }

    private Write write(Task task) {
        Destination listed = target.resolve(
                task, overwrite ? WriteRequest.Mode.OVERWRITE : task.session().appendMode());
        if (!values) {
            return new Write(listed, rows);
        }
        Clauses.Given given = Clauses.withoutDefaults(rows, listed.columns().size(), task.planContext());
        List<TableColumn> columns =
                given.columns().stream().map(listed.columns()::get).toList();
        return new Write(
                new Destination(listed.table(), columns, listed.mode(), listed.partitions(), listed.options()),
                given.rows());
    }

    private Planned planned(Task task, Write write, PlanContext context) {
        Destination destination = write.destination();
        List<DataType> types =
                destination.columns().stream().map(TableColumn::type).toList();
        Planned planned = task.plan(
                planner -> values ? planner.values(write.rows(), types, context) : planner.query(rows, context));
        int given = planned.plan().columns().size();
        if (given != types.size()) {
            throw new BraidException(
                    ErrorCode.INVALID_STATEMENT,
                    "The INSERT writes " + types.size() + " columns of "
                            + destination.table().name() + ", but its query gives " + given
                            + ". List the columns to write after the table's name");
        }
        return planned;
    }
}
