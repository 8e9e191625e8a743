package dev.braid;

import static java.util.Objects.requireNonNull;

import dev.braid.execution.Destination;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Quotes;
import dev.braid.statement.Parsed;
import dev.braid.statement.RunJob;
import dev.braid.statement.Services;
import dev.braid.statement.SessionState;
import dev.braid.statement.Task;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A {@link Session} of a running engine. */
final class EngineSession implements Session {
    private final Services services;
    private final Activities activities;
    private final AtomicReference<SessionState> state;
    private volatile @Nullable Activity latest;
    private volatile boolean closed;

    EngineSession(Services services, Activities activities, SessionState initial) {
        this.services = services;
        this.activities = activities;
        this.state = new AtomicReference<>(initial);
    }

    @Override
    public Result execute(String sql, @Nullable Object... parameters) {
        return prepare(sql).execute(parameters);
    }

    @Override
    public long update(String sql, @Nullable Object... parameters) {
        return prepare(sql).update(parameters);
    }

    @Override
    public SessionStatement prepare(String sql) {
        checkOpen();
        try {
            return new SessionStatement(this, Task.guarded(() -> Parsed.of(sql, services.settings())));
        } catch (BraidException e) {
            // Listeners and metrics learn of this failure as of any other.
            start(this, sql, List.of(), Duration.ZERO).stop(e);
            throw e;
        }
    }

    @Override
    public TableWriter writer(String table, List<String> columns, Map<String, String> options) {
        return openWriter(table, columns, options, null);
    }

    @Override
    public TableWriter writer(String table, List<String> columns, Map<String, String> options, WriteRequest.Mode mode) {
        return openWriter(table, columns, options, mode);
    }

    @Override
    public long runJob(String json) {
        return start(this, "-- job", List.of(), state().timeout()).lastStep(task -> task.execute(new RunJob(json)));
    }

    private TableWriter openWriter(
            String table, List<String> columns, Map<String, String> options, WriteRequest.@Nullable Mode mode) {
        Activity activity = start(this, "-- table writer for " + table, List.of(), Duration.ZERO);
        return activity.step(task -> {
            Destination destination = task.destination(table, columns, options, mode);
            return new BatchingWriter(activity, destination, task.run().write(destination));
        });
    }

    @Override
    public void cancel() {
        cancel(this);
    }

    @Override
    public Progress progress() {
        Activity activity = latest;
        return activity == null ? new Progress(0, 0) : activity.progress();
    }

    @Override
    public String user() {
        return state().user();
    }

    @Override
    public ZoneId zone() {
        return state().zone();
    }

    @Override
    public void use(String catalog) {
        update("SWITCH " + Quotes.name(catalog));
    }

    @Override
    public void use(String catalog, String database) {
        update("USE " + Quotes.name(List.of(catalog, database)));
    }

    @Override
    public Optional<String> catalog() {
        return Optional.ofNullable(state().catalog());
    }

    @Override
    public Optional<String> database() {
        return Optional.ofNullable(state().database());
    }

    @Override
    public void close() {
        closed = true;
        activities.abandon(activity -> activity.belongsTo(this));
    }

    SessionState state() {
        return requireNonNull(state.get());
    }

    Activity start(Object owner, String sql, List<@Nullable Object> parameters, Duration timeout) {
        checkOpen();
        Activity activity = new Activity(activities, this, owner, sql, new Task(services, state, parameters, timeout));
        activities.add(activity);
        latest = activity;
        // A close that ran since the first check may have missed this activity.
        return activity.step(task -> {
            checkOpen();
            return activity;
        });
    }

    void cancel(Object owner) {
        activities.cancel(activity -> activity.belongsTo(owner));
    }

    private void checkOpen() {
        activities.checkOpen();
        if (closed) {
            throw new BraidException(ErrorCode.CLOSED, "The session is closed");
        }
    }
}
