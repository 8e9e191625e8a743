package dev.braid.plan;

import dev.braid.plan.bind.Names;

/** What a statement's session contributes to planning it. */
public interface PlanContext extends Names {
    /** The variable {@code enable_pushdown}. */
    boolean pushdown();

    /** The variable {@code enable_ext_func_pred_pushdown}. */
    boolean functionPushdown();
}
