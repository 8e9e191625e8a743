package dev.braid.plan;

import dev.braid.catalog.Table;
import dev.braid.catalog.TableColumn;
import dev.braid.execution.QueryPlan;
import dev.braid.plan.bind.Binder;
import dev.braid.plan.optimize.Optimizer;
import dev.braid.plan.optimize.Reach;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Token;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Plans queries. Any number of threads may share it. */
public final class Planner {
    /** A plan, and its account for EXPLAIN. */
    public interface Planned {
        QueryPlan plan();

        /** The plan as lines of a tree, with the given further lines, such as a run's figures, under each fragment. */
        List<String> explain(IntFunction<List<String>> fragmentNotes);
    }

    /**
     * An UPDATE or DELETE, in the SQL of its table's source.
     *
     * @param unchecked the new values that end in a space, by column. They must be checked first, since a source refuses
     *     text that is too long unless the excess is spaces, which it cuts off
     */
    public record Change(Table table, String sql, Map<TableColumn, Planned> unchecked) {}

    private final Binder binder = new Binder();

    /** Plans a query, given without a final semicolon. */
    public Planned query(List<Token> tokens, PlanContext context) {
        return withinStack(() -> new QueryPlanning(reach(context))
                .plan(SystemRows.narrow(Optimizer.simplify(binder.bind(tokens, context)))));
    }

    /** Plans the rows that follow the VALUES of an INSERT, each value converted to its column's type without loss. */
    public Planned values(List<Token> tokens, List<DataType> types, PlanContext context) {
        ValuesRows rows = new ValuesRows(
                types, select -> context.evaluate(query(select, context).plan()));
        return new QueryPlanning(reach(context)).plan(rows.read(tokens, context));
    }

    /** Plans a whole UPDATE or DELETE, or refuses it if its source cannot run it exactly. */
    public Change change(List<Token> tokens, PlanContext context) {
        return withinStack(() -> new ChangePlanning(binder, context, reach(context)).plan(tokens));
    }

    private static Reach reach(PlanContext context) {
        return new Reach(
                context.pushdown(),
                context.functionPushdown(),
                context.environment().zone().normalized().equals(ZoneOffset.UTC));
    }

    private static <T> T withinStack(Supplier<T> planning) {
        try {
            return planning.get();
        } catch (StackOverflowError e) {
            throw new BraidException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The statement nests too deeply: it has too many operators, CASEs or UNIONs inside one another");
        }
    }
}
