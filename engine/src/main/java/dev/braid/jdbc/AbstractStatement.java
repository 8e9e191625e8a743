package dev.braid.jdbc;

import static dev.braid.jdbc.Failures.unsupported;

import dev.braid.Script;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The part of a statement that runs nothing: overloads, fixed answers and refusals. */
abstract class AbstractStatement implements Statement, Unwrapping {
    @Override
    public int executeUpdate(String sql) throws SQLException {
        return narrow(executeLargeUpdate(sql));
    }

    @Override
    public int getUpdateCount() throws SQLException {
        return narrow(getLargeUpdateCount());
    }

    @Override
    public int[] executeBatch() throws SQLException {
        return Arrays.stream(executeLargeBatch())
                .mapToInt(AbstractStatement::narrow)
                .toArray();
    }

    @Override
    public int getMaxRows() throws SQLException {
        return narrow(getLargeMaxRows());
    }

    @Override
    public void setMaxRows(int max) throws SQLException {
        setLargeMaxRows(max);
    }

    @Override
    public boolean getMoreResults() throws SQLException {
        return getMoreResults(CLOSE_CURRENT_RESULT);
    }

    @Override
    public boolean execute(String sql, int keys) throws SQLException {
        noKeys(keys);
        return execute(sql);
    }

    @Override
    public int executeUpdate(String sql, int keys) throws SQLException {
        noKeys(keys);
        return executeUpdate(sql);
    }

    @Override
    public long executeLargeUpdate(String sql, int keys) throws SQLException {
        noKeys(keys);
        return executeLargeUpdate(sql);
    }

    @Override
    public int getResultSetType() {
        return ResultSet.TYPE_FORWARD_ONLY;
    }

    @Override
    public int getResultSetConcurrency() {
        return ResultSet.CONCUR_READ_ONLY;
    }

    @Override
    public int getResultSetHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public int getFetchDirection() {
        return ResultSet.FETCH_FORWARD;
    }

    @Override
    public void setFetchDirection(int hint) {}

    @Override
    public int getFetchSize() {
        return 0;
    }

    @Override
    public void setFetchSize(int hint) {}

    @Override
    public boolean isPoolable() {
        return false;
    }

    @Override
    public void setPoolable(boolean hint) {}

    @Override
    public void setEscapeProcessing(boolean enable) {}

    @Override
    public int getMaxFieldSize() {
        return 0;
    }

    @Override
    public @Nullable SQLWarning getWarnings() {
        return null;
    }

    @Override
    public void clearWarnings() {}

    @Override
    public String enquoteLiteral(String text) {
        return Script.quoteText(text);
    }

    @Override
    public String enquoteNCharLiteral(String text) {
        return Script.quoteText(text);
    }

    @Override
    public String enquoteIdentifier(String name, boolean always) {
        return Script.quoteName(name);
    }

    @Override
    public void setMaxFieldSize(int max) throws SQLException {
        if (max != 0) {
            throw unsupported("cutting values short");
        }
    }

    @Override
    public void setCursorName(String name) throws SQLException {
        throw unsupported("named cursors");
    }

    @Override
    public ResultSet getGeneratedKeys() throws SQLException {
        throw noKeys();
    }

    @Override
    public boolean execute(String sql, int[] keys) throws SQLException {
        throw noKeys();
    }

    @Override
    public boolean execute(String sql, String[] keys) throws SQLException {
        throw noKeys();
    }

    @Override
    public int executeUpdate(String sql, int[] keys) throws SQLException {
        throw noKeys();
    }

    @Override
    public int executeUpdate(String sql, String[] keys) throws SQLException {
        throw noKeys();
    }

    static int narrow(long count) {
        return (int) Math.min(count, Integer.MAX_VALUE);
    }

    static void noKeys(int keys) throws SQLException {
        if (keys != NO_GENERATED_KEYS) {
            throw noKeys();
        }
    }

    static SQLException noKeys() {
        return unsupported("generated keys");
    }
}
