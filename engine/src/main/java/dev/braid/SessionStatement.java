package dev.braid;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.statement.Parsed;
import dev.braid.statement.Statement;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link Prepared} statement of a session. */
final class SessionStatement implements Prepared {
    private final EngineSession session;
    private final Parsed parsed;
    private volatile Duration timeout = Duration.ZERO;

    SessionStatement(EngineSession session, Parsed parsed) {
        this.session = session;
        this.parsed = parsed;
    }

    @Override
    public int parameterCount() {
        return parsed.parameterCount();
    }

    @Override
    public boolean givesRows() {
        return parsed.statement() instanceof Statement.Query;
    }

    @Override
    public List<Column> describe(@Nullable Object... parameters) {
        if (!(parsed.statement() instanceof Statement.Query query)) {
            return List.of();
        }
        List<@Nullable Object> values = checked(parameters.length == 0 ? new Object[parameterCount()] : parameters);
        return QueryResult.columns(
                start("-- describe\n" + parsed.sql(), values).lastStep(task -> task.describe(query)));
    }

    @Override
    public Result execute(@Nullable Object... parameters) {
        if (!(parsed.statement() instanceof Statement.Query query)) {
            return new UpdateResult(update(parameters));
        }
        Activity activity = start(parsed.sql(), checked(parameters));
        return new QueryResult(activity, activity.step(task -> task.open(query)));
    }

    long update(@Nullable Object... parameters) {
        Statement.Command command = command();
        return start(parsed.sql(), checked(parameters)).lastStep(task -> task.execute(command));
    }

    @Override
    public boolean isBatchOneWrite() {
        return parsed.statement() instanceof Statement.Command command && command.takesBatches();
    }

    @Override
    public long[] executeBatch(List<@Nullable Object[]> parameters) {
        Statement.Command command = command();
        if (parameters.isEmpty() || !command.takesBatches()) {
            return parameters.stream().mapToLong(this::update).toArray();
        }
        List<List<@Nullable Object>> sets =
                parameters.stream().map(this::checked).toList();
        return start(parsed.sql(), sets.get(0)).lastStep(task -> task.executeAll(command, sets));
    }

    @Override
    public void timeout(Duration limit) {
        if (limit.isNegative()) {
            throw new BraidException(ErrorCode.INVALID_PARAMETER, "A timeout cannot be negative");
        }
        timeout = limit;
    }

    @Override
    public void cancel() {
        session.cancel(this);
    }

    private Activity start(String sql, List<@Nullable Object> parameters) {
        Duration own = timeout;
        return session.start(
                this, sql, parameters, own.isZero() ? session.state().timeout() : own);
    }

    private Statement.Command command() {
        if (parsed.statement() instanceof Statement.Command command) {
            return command;
        }
        throw new BraidException(ErrorCode.INVALID_STATEMENT, "This statement gives rows, so run it with execute");
    }

    // Java passes a lone null as the array itself.
    private List<@Nullable Object> checked(@Nullable Object @Nullable [] parameters) {
        @Nullable Object[] values = parameters == null ? new Object[1] : parameters.clone();
        if (values.length != parameterCount()) {
            throw new BraidException(
                    ErrorCode.INVALID_PARAMETER,
                    "The statement needs a value for each ?: it has " + parameterCount() + ", and was given "
                            + values.length);
        }
        return Arrays.asList(values);
    }
}
