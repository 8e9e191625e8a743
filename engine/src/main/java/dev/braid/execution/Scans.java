package dev.braid.execution;

import dev.braid.spi.data.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;

/** Starts the fragments of one query side by side, each into a spool. */
final class Scans {
    private final Runner.Shared shared;
    private final Scope scope;
    private final Links links;
    private final SchemaGuard guard;
    private final Meter meter;
    private final Instants instants;

    Scans(Runner.Shared shared, Scope scope, Links links, SchemaGuard guard, Meter meter, Instants instants) {
        this.shared = shared;
        this.scope = scope;
        this.links = links;
        this.guard = guard;
        this.meter = meter;
        this.instants = instants;
    }

    /** Reads fragments to their ends, and shows each batch to an observer. */
    List<Spool> readAhead(List<Fragment> fragments, BiConsumer<Fragment, Batch> observer) {
        return start(fragments, true, observer);
    }

    /** Reads small fragments to their ends, and the others as fast as they are consumed. */
    List<Spool> stream(List<Fragment> fragments) {
        return start(fragments, false, (fragment, batch) -> {});
    }

    private List<Spool> start(List<Fragment> fragments, boolean ahead, BiConsumer<Fragment, Batch> observer) {
        guard.verifyBeforeReading(fragments, scope);
        List<Spool> spools = new ArrayList<>(fragments.size());
        List<CompletableFuture<Boolean>> awaited = new ArrayList<>();
        Scan own = null;
        for (Fragment fragment : fragments) {
            boolean small = fragment.request().small();
            Spool spool = ahead || small
                    ? shared.spools().unbounded(scope)
                    : shared.spools().paced(scope, fragment.source(), fragments.size() == 1);
            spools.add(spool);
            Scan scan = new Scan(fragment, scope, links, guard, meter.of(fragment), instants, spool, observer);
            if (small && own == null) {
                own = scan;
                continue;
            }
            CompletableFuture<Boolean> done = scan.start(shared.readParallelism());
            if (ahead || small) {
                awaited.add(done);
            }
        }
        if (own != null) {
            own.readSmall();
        }
        awaited.forEach(scope::await);
        return spools;
    }
}
