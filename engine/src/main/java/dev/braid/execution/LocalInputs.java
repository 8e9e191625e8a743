package dev.braid.execution;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The fragments of a local plan, started in their {@link ReadOrder}. */
final class LocalInputs {
    private static final Input NOT_NEEDED = new Input(() -> null, 0);

    private final Map<Integer, Input> inputs = new HashMap<>();

    /** A fragment's rows and their number, which is an estimate while they are still being read. */
    record Input(Batches rows, long count) {}

    /** Reads ahead wave by wave, then starts the remaining fragments. */
    LocalInputs(QueryPlan.Local plan, Scans scans) {
        ReadOrder order = plan.order().get();
        for (List<Fragment> wave = order.next(); !wave.isEmpty(); wave = order.next()) {
            add(wave, scans.readAhead(wave, order::observe));
        }
        List<Fragment> rest = order.rest();
        add(rest, scans.stream(rest));
    }

    Input of(Fragment fragment) {
        return inputs.getOrDefault(fragment.id(), NOT_NEEDED);
    }

    private void add(List<Fragment> fragments, List<Spool> spools) {
        for (int i = 0; i < fragments.size(); i++) {
            long total = spools.get(i).totalRows();
            long count =
                    total >= 0 ? total : Math.max(1, (long) fragments.get(i).estimatedRows());
            inputs.put(fragments.get(i).id(), new Input(spools.get(i), count));
        }
    }
}
