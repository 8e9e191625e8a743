package dev.braid.statement;

import dev.braid.execution.QueryPlan;
import dev.braid.function.Environment;
import dev.braid.plan.PlanContext;
import dev.braid.plan.Planner;
import dev.braid.remote.Relation;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.DataType;
import dev.braid.sql.Lexer;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plans a query that nobody runs, for the sake of the classes that this loads. It needs no engine. */
public final class WarmUp implements PlanContext {
    private WarmUp() {}

    public static QueryPlan planAQuery() {
        String sql =
                "SELECT a.n, count(*) FROM t a JOIN t b ON a.n = b.n WHERE a.s = 'x' GROUP BY 1 ORDER BY 2 LIMIT 1";
        return new Planner().query(Lexer.tokens(sql), new WarmUp()).plan();
    }

    @Override
    public Relation table(List<String> name) {
        Listing empty = new Listing("s").and(DataType.INT, "n");
        return new Relation.Rows(empty.columns(), empty.batches());
    }

    @Override
    public Relation query(String catalog, String sql) {
        return table(List.of());
    }

    @Override
    public @Nullable Object variable(String name) {
        return null;
    }

    @Override
    public List<@Nullable Object> parameters() {
        return List.of();
    }

    @Override
    public Environment environment() {
        return new Environment(ZoneOffset.UTC, Instant.EPOCH, "", null, null);
    }

    @Override
    public boolean pushdown() {
        return true;
    }

    @Override
    public boolean functionPushdown() {
        return true;
    }

    @Override
    public Batch evaluate(QueryPlan plan) {
        throw new IllegalStateException("The query has no VALUES");
    }
}
