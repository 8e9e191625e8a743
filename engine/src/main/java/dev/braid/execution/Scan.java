package dev.braid.execution;

import dev.braid.catalog.Source;
import dev.braid.spi.ReadRequest;
import dev.braid.spi.RowStream;
import dev.braid.spi.Split;
import dev.braid.spi.TypeMapping;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads one fragment from its source into a spool: on one connection or, for a big table, on several. */
final class Scan {
    private static final double ROWS_WORTH_SPLITTING = 100_000;

    private static final int SMALL_CAPACITY = 1;
    private static final int FIRST_CAPACITY = 64;

    private final Fragment fragment;
    private final Source source;
    private final Scope scope;
    private final Links links;
    private final SchemaGuard guard;
    private final Meter.Reading reading;
    private final Instants instants;
    private final Spool spool;
    private final BiConsumer<Fragment, Batch> observer;

    /** Told when a query has given its first rows, or has ended without any. */
    @FunctionalInterface
    private interface Started {
        void on(RowStream stream) throws SQLException;
    }

    Scan(
            Fragment fragment,
            Scope scope,
            Links links,
            SchemaGuard guard,
            Meter.Reading reading,
            Instants instants,
            Spool spool,
            BiConsumer<Fragment, Batch> observer) {
        this.fragment = fragment;
        this.source = fragment.source();
        this.scope = scope;
        this.links = links;
        this.guard = guard;
        this.reading = reading;
        this.instants = instants;
        this.spool = spool;
        this.observer = observer;
    }

    /** Reads on other threads, with at most so many connections. The result completes after the last row. */
    CompletableFuture<Boolean> start(int connections) {
        if (fragment.request().small()) {
            return scope.start(this::readSmall);
        }
        CompletableFuture<Boolean> connected = links.expectReader();
        return scope.start(() -> {
            List<CompletableFuture<Boolean>> helpers;
            try (Link link = links.open(source, scope)) {
                connected.complete(true);
                helpers = readLarge(link, Math.min(connections, source.poolSize()));
            } catch (BraidException e) {
                throw guard.forgetIfChanged(e, fragment.tables());
            } finally {
                connected.complete(true);
            }
            helpers.forEach(scope::await);
            return spool.finish();
        });
    }

    /** Reads a small fragment on this thread. */
    boolean readSmall() {
        List<@Nullable String> descriptions = new ArrayList<>();
        try {
            readSmall(descriptions, !fragment.request().verbatim());
        } catch (BraidException e) {
            throw guard.blame(e, fragment.tables());
        }
        if (SchemaGuard.checksItself(fragment.request())) {
            guard.verify(fragment, descriptions, scope);
        }
        return spool.finish();
    }

    // A pooled connection may have died unnoticed, so a query that has given nothing is tried once more.
    private void readSmall(List<@Nullable String> descriptions, boolean mayRetry) {
        ReadRequest request = fragment.request();
        try (Link link = links.open(source, scope)) {
            read(link, request, stream -> {
                for (int i = 0; i < request.columns().size(); i++) {
                    descriptions.add(stream.describe(i));
                }
            });
        } catch (BraidException e) {
            if (!mayRetry || e.code() != ErrorCode.CONNECTION_LOST || !descriptions.isEmpty()) {
                throw e;
            }
            readSmall(descriptions, false);
        }
    }

    // This connection reads whichever parts find no other, so the read never waits for a second connection.
    private List<CompletableFuture<Boolean>> readLarge(Link link, int connections) {
        Queue<ReadRequest> parts = new ConcurrentLinkedQueue<>(split(link, connections));
        ReadRequest own = parts.poll();
        List<CompletableFuture<Boolean>> helpers = new ArrayList<>();
        List<CompletableFuture<Boolean>> starts = new ArrayList<>();
        for (int i = parts.size(); i > 0; i--) {
            CompletableFuture<Boolean> started = new CompletableFuture<>();
            starts.add(started);
            helpers.add(scope.start(() -> help(parts, started)));
        }
        for (; own != null; own = parts.poll()) {
            read(link, own, stream -> {});
        }
        // The parts' snapshot lives only as long as this connection's transaction.
        starts.forEach(scope::await);
        return helpers;
    }

    private boolean help(Queue<ReadRequest> parts, CompletableFuture<Boolean> started) {
        try (Link link = links.tryOpen(source, scope)) {
            ReadRequest part = link == null ? null : parts.poll();
            if (link != null && part != null) {
                read(link, part, stream -> started.complete(true));
            }
        }
        return started.complete(true);
    }

    private List<ReadRequest> split(Link link, int connections) {
        Function<Split, ReadRequest> splitter = fragment.splitter();
        if (splitter == null
                || connections < 2
                || fragment.estimatedRows() < ROWS_WORTH_SPLITTING
                || source.isContended()) {
            return List.of(fragment.request());
        }
        List<Split> splits = link.call(() -> source.dialect()
                .reads()
                .split(link.connection(), fragment.tables().get(0).remote(), connections));
        return splits.isEmpty()
                ? List.of(fragment.request())
                : splits.stream().map(splitter).toList();
    }

    private void read(Link link, ReadRequest request, Started started) {
        List<TypeMapping> mappings =
                request.columns().stream().map(ReadRequest.Output::mapping).toList();
        reading.sent(request.sql());
        link.run(() -> {
            try (RowStream stream = source.dialect().reads().open(link.connection(), request)) {
                link.cancelWith(stream::cancel);
                Batch batch = new Batch(
                        mappings.stream().map(TypeMapping::type).toList(),
                        request.small() ? SMALL_CAPACITY : FIRST_CAPACITY);
                boolean more = stream.fill(batch);
                started.on(stream);
                deliver(link, batch, mappings);
                Pace pace = more && stream.flows() ? new Pace() : null;
                while (more) {
                    batch = batch.emptyLike();
                    more = pace == null ? stream.fill(batch) : pace.fill(stream, batch);
                    deliver(link, batch, mappings);
                }
            }
        });
    }

    private void deliver(Link link, Batch batch, List<TypeMapping> mappings) {
        reading.read(batch.rowCount());
        scope.check();
        if (batch.rowCount() > 0) {
            link.elsewhere(() -> {
                Batch local = instants.toLocal(batch, mappings);
                observer.accept(fragment, local);
                spool.put(local);
                return local;
            });
        }
    }
}
