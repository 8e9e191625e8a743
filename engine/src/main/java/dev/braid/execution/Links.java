package dev.braid.execution;

import dev.braid.catalog.Lease;
import dev.braid.catalog.Source;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The connections of one statement. Any thread may call it. */
final class Links {
    private final Watchdog watchdog;
    private final List<Source> held = new ArrayList<>(2);
    private final List<CompletableFuture<Boolean>> expected = new ArrayList<>();

    Links(Watchdog watchdog) {
        this.watchdog = watchdog;
    }

    /** Waits for a connection, until the scope stops. */
    Link open(Source source, Scope scope) {
        return link(source, Interrupter.during(scope, () -> patiently(source, source::lease)), scope);
    }

    /** A connection that nobody else wants, or null. */
    @Nullable
    Link tryOpen(Source source, Scope scope) {
        Lease lease = source.isContended() ? null : source.tryLease();
        return lease == null ? null : link(source, lease, scope);
    }

    /** Does work that needs a connection. It does not time out while this statement itself is using the pool. */
    <T> T patiently(Source source, Supplier<T> work) {
        while (true) {
            boolean heldBefore = holds(source);
            try {
                return work.get();
            } catch (BraidException e) {
                if (e.code() != ErrorCode.POOL_EXHAUSTED || !(heldBefore || holds(source))) {
                    throw e;
                }
            }
        }
    }

    /** Announces a reader, which completes the result once it needs no further connection. */
    synchronized CompletableFuture<Boolean> expectReader() {
        CompletableFuture<Boolean> connected = new CompletableFuture<>();
        expected.add(connected);
        return connected;
    }

    /** Waits until no reader needs a connection, so that a writer cannot hold the one that its rows wait for. */
    void awaitReaders(Scope scope) {
        List<CompletableFuture<Boolean>> readers;
        synchronized (this) {
            readers = List.copyOf(expected);
        }
        readers.forEach(scope::await);
    }

    private Link link(Source source, Lease lease, Scope scope) {
        synchronized (this) {
            held.add(source);
        }
        Link link = new Link(source, lease, scope, this::release);
        watchdog.watch(link);
        return link;
    }

    private synchronized boolean holds(Source source) {
        return held.contains(source);
    }

    private synchronized void release(Link link) {
        watchdog.forget(link);
        held.remove(link.source());
    }
}
