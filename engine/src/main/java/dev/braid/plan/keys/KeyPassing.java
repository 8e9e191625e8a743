package dev.braid.plan.keys;

import dev.braid.execution.Fragment;
import dev.braid.execution.ReadOrder;
import dev.braid.plan.keys.KeyLink.End;
import dev.braid.plan.optimize.Estimates;
import dev.braid.plan.optimize.Narrowing;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Operation;
import dev.braid.remote.NotPushable;
import dev.braid.remote.Operator;
import dev.braid.remote.Relation;
import dev.braid.spi.data.Batch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Reads the most selective fragments first, and narrows the others by the keys that they gave. Each choice is made from
 * the real number of keys so far, so a chain of joins passes them on from one source to the next.
 */
public final class KeyPassing implements ReadOrder {
    /** Keys are worth sending if they leave at most this share of a fragment's rows. */
    private static final double MAX_SHARE = 0.3;
    /** They are worth waiting for at a guess that is this much worse, since guesses are rough. */
    private static final double DOUBT = 2;
    /** A fragment with fewer rows than this is as quickly read whole. */
    private static final double FEW_ROWS = 200;

    private static final double MAX_RANGE_SHARE = 0.5;
    private static final double ROWS_PER_LATER_KEY = 4;
    private static final double ROWS_PER_VALUE = 10;
    private static final double ROWS_PER_UNPROVEN_KEY = 1000;

    /** A condition on a fragment, and the share of its rows that it should keep. */
    private record Test(Expression condition, double share) {}

    /** Makes a fragment. Throws {@link NotPushable} if its source cannot run the relation. */
    @FunctionalInterface
    public interface Fragments {
        Fragment of(int id, Relation relation, double estimatedRows);
    }

    private final List<Relation> relations;
    private final List<Fragment> planned;
    private final List<KeyLink> links;
    private final List<RowLink> rowLinks;
    private final Estimates estimates;
    private final Fragments fragments;
    private final Set<Integer> waiting = new TreeSet<>();
    private final Map<End, KeySet> keys = new ConcurrentHashMap<>();
    private final List<RowSet> rowSets = new CopyOnWriteArrayList<>();

    public KeyPassing(
            List<Relation> relations, List<Fragment> planned, Links links, Estimates estimates, Fragments fragments) {
        this.relations = new ArrayList<>(relations);
        this.planned = new ArrayList<>(planned);
        this.links = links.keys();
        this.rowLinks = links.rows();
        this.estimates = estimates;
        this.fragments = fragments;
        planned.forEach(fragment -> waiting.add(fragment.id()));
    }

    @Override
    public List<Fragment> next() {
        while (true) {
            passRows();
            List<Integer> rowGivers = rowGivers();
            List<Integer> wave = rowGivers.isEmpty() ? keyGivers() : rowGivers;
            List<Fragment> reads = start(wave);
            if (wave.isEmpty() || !reads.isEmpty()) {
                return reads;
            }
        }
    }

    @Override
    public void observe(Fragment fragment, Batch batch) {
        for (RowSet set : rowSets) {
            if (set.link().from().fragment() == fragment.id()) {
                set.add(batch);
            }
        }
        List<Expression.Symbol> columns = relations.get(fragment.id()).outputs();
        for (int i = 0; i < columns.size(); i++) {
            KeySet set = keys.get(new End(fragment.id(), columns.get(i)));
            if (set != null) {
                set.add(batch.column(i));
            }
        }
    }

    @Override
    public List<Fragment> rest() {
        return start(List.copyOf(waiting));
    }

    /** The fragments whose rows are worth waiting for, for each of which a set is now ready. */
    private List<Integer> rowGivers() {
        for (RowLink link : rowLinks) {
            int from = link.from().fragment();
            int to = link.to().fragment();
            if (!waiting.contains(from) || !waiting.contains(to) || rows(to) < FEW_ROWS) {
                continue;
            }
            int capacity = (int) Math.min(link.form().maxRows(), rows(to) / ROWS_PER_VALUE);
            if (link.form() == RowLink.Form.SCALAR || rows(from) <= DOUBT * capacity) {
                rowSets.add(new RowSet(link, capacity));
            }
        }
        return rowSets.stream()
                .map(set -> set.link().from().fragment())
                .distinct()
                .toList();
    }

    /** Writes the values of the rows that were just read into the conditions of the fragments that wait. */
    private void passRows() {
        for (RowSet set : rowSets) {
            int to = set.link().to().fragment();
            if (waiting.contains(to)) {
                set.condition().ifPresent(condition -> narrow(to, condition));
            }
        }
        rowSets.clear();
    }

    private void narrow(int id, Expression condition) {
        try {
            Relation narrower = Narrowing.apply(relations.get(id), Operation.test(Operator.COVER, condition));
            planned.set(id, fragments.of(id, narrower, estimates.rows(narrower)));
            relations.set(id, narrower);
        } catch (NotPushable e) {
            // The local rest still tests the condition.
        }
    }

    /** The smallest fragment whose keys are worth waiting for, and with it those that no other could narrow. */
    private List<Integer> keyGivers() {
        List<KeyLink> promising = links.stream().filter(this::isPromising).toList();
        List<Integer> givers = promising.stream()
                .map(link -> link.from().fragment())
                .distinct()
                .sorted(Comparator.comparingDouble(this::rows))
                .toList();
        return givers.stream()
                .filter(id -> id.equals(givers.get(0))
                        || promising.stream().noneMatch(link -> link.to().fragment() == id))
                .toList();
    }

    private List<Fragment> start(List<Integer> wave) {
        List<Fragment> reads = new ArrayList<>();
        for (int id : wave) {
            Optional.ofNullable(narrowed(id)).ifPresent(reads::add);
        }
        wave.forEach(waiting::remove);
        Map<End, Integer> capacities = new HashMap<>();
        for (KeyLink link : links) {
            if (wave.contains(link.from().fragment())
                    && waiting.contains(link.to().fragment())) {
                capacities.merge(link.from(), maxKeys(link), Math::max);
            }
        }
        capacities.forEach(
                (end, capacity) -> keys.put(end, new KeySet(end.column().type(), capacity)));
        return reads;
    }

    private boolean isPromising(KeyLink link) {
        int from = link.from().fragment();
        int to = link.to().fragment();
        if (!waiting.contains(from) || !waiting.contains(to) || rows(to) < Math.max(FEW_ROWS, rows(from) / DOUBT)) {
            return false;
        }
        double expected = Math.min(rows(from), estimates.distinct(link.from().column(), relations.get(from)));
        for (KeyLink known : best(from)) {
            if (known.to().equals(link.from())) {
                expected = Math.min(expected, count(known));
            }
        }
        return expected <= DOUBT * mostKeys(link);
    }

    /** The rows that a waiting fragment should have, once it is narrowed by the keys that are known. */
    private double rows(int id) {
        double rows = planned.get(id).estimatedRows();
        for (KeyLink link : best(id)) {
            rows *= isWorthListing(link) ? share(link) : 1;
        }
        return rows;
    }

    /** For each column of a fragment that keys are known for, the link with the fewest; those that narrow most first. */
    private List<KeyLink> best(int id) {
        Map<End, KeyLink> best = new HashMap<>();
        for (KeyLink link : links) {
            if (link.to().fragment() == id && keys.containsKey(link.from())) {
                best.merge(link.to(), link, (first, second) -> count(second) < count(first) ? second : first);
            }
        }
        return best.values().stream()
                .sorted(Comparator.<KeyLink>comparingDouble(link -> count(link) / domain(link))
                        .thenComparing(links::indexOf))
                .toList();
    }

    /** A fragment with all the known keys that its source can test, or null if no row can match. */
    private @Nullable Fragment narrowed(int id) {
        Relation relation = relations.get(id);
        Fragment fragment = planned.get(id);
        for (KeyLink link : best(id)) {
            for (Test test : tests(link, fragment)) {
                if (test.condition.equals(Literal.FALSE)) {
                    return null;
                }
                try {
                    Relation narrower = Narrowing.apply(relation, Operation.test(Operator.COVER, test.condition));
                    fragment = fragments.of(id, narrower, Math.max(1, fragment.estimatedRows() * test.share));
                    relation = narrower;
                    break;
                } catch (NotPushable e) {
                    // The join itself still tests the key.
                }
            }
        }
        return fragment;
    }

    /** The ways worth trying to send some keys, best first. */
    private List<Test> tests(KeyLink link, Fragment fragment) {
        List<Test> tests = new ArrayList<>();
        double count = count(link);
        // Two lists on one index make a source visit every pair, so a later one must be short beside the rows left.
        boolean first = fragment.equals(planned.get(fragment.id()));
        if (count == 0
                || (isWorthListing(link) && count * (first ? 1 : ROWS_PER_LATER_KEY) <= fragment.estimatedRows())) {
            tests.add(new Test(keySet(link).list(link.to().column()), share(link)));
        }
        keySet(link).range(link.to().column()).ifPresent(range -> {
            double share = estimates.shareBetween(range, relations.get(fragment.id()));
            double guess = Double.isNaN(share)
                    ? Math.min(keySet(link).span() / domain(link), count > maxKeys(link) ? MAX_RANGE_SHARE : 1)
                    : share;
            if (guess <= MAX_RANGE_SHARE) {
                tests.add(new Test(range, Double.isNaN(share) ? 1 : share));
            }
        });
        return tests;
    }

    private boolean isWorthListing(KeyLink link) {
        return count(link) <= Math.max(1, mostKeys(link));
    }

    /** The longest list that is worth sending. With no statistics of the taker's column, one that costs little is tried. */
    private double mostKeys(KeyLink link) {
        int to = link.to().fragment();
        boolean known = estimates.domain(link.to().column(), relations.get(to)) > 0;
        double cheap = known ? 0 : planned.get(to).estimatedRows() / ROWS_PER_UNPROVEN_KEY;
        return Math.min(maxKeys(link), Math.max(cheap, MAX_SHARE * domain(link)));
    }

    private double share(KeyLink link) {
        return Math.min(1, count(link) / domain(link));
    }

    private double count(KeyLink link) {
        return keySet(link).size();
    }

    private KeySet keySet(KeyLink link) {
        return Objects.requireNonNull(keys.get(link.from()));
    }

    private double domain(KeyLink link) {
        return estimates.sharedDomain(
                link.from().column(),
                relations.get(link.from().fragment()),
                link.to().column(),
                relations.get(link.to().fragment()));
    }

    private int maxKeys(KeyLink link) {
        return planned.get(link.to().fragment()).source().dialect().syntax().maxKeys();
    }
}
