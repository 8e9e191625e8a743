package dev.braid.statement;

import static java.util.Objects.requireNonNull;

import dev.braid.access.Privilege;
import dev.braid.access.Resource;
import dev.braid.catalog.CatalogScope;
import dev.braid.catalog.Catalogs;
import dev.braid.catalog.Secrets;
import dev.braid.catalog.Settings;
import dev.braid.catalog.Source;
import dev.braid.catalog.Table;
import dev.braid.execution.BatchStream;
import dev.braid.execution.Destination;
import dev.braid.execution.QueryPlan;
import dev.braid.execution.Run;
import dev.braid.plan.PlanContext;
import dev.braid.plan.Planner;
import dev.braid.remote.Expression.Symbol;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One run of a statement, and all that the statement can reach. One thread drives it; any thread may cancel or close
 * it. Whatever goes wrong in it, even an {@link Error}, comes out as a {@link BraidException}.
 */
public final class Task implements AutoCloseable {
    /** The failures that can come of planning with columns that a table no longer has. */
    private static final Set<ErrorCode> SIGNS_OF_CHANGE = EnumSet.of(
            ErrorCode.TABLE_NOT_FOUND,
            ErrorCode.COLUMN_NOT_FOUND,
            ErrorCode.INVALID_STATEMENT,
            ErrorCode.TYPE_MISMATCH,
            ErrorCode.UNSUPPORTED_TYPE,
            ErrorCode.INVALID_VALUE,
            ErrorCode.VALUE_OUT_OF_RANGE);

    private static final Duration UNDO_TIMEOUT = Duration.ofSeconds(30);

    private final Services services;
    private final AtomicReference<SessionState> liveSession;
    private final SessionState session;
    private final List<@Nullable Object> parameters;
    private final Instant startedAt = Instant.now();
    private final CatalogScope scope;
    private final Run run;
    private final Resolver resolver;

    /** Starts the clock. A timeout of zero is none. The caller closes the task. */
    public Task(
            Services services,
            AtomicReference<SessionState> session,
            List<@Nullable Object> parameters,
            Duration timeout) {
        this.services = services;
        this.liveSession = session;
        this.session = requireNonNull(session.get());
        this.parameters = parameters;
        this.scope = services.catalogs().scope();
        this.run = services.runner().start(this.session.zone(), timeout);
        this.resolver = new Resolver(scope, services.access(), this.session, run);
    }

    /** Plans a query. Its sources start work when the answer is first read. */
    public Answer open(Statement.Query query) {
        return new Answer(this, query);
    }

    public List<Symbol> describe(Statement.Query query) {
        return attempt(() -> query.columns(this));
    }

    public long execute(Statement.Command command) {
        return attempt(() -> command.execute(this));
    }

    /** Runs a command that {@linkplain Statement.Command#takesBatches takes batches}. */
    public long[] executeAll(Statement.Command command, List<List<@Nullable Object>> sets) {
        return attempt(() -> command.executeAll(this, sets));
    }

    /** Where a table writer's rows go. With no mode, the target's plugin chooses one. */
    public Destination destination(
            String table, List<String> columns, Map<String, String> options, WriteRequest.@Nullable Mode mode) {
        return attempt(() -> {
            Destination destination =
                    WriteTarget.of(table, columns, options).resolve(this, mode == null ? session.appendMode() : mode);
            requireCurrent(destination.table());
            return mode == null ? destination.inWriterMode() : destination;
        });
    }

    /** Reads and writes for this task, counts its rows, and cancels it. */
    public Run run() {
        return run;
    }

    @Override
    public void close() {
        try (scope) {
            run.close();
        }
    }

    /** Does some work, and turns whatever it throws into the failure of this statement alone. */
    public static <T extends @Nullable Object> T guarded(Supplier<T> work) {
        try {
            return work.get();
        } catch (BraidException e) {
            throw e;
        } catch (StackOverflowError e) {
            throw new BraidException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The statement is nested too deeply for this thread's stack. Simplify it");
        } catch (OutOfMemoryError e) {
            throw new BraidException(
                    ErrorCode.OUT_OF_RESOURCES,
                    "The JVM ran out of memory (" + e.getMessage() + "). Raise -Xmx, or do less at once",
                    e);
        } catch (RuntimeException | Error e) {
            throw new BraidException(
                    ErrorCode.INTERNAL_ERROR, "A fault in Braid or a plugin: " + Secrets.mask(e.toString()), e);
        }
    }

    <T> T attempt(Supplier<T> work) {
        return attempt(work, work);
    }

    /** Does some work and, if that fails because a table has changed at its source, the other with fresh metadata. */
    <T extends @Nullable Object> T attempt(Supplier<T> work, Supplier<T> again) {
        try {
            return guarded(work);
        } catch (BraidException failure) {
            if (!metadataWasStale(failure)) {
                throw failure;
            }
            return guarded(again);
        }
    }

    /** Fails, in the way that makes the task try again, if a table has changed at its source. */
    void requireCurrent(Table table) {
        if (!resolver.isCurrent(table)) {
            table.source().forget(table);
            throw new BraidException(
                    ErrorCode.SCHEMA_CHANGED, "The columns of " + table.name() + " keep changing. Try again");
        }
    }

    SessionState session() {
        return session;
    }

    /** Changes the session for the statements that start from now on. */
    void changeSession(UnaryOperator<SessionState> change) {
        liveSession.updateAndGet(change);
    }

    List<@Nullable Object> parameters() {
        return parameters;
    }

    Instant startedAt() {
        return startedAt;
    }

    Resolver resolver() {
        return resolver;
    }

    Settings settings() {
        return services.settings();
    }

    Catalogs catalogs() {
        return services.catalogs();
    }

    /** The catalogs, once the user's right to change the named ones is checked. */
    Catalogs administer(String... catalogs) {
        Arrays.stream(catalogs).forEach(catalog -> resolver.require(Privilege.ADMIN, Resource.of(catalog)));
        return services.catalogs();
    }

    /** Adds a catalog that ends with this task. */
    void addCatalog(String name, Map<String, String> properties) {
        scope.add(name, properties);
    }

    /** Uses the planner, which may wait for a source's estimates. */
    <T> T plan(Function<Planner, T> work) {
        Planner planner = services.planner().get();
        return run.interruptibly(() -> work.apply(planner));
    }

    PlanContext planContext() {
        return new SessionPlanContext(this, parameters);
    }

    /** Runs a plan to its end. */
    void read(QueryPlan plan, Consumer<Batch> consumer) {
        try (BatchStream rows = run.query(plan)) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                consumer.accept(batch);
            }
        }
    }

    /** Runs a plan that gives exactly one row. */
    Batch onlyRow(QueryPlan plan) {
        List<Batch> batches = new ArrayList<>();
        read(plan, batches::add);
        return batches.get(0);
    }

    /** Runs a source's own SQL even if this task was cancelled or its thread interrupted, to undo what it has begun. */
    void undo(Source source, String sql) {
        boolean interrupted = Thread.interrupted();
        try (Run cleanUp = services.runner().start(session.zone(), UNDO_TIMEOUT)) {
            cleanUp.execute(source, sql);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private boolean metadataWasStale(BraidException failure) {
        if (failure.code() == ErrorCode.SCHEMA_CHANGED) {
            return true;
        }
        try {
            return SIGNS_OF_CHANGE.contains(failure.code())
                    && run.rowsWritten() == 0
                    && guarded(resolver::forgetChangedTables);
        } catch (BraidException e) {
            failure.addSuppressed(e);
            return false;
        }
    }
}
