package dev.braid.execution;

import dev.braid.remote.Expression.Symbol;
import dev.braid.spi.data.Batch;
import java.util.List;
import java.util.function.Supplier;

/** How to get a query's rows. */
public sealed interface QueryPlan {
    /** The names and types of the result. */
    List<Symbol> columns();

    /** The parts that sources run. */
    List<Fragment> fragments();

    /** The rows are known already. */
    record Constant(List<Symbol> columns, List<Batch> batches) implements QueryPlan {
        @Override
        public List<Fragment> fragments() {
            return List.of();
        }
    }

    /** One source runs it all. */
    record Remote(List<Symbol> columns, Fragment fragment) implements QueryPlan {
        @Override
        public List<Fragment> fragments() {
            return List.of(fragment);
        }
    }

    /**
     * DuckDB runs the rest.
     *
     * @param sql DuckDB's query, which starts with SELECT. It reads fragment <i>n</i>, maybe more than once, as the
     *     table {@code f}<i>n</i> with columns {@code c0}, {@code c1} and so on, which whoever runs it must define
     * @param order gives a fresh order for each run
     */
    record Local(List<Symbol> columns, List<Fragment> fragments, String sql, Supplier<ReadOrder> order)
            implements QueryPlan {}
}
