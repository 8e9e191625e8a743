package dev.braid.plan.optimize;

import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Relation;
import dev.braid.remote.Relation.Aggregate;
import dev.braid.remote.Relation.Feed;
import dev.braid.remote.Relation.Project;
import dev.braid.remote.Relation.Scan;
import dev.braid.remote.Relation.SetOperation;
import dev.braid.remote.Relation.Sort;
import dev.braid.remote.Trees;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Cuts a tree into fragments, each the largest part that one source can run and that pays, and a local rest. */
public final class Placement {
    /** How much more a pushed step may send than its inputs would, for the work and round trips that it saves. */
    static final double MAX_GROWTH = 1.5;
    /** Below this many bytes, starting DuckDB costs more than any transfer. */
    private static final double NEGLIGIBLE_BYTES = 200_000;

    /**
     * A tree, cut.
     *
     * @param local the rest, with a {@link Feed} for each fragment
     * @param shared the fragments that feed more than one place
     * @param reasons why steps of the rest are local, by identity
     */
    public record Cut(Relation local, List<Relation> fragments, Map<Relation, String> reasons, Set<Integer> shared) {
        /** A tree with nothing to explain. */
        public static Cut plain(Relation local, List<Relation> fragments) {
            return new Cut(local, fragments, Map.of(), Set.of());
        }
    }

    private final Reach reach;
    private final Estimates estimates;
    private final List<Relation> fragments = new ArrayList<>();
    private final IdentityHashMap<Relation, String> reasons = new IdentityHashMap<>();
    private final IdentityHashMap<Relation, Relation> repeats = new IdentityHashMap<>();
    private final Set<Integer> shared = new HashSet<>();

    private Placement(Reach reach, Estimates estimates) {
        this.reach = reach;
        this.estimates = estimates;
    }

    /** Cuts a tree. If one source runs it all, the rest is a bare {@link Feed}. */
    public static Cut cut(Relation root, Reach reach, Estimates estimates) {
        Placement placement = new Placement(reach, estimates);
        placement.findRepeats(root, new HashMap<>());
        boolean whole = reach.pushable(root) && placement.paysWhole(root, root.outputs());
        Relation local = whole ? placement.feed(root) : placement.local(root, root.outputs());
        return new Cut(local, placement.fragments, placement.reasons, placement.shared);
    }

    // Whatever is computed or sorted on top of what pays goes along, since that leaves DuckDB out.
    private boolean paysWhole(Relation step, Collection<Symbol> needed) {
        if (step instanceof Project || (step instanceof Sort sort && !sort.cuts())) {
            return paysWhole(step.inputs().get(0), neededBelow(step, needed));
        }
        return objection(step, needed).isEmpty();
    }

    private Relation place(Relation step, Collection<Symbol> needed) {
        boolean onlySorts = step instanceof Sort sort && !sort.cuts();
        if (onlySorts || !reach.pushable(step) || objection(step, needed).isPresent()) {
            return local(step, needed);
        }
        // Rows reach DuckDB in no certain order, so a fragment's last sort is done again there.
        if (step instanceof Project project && endsSorted(project)) {
            return local(step, needed);
        } else if (step instanceof Sort sort && !sort.keys().isEmpty()) {
            return new Sort(feed(only(step, neededBelow(step, needed))), sort.keys(), 0, -1);
        }
        return feed(repeats.containsKey(step) ? step : only(step, needed));
    }

    private Relation local(Relation step, Collection<Symbol> needed) {
        Set<Symbol> below = neededBelow(step, needed);
        Relation kept = step instanceof Project project
                ? new Project(project.input(), ColumnPruning.only(project.columns(), needed))
                : step;
        Relation placed = kept.map(
                input -> step instanceof SetOperation ? exactly(input) : place(input, below),
                expression -> Trees.mapQueries(expression, this::exactly));
        if (step.inputs().stream().allMatch(reach::pushable) && !step.inputs().isEmpty()) {
            reach.refusal(step).or(() -> objection(step, needed)).ifPresent(reason -> reasons.put(placed, reason));
        }
        return placed;
    }

    private Relation exactly(Relation query) {
        Relation placed = place(query, query.outputs());
        return placed.outputs().equals(query.outputs()) ? placed : new Project(placed, Trees.identity(query.outputs()));
    }

    private Feed feed(Relation fragment) {
        Relation first = repeats.get(fragment);
        int id = first == null ? -1 : fragments.indexOf(first);
        if (id < 0) {
            id = fragments.size();
            fragments.add(first == null ? fragment : first);
        }
        if (first != null) {
            shared.add(id);
        }
        return new Feed(id, fragment.outputs());
    }

    /** Finds the large aggregates that a query computes more than once, as it does for a WITH query with two uses. */
    private void findRepeats(Relation step, Map<String, Relation> seen) {
        Trees.queries(step).forEach(query -> findRepeats(query, seen));
        if (step instanceof Aggregate aggregate
                && reach.pushable(step)
                && estimates.transfer(aggregate.input(), List.of()) > NEGLIGIBLE_BYTES
                && objection(step, step.outputs()).isEmpty()) {
            Relation first = seen.putIfAbsent(reach.identity(step), step);
            if (first != null) {
                repeats.put(first, first);
                repeats.put(step, first);
            }
        }
    }

    private boolean holdsRepeat(Relation step) {
        return !repeats.isEmpty()
                && (repeats.containsKey(step) || step.inputs().stream().anyMatch(this::holdsRepeat));
    }

    /** Why a step that could be pushed should not be, if so. */
    private Optional<String> objection(Relation step, Collection<Symbol> needed) {
        if (step.inputs().stream().anyMatch(this::holdsRepeat)) {
            return Optional.of("a part of it is used twice, and read once");
        } else if (step instanceof Scan
                || (Bounds.isSmall(step) && Trees.scans(step).size() == 1)) {
            return Optional.empty();
        }
        Optional<String> waste = new Waste(estimates).in(step);
        if (waste.isPresent()) {
            return waste;
        }
        double cost = transfer(step, needed);
        boolean pays = cost <= NEGLIGIBLE_BYTES
                || cost <= (step instanceof Project ? 1.01 : MAX_GROWTH) * costOfInputs(step, needed);
        return pays ? Optional.empty() : Optional.of("it would send more than its inputs do");
    }

    private double costOfInputs(Relation step, Collection<Symbol> needed) {
        Set<Symbol> below = neededBelow(step, needed);
        double cost = 0;
        for (Relation input : step.inputs()) {
            Collection<Symbol> wanted = step instanceof SetOperation ? input.outputs() : below;
            cost += input instanceof Scan
                    ? transfer(input, wanted)
                    : Math.min(transfer(input, wanted), costOfInputs(input, wanted));
        }
        return cost;
    }

    private double transfer(Relation step, Collection<Symbol> needed) {
        return estimates.transfer(
                step, step.outputs().stream().filter(needed::contains).toList());
    }

    private static Set<Symbol> neededBelow(Relation step, Collection<Symbol> needed) {
        if (step instanceof Project project) {
            return Trees.symbols(ColumnPruning.only(project.columns(), needed).values());
        }
        Set<Symbol> below = Trees.symbols(step.expressions());
        if (!(step instanceof Aggregate)) {
            below.addAll(needed);
        }
        return below;
    }

    private static boolean endsSorted(Relation step) {
        return step instanceof Project project
                ? endsSorted(project.input())
                : step instanceof Sort sort && !sort.keys().isEmpty();
    }

    private static Relation only(Relation step, Collection<Symbol> needed) {
        List<Symbol> outputs = step.outputs().stream().filter(needed::contains).toList();
        return step instanceof Scan || outputs.size() == step.outputs().size()
                ? step
                : new Project(step, Trees.identity(outputs));
    }
}
