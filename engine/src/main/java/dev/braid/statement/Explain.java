package dev.braid.statement;

import dev.braid.execution.QueryPlan;
import dev.braid.plan.Planner.Planned;
import dev.braid.remote.Expression.Symbol;
import dev.braid.spi.data.BraidException;
import dev.braid.sql.Cursor;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code EXPLAIN [ANALYZE]} of a query or a write: a row for each line of its plan. */
record Explain(boolean analyze, Explainable statement) implements Statement.Query {
    private static final String HEADING = "Explain String";

    static Explain parse(Cursor in) {
        boolean analyze = in.accept("ANALYZE");
        in.accept("VERBOSE");
        BraidException refusal = in.expected("a query, INSERT, UPDATE, DELETE or CREATE TABLE");
        if (!in.sees("EXPLAIN") && Grammar.statement(in) instanceof Explainable statement) {
            return new Explain(analyze, statement);
        }
        throw refusal;
    }

    /** The lines of a write, with those of its rows' plan under them. */
    static List<String> ofWrite(String heading, Planned rows, Task task, @Nullable LongSupplier write) {
        long written = write == null ? 0 : write.getAsLong();
        List<String> lines = new ArrayList<>(List.of(heading));
        rows.explain(write == null ? fragment -> List.of() : task.run()::notes).forEach(line -> lines.add("  " + line));
        return write == null ? lines : withTotal(lines, written, "written", task);
    }

    static List<String> withTotal(List<String> lines, long rows, String done, Task task) {
        long millis = Duration.between(task.startedAt(), Instant.now()).toMillis();
        String total = "TOTAL: " + rows + (rows == 1 ? " row " : " rows ") + done + " in " + millis + " ms";
        return Stream.concat(lines.stream(), Stream.of(total)).toList();
    }

    @Override
    public List<Symbol> columns(Task task) {
        return new Listing(HEADING).columns();
    }

    @Override
    public QueryPlan plan(Task task) {
        Listing rows = new Listing(HEADING);
        statement.explain(task, analyze).forEach(rows::add);
        return rows.toPlan();
    }
}
