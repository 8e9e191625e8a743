package dev.braid.execution;

import dev.braid.catalog.Source;
import dev.braid.spi.TableName;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.ErrorCode;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One statement: its queries and writes, its progress, and the means to stop it. Any thread may cancel it, close it and
 * ask for its progress.
 *
 * <p>{@link ErrorCode#SCHEMA_CHANGED} comes before any row was given or written, so the caller may plan again and go on
 * with the same run.
 */
public final class Run implements AutoCloseable {
    private final Runner.Shared shared;
    private final Scope scope;
    private final ZoneId zone;
    private final Links links;
    private final Meter meter = new Meter();

    Run(Runner.Shared shared, Scope scope, ZoneId zone) {
        this.shared = shared;
        this.scope = scope;
        this.zone = zone;
        this.links = new Links(shared.watchdog());
    }

    /** The rows of a plan. The caller closes them. */
    public BatchStream query(QueryPlan plan) {
        return query(plan, scope.child());
    }

    /** Writes the rows of a plan, and returns their number. */
    public long insert(Destination destination, QueryPlan plan) {
        // A source without snapshots would feed the write its own rows, or wait for its locks.
        boolean readFirst =
                plan.fragments().stream().anyMatch(part -> part.source().equals(destination.source()));
        Scope writing = scope.child();
        try (TableWrite write = write(destination, null, writing, readFirst, true)) {
            try (BatchStream rows = query(plan, writing.child())) {
                for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                    write.write(batch);
                }
            } catch (RuntimeException e) {
                throw write.giveUp(e);
            }
            return write.commit();
        }
    }

    /** Begins a write whose rows the caller supplies. The caller closes it. */
    public TableWrite write(Destination destination) {
        // Streamed rows must not wait for a commit that may be hours away.
        return write(destination, null, scope.child(), false, destination.mode() != WriteRequest.Mode.STREAM);
    }

    /** Begins a write whose rows other processes supply. The caller closes it. */
    public JointWrite writeJointly(Destination destination) {
        return new JointWrite(
                loader(destination, null, scope, guard()), shared.staging().stage(destination));
    }

    /** Begins one part of a {@link JointWrite}, under a number that no other has. The caller closes it. */
    public TableWrite writePart(Destination destination, TableName joint, long number) {
        return write(destination, Staging.part(joint, number), scope.child(), false, false);
    }

    /** Drops a part that will not be taken, since its joint write may be over already. This works after a cancel too. */
    public void dropPart(Source source, TableName joint, long number) {
        shared.staging().drop(source, Staging.part(joint, number));
    }

    /** Does work with a name for a staging table. A table of that name is dropped afterwards, even after a crash. */
    public long withStagingName(Source source, String database, ToLongFunction<TableName> work) {
        try (Staging.Stage stage = shared.staging().stage(source, database)) {
            return work.applyAsLong(stage.reserveName());
        }
    }

    /** Runs a statement of a source's own that gives no rows, and returns the number of rows that it changed. */
    public long execute(Source source, String sql) {
        return execute(source, sql, link -> {});
    }

    /** The same for a user's own statement, after which the connection is ended, since its settings may have changed. */
    public long passThrough(Source source, String sql) {
        return execute(source, sql, Link::discard);
    }

    /** Asks a catalog something that may block, so that a cancel or timeout ends the wait and the work. */
    public <T> T await(Supplier<T> work) {
        Scope waiting = scope.child();
        try {
            return waiting.await(waiting.ask(work));
        } finally {
            waiting.stop(ErrorCode.CLOSED, "The wait is over");
        }
    }

    /** The same on this thread, for work that seldom has to ask. A cancel or timeout interrupts it. */
    public <T> T interruptibly(Supplier<T> work) {
        return Interrupter.during(scope, work);
    }

    /** Stops the statement, at its sources too. This does not block. */
    public void cancel() {
        scope.stop(ErrorCode.CANCELLED, "The statement was cancelled");
    }

    /** Throws if the statement was cancelled, has timed out or is closed. */
    public void check() {
        scope.check();
    }

    public long rowsRead() {
        return meter.rowsRead();
    }

    public long rowsWritten() {
        return meter.rowsWritten();
    }

    /** Lines for EXPLAIN ANALYZE: a fragment's rows and time, and the SQL sent where it differs from the plan's. */
    public List<String> notes(int fragmentId) {
        return meter.notes(fragmentId);
    }

    /** Stops any work that is left. */
    @Override
    public void close() {
        scope.close();
    }

    private long execute(Source source, String sql, Consumer<Link> prepare) {
        try (Link link = links.open(source, scope)) {
            prepare.accept(link);
            long count = link.commit("the statement", () -> link.execute(sql));
            meter.wrote(count);
            return count;
        }
    }

    private BatchStream query(QueryPlan plan, Scope reading) {
        meter.expect(plan.fragments());
        return new QueryStream(reading, () -> {
            if (plan instanceof QueryPlan.Constant constant) {
                return Batches.of(constant.batches());
            }
            Scans scans = new Scans(shared, reading, links, guard(), meter, new Instants(zone));
            if (plan instanceof QueryPlan.Local local) {
                return shared.local().database().run(local, scans, reading);
            }
            return scans.stream(plan.fragments()).get(0);
        });
    }

    private TableWrite write(
            Destination destination, @Nullable TableName part, Scope writing, boolean readFirst, boolean mayBeSmall) {
        SchemaGuard guard = guard();
        return new TableWrite(
                destination,
                writing,
                new RowConverter(destination.columns(), zone),
                shared.spools().forWrite(writing, readFirst),
                loader(destination, part, writing, guard),
                guard,
                mayBeSmall);
    }

    private Loader loader(Destination destination, @Nullable TableName part, Scope writing, SchemaGuard guard) {
        return new Loader(destination, part, writing, links, guard, shared.staging(), meter);
    }

    private SchemaGuard guard() {
        return new SchemaGuard(shared.schemas(), scope, links);
    }
}
