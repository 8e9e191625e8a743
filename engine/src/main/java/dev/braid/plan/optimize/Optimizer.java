package dev.braid.plan.optimize;

import dev.braid.remote.Relation;

/** The rewrites, in their order. */
public final class Optimizer {
    private Optimizer() {}

    /** The rewrites that help wherever a tree runs, and ask nothing of a source. */
    public static Relation simplify(Relation query) {
        return ColumnPruning.apply(FilterPushdown.apply(Decorrelation.apply(query)));
    }

    /** The rewrites that shape a simplified tree to what its sources can run. */
    public static Relation fit(Relation query, Reach reach, Estimates estimates) {
        if (!reach.isOn()) {
            return query;
        }
        Relation joined = new JoinOrder(reach, estimates).apply(query);
        return new LimitPushdown(reach).apply(new PartialAggregation(reach, estimates).apply(joined));
    }
}
