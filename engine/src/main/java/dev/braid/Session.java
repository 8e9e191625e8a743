package dev.braid;

import dev.braid.spi.WriteRequest;
import java.time.ZoneId;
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

    /** Reads a statement once, to run it many times, or to describe, limit or cancel it on its own. */
    Prepared prepare(String sql);

    /**
     * Opens a writer for a table, which is atomic unless {@code enable_odbc_transcation} is off or the table's plugin
     * streams by default. The caller closes it.
     *
     * @param table the table's name, as SQL spells it
     * @param columns the columns of each row; none means all
     * @param options overrides for the plugin's own properties of the table's catalog
     */
    TableWriter writer(String table, List<String> columns, Map<String, String> options);

    /**
     * Opens a writer that appends all its rows or none, replaces the table's rows, or streams rows that become visible
     * as they go. The caller closes it.
     */
    TableWriter writer(String table, List<String> columns, Map<String, String> options, WriteRequest.Mode mode);

    /**
     * Runs a job file, and returns the number of rows written. It takes ADMIN on everything, since it makes a catalog.
     *
     * @param json has the query in {@code job.reader.query}, and in {@code job.writer} a target that a plugin understands
     */
    long runJob(String json);

    /** Stops this session's running statements, at their sources too. */
    void cancel();

    /** How far this session's latest statement has come. */
    Progress progress();

    /** The user whose privileges apply. */
    String user();

    /** The variable {@code time_zone}. */
    ZoneId zone();

    /** Makes a catalog the current one, as SWITCH does. */
    void use(String catalog);

    /** Makes a database and its catalog the current ones, as USE does. */
    void use(String catalog, String database);

    /** The current catalog, if one was chosen. */
    Optional<String> catalog();

    /** The current database, if one was chosen. */
    Optional<String> database();

    /** Cancels and closes whatever is still open. */
    @Override
    void close();
}
