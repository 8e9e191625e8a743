package dev.braid.plan.optimize;

import dev.braid.plan.optimize.Placement.Cut;
import dev.braid.remote.Relation;
import dev.braid.remote.Relation.Feed;
import dev.braid.remote.Relation.Join;
import dev.braid.remote.Relation.Sort;
import dev.braid.remote.Trees;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Fixes the order of the local joins where one order could multiply rows. DuckDB knows the sizes of its inputs but not
 * how many distinct values they have, and so takes every join for one on a key.
 */
public final class LocalJoinOrder {
    /** A join multiplies rows if it gives this many times as many as its larger side has. */
    private static final double MULTIPLE = 4;
    /** DuckDB moves no join across a limit, and no table reaches this one. */
    private static final long NO_LIMIT = 1L << 61;

    private final List<Relation> fragments;
    private final Estimates estimates;
    private final IdentityHashMap<Relation, Relation> wholes = new IdentityHashMap<>();

    private LocalJoinOrder(List<Relation> fragments, Estimates estimates) {
        this.fragments = fragments;
        this.estimates = estimates;
    }

    /** The local rest of a cut, as DuckDB should get it. */
    public static Relation of(Cut cut, Estimates estimates) {
        return cut.fragments().size() < 3
                ? cut.local()
                : new LocalJoinOrder(cut.fragments(), estimates).apply(cut.local());
    }

    private Relation apply(Relation relation) {
        if (!JoinGraph.takes(relation)) {
            return Trees.mapQueries(relation, this::apply);
        }
        JoinGraph graph = JoinGraph.of(relation);
        graph.mapParts(this::apply);
        if (graph.leaves().size() < 3) {
            return graph.join();
        }
        JoinGraph ordered = graph.copy();
        ordered.leaves().replaceAll(leaf -> ordered.narrowed(leaf, semi -> true));
        boolean risky = false;
        while (ordered.leaves().size() > 2) {
            List<Join> pairs = ordered.pairs();
            if (pairs.isEmpty()) {
                break;
            }
            risky |= pairs.stream().anyMatch(this::multiplies);
            Join smallest = Collections.min(pairs, Comparator.comparingDouble(this::rows));
            ordered.merge(smallest, new Sort(smallest, List.of(), 0, NO_LIMIT));
        }
        return (risky || ordered.pairs().stream().anyMatch(this::multiplies) ? ordered : graph).join();
    }

    private boolean multiplies(Join join) {
        return rows(join) > MULTIPLE * Math.max(rows(join.left()), rows(join.right()));
    }

    private double rows(Relation local) {
        return estimates.rows(whole(local));
    }

    /** A local step with its fragments put back, since only they have statistics. */
    private Relation whole(Relation local) {
        Relation whole = local instanceof Feed feed ? fragments.get(feed.fragment()) : wholes.get(local);
        if (whole == null) {
            whole = local.mapInputs(this::whole);
            wholes.put(local, whole);
        }
        return whole;
    }
}
