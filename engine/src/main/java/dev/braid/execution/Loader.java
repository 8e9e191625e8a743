package dev.braid.execution;

import dev.braid.catalog.Source;
import dev.braid.spi.RowSink;
import dev.braid.spi.TableName;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.WriteRequest.Mode;
import dev.braid.spi.Writes;
import dev.braid.spi.Writes.Atomicity;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sends the converted rows of one write to its source, all or none of them where the mode asks for that. */
final class Loader {
    private final Destination destination;
    private final Source source;
    private final Scope scope;
    private final Links links;
    private final SchemaGuard guard;
    private final Staging staging;
    private final Meter meter;
    private final @Nullable TableName part;
    private volatile boolean committing;
    private long sent;

    /** With a part, the rows go to a new staging table of that name, for {@link #publishParts} to move. */
    Loader(
            Destination destination,
            @Nullable TableName part,
            Scope scope,
            Links links,
            SchemaGuard guard,
            Staging staging,
            Meter meter) {
        this.destination = destination;
        this.part = part;
        this.source = destination.source();
        this.scope = scope;
        this.links = links;
        this.guard = guard;
        this.staging = staging;
        this.meter = meter;
    }

    String description() {
        return "the write to " + destination.table().name();
    }

    /** Whether rows may have become visible. Once the scope has stopped, a no is final. Any thread may ask. */
    boolean mayHaveCommitted() {
        return committing || destination.mode() == Mode.STREAM;
    }

    long loadLarge(Batches rows) {
        guard.verify(List.of(destination.table()), scope);
        links.awaitReaders(scope);
        WriteRequest request = destination.request(false);
        return part == null ? load(rows, request) : loadPart(rows, request, part);
    }

    /** Moves the rows of some parts to the destination at once. The reserved name is free for merging them. */
    long publishParts(List<TableName> parts, long rows, TableName reserved) {
        guard.verify(List.of(destination.table()), scope);
        WriteRequest request = destination.request(false);
        sent = rows;
        try (Link link = links.open(source, scope)) {
            if (atomicity(link, request) == Atomicity.TRANSACTION) {
                return inTransaction(link, request, () -> {
                    long moved = 0;
                    for (TableName staged : parts) {
                        moved += link.execute(request.insertFrom(staged));
                    }
                    return moved;
                });
            }
            link.run(() -> {
                writes().createStaging(link.connection(), request, reserved);
                for (TableName staged : parts) {
                    writes().publish(link.connection(), request.into(reserved), staged);
                }
            });
            return publish(link, request, reserved, rows);
        }
    }

    long loadSmall(Batches rows, long count) {
        WriteRequest request = destination.request(true);
        if (count > 1
                || request.mode() == Mode.OVERWRITE
                || !request.partitions().isEmpty()) {
            return load(rows, request);
        } else if (count == 0) {
            return 0;
        }
        // One row is all or nothing by itself, which spares the round trips of a transaction.
        try (Link link = links.open(source, scope)) {
            return requireAll(commit(link, () -> send(link, request, rows)), true);
        }
    }

    private long load(Batches rows, WriteRequest request) {
        try (Staging.Stage stage = staging.stage(destination);
                Link link = links.open(source, scope)) {
            Atomicity atomicity = atomicity(link, request);
            if (atomicity != Atomicity.SINK && !request.partitions().isEmpty()) {
                throw new BraidException(
                        ErrorCode.NOT_SUPPORTED,
                        "Catalog " + source.name()
                                + " cannot write to named partitions. Leave out the PARTITION clause");
            }
            boolean streaming = request.mode() == Mode.STREAM;
            return switch (atomicity) {
                case TRANSACTION ->
                    streaming ? inTransactions(link, request, rows) : inTransaction(link, request, rows);
                case STAGING -> streaming ? directly(link, request, rows) : staged(link, request, rows, stage);
                case SINK -> directly(link, request, rows);
            };
        }
    }

    private long loadPart(Batches rows, WriteRequest request, TableName table) {
        try (Link link = links.open(source, scope)) {
            link.run(() -> writes().createStaging(link.connection(), request, table));
            return atomicity(link, request) == Atomicity.TRANSACTION
                    ? inTransaction(link, request.into(table), rows)
                    : requireAll(link.call(() -> send(link, request.into(table), rows)), false);
        }
    }

    private Atomicity atomicity(Link link, WriteRequest request) {
        return link.call(() -> writes().atomicity(link.connection(), request));
    }

    private long inTransaction(Link link, WriteRequest request, Batches rows) {
        return inTransaction(link, request, () -> send(link, request, rows));
    }

    private long inTransaction(Link link, WriteRequest request, Link.Call<Long> insertion) {
        link.run(() -> {
            link.connection().setAutoCommit(false);
            if (request.mode() == Mode.OVERWRITE) {
                link.execute("DELETE FROM " + request.tableSql());
            }
        });
        long taken = requireAll(link.call(insertion), false);
        return commit(link, () -> {
            link.connection().commit();
            return taken;
        });
    }

    // A transaction for each batch is faster than one for each row, and tells exactly how many rows a failure leaves.
    private long inTransactions(Link link, WriteRequest request, Batches rows) {
        long committed = 0;
        try {
            for (Batch batch = next(link, rows); batch != null; batch = next(link, rows)) {
                committed += inTransaction(link, request, Batches.of(List.of(batch)));
            }
            return committed;
        } catch (BraidException e) {
            throw committed == 0 ? e : partial("keeps the first " + committed + " rows", e);
        }
    }

    private long staged(Link link, WriteRequest request, Batches rows, Staging.Stage stage) {
        WriteRequest filling = request.into(stage.reserveName());
        link.run(() -> writes().createStaging(link.connection(), request, filling.table()));
        return publish(link, request, filling.table(), requireAll(link.call(() -> send(link, filling, rows)), false));
    }

    private long publish(Link link, WriteRequest request, TableName staged, long taken) {
        scope.check();
        try {
            return commit(link, () -> {
                writes().publish(link.connection(), request, staged);
                return taken;
            });
        } catch (BraidException e) {
            throw Link.isVerdict(e) ? e : partial("cannot roll back, and may have been changed in part", e);
        }
    }

    private long directly(Link link, WriteRequest request, Batches rows) {
        try {
            return requireAll(
                    link.call(() -> {
                        try (RowSink sink = fill(link, request, rows)) {
                            return commit(link, sink::finish);
                        }
                    }),
                    true);
        } catch (BraidException e) {
            boolean visible = request.mode() == Mode.STREAM && sent > 0 && !Link.isVerdict(e);
            throw visible ? partial("may keep some of the " + sent + " rows that were sent", e) : e;
        }
    }

    private long commit(Link link, Link.Call<Long> work) {
        committing = true;
        return link.commit(description(), work);
    }

    private long send(Link link, WriteRequest request, Batches rows) throws SQLException {
        try (RowSink sink = fill(link, request, rows)) {
            return sink.finish();
        }
    }

    private RowSink fill(Link link, WriteRequest request, Batches rows) throws SQLException {
        sent = 0;
        RowSink sink = writes().open(link.connection(), request);
        link.cancelWith(sink::cancel);
        try {
            for (Batch batch = next(link, rows); batch != null; batch = next(link, rows)) {
                sent += batch.rowCount();
                sink.write(batch);
                meter.wrote(batch.rowCount());
            }
            return sink;
        } catch (Throwable e) {
            try (sink) {
                throw e;
            }
        }
    }

    private static @Nullable Batch next(Link link, Batches rows) {
        return link.<@Nullable Batch>elsewhere(rows::next);
    }

    private long requireAll(long taken, boolean committed) {
        if (taken == sent) {
            return taken;
        }
        String counts = destination.table().name() + " took " + taken + " rows of the " + sent + " sent";
        String cause = ". A trigger or rule may have dropped or redirected rows";
        throw committed
                ? new BraidException(ErrorCode.PARTIAL_WRITE, counts + ", and they cannot be taken back" + cause)
                : new BraidException(ErrorCode.SOURCE_ERROR, counts + ", so none were kept" + cause);
    }

    private BraidException partial(String state, BraidException cause) {
        String message =
                "The write failed, and " + destination.table().name() + " " + state + ". " + cause.getMessage();
        return new BraidException(Link.isVerdict(cause) ? cause.code() : ErrorCode.PARTIAL_WRITE, message, cause);
    }

    private Writes writes() {
        return source.dialect().writes();
    }
}
