package dev.braid.plan;

import dev.braid.catalog.Table;
import dev.braid.execution.QueryPlan;
import dev.braid.spi.data.DataType;
import dev.braid.sql.Token;
import java.util.List;
import java.util.function.IntFunction;

/** Plans queries. Any number of threads may share it. */
public final class Planner {
    /** A plan, and its account for EXPLAIN. */
    public interface Planned {
        QueryPlan plan();

        /** The plan as lines of a tree, with the given further lines, such as a run's figures, under each fragment. */
        List<String> explain(IntFunction<List<String>> fragmentNotes);
    }

    /** An UPDATE or DELETE, in the SQL of its table's source. */
    public record Change(Table table, String sql) {}

    /** Plans a query, given without a final semicolon. */
    public Planned query(List<Token> tokens, PlanContext context) {
        throw new UnsupportedOperationException();
    }

    /** Plans the rows that follow the VALUES of an INSERT, each value converted to its column's type without loss. */
    public Planned values(List<Token> tokens, List<DataType> types, PlanContext context) {
        throw new UnsupportedOperationException();
    }

    /** Plans a whole UPDATE or DELETE, or refuses it if its source cannot run it exactly. */
    public Change change(List<Token> tokens, PlanContext context) {
        throw new UnsupportedOperationException();
    }
}
