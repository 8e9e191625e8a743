package dev.braid;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A user's current catalog, database and variables. Any thread may call it, and several of its results may be open at
 * once. Every failure is a {@link dev.braid.spi.data.BraidException}.
 */
public interface Session extends AutoCloseable {
    /**
     * Runs one statement. A query's rows stream as the result is read; any other statement is done when this returns.
     *
     * @param parameters a value for each {@code ?}, of the Java classes that {@link dev.braid.spi.data.Kind} names
     * @return the result, which the caller closes
     */
    Result execute(String sql, @Nullable Object... parameters);

    /** Runs a statement that gives no rows, and returns the number of rows that it changed. */
    long update(String sql, @Nullable Object... parameters);

    /**
     * Opens a writer for a table. The caller closes it.
     *
     * @param table the table's name, as SQL spells it
     * @param columns the columns of each row; none means all
     * @param options overrides for the write options of the table's catalog
     */
    TableWriter writer(String table, List<String> columns, Map<String, String> options);

    /** Stops this session's running statements, at their sources too. */
    void cancel();

    /** How far this session's latest statement has come. */
    Progress progress();

    /** The current catalog, if one was chosen. */
    Optional<String> catalog();

    /** The current database, if one was chosen. */
    Optional<String> database();

    /** Cancels and closes whatever is still open. */
    @Override
    void close();
}
