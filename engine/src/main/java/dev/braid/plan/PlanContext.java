package dev.braid.plan;

import dev.braid.execution.QueryPlan;
import dev.braid.plan.bind.Names;
import dev.braid.spi.data.Batch;

/** What a statement's session contributes to planning it. */
public interface PlanContext extends Names {
    /** The variable {@code enable_pushdown}. */
    boolean pushdown();

    /** The variable {@code enable_ext_func_pred_pushdown}. */
    boolean functionPushdown();

    /** Runs a plan that gives exactly one row. */
    Batch evaluate(QueryPlan plan);
}
