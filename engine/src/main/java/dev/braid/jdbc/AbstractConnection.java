package dev.braid.jdbc;

import static dev.braid.jdbc.Failures.unsupported;

import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Struct;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The part of a connection that needs no session: overloads, fixed answers and refusals. */
abstract class AbstractConnection implements Connection, Unwrapping {
    @Override
    public Statement createStatement(int type, int concurrency) throws SQLException {
        plain(type, concurrency);
        return createStatement();
    }

    @Override
    public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
        return createStatement(type, concurrency);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency) throws SQLException {
        plain(type, concurrency);
        return prepareStatement(sql);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
            throws SQLException {
        return prepareStatement(sql, type, concurrency);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int keys) throws SQLException {
        AbstractStatement.noKeys(keys);
        return prepareStatement(sql);
    }

    @Override
    public void abort(Executor executor) throws SQLException {
        close();
    }

    @Override
    public String nativeSQL(String sql) {
        return sql;
    }

    @Override
    public @Nullable SQLWarning getWarnings() {
        return null;
    }

    @Override
    public void clearWarnings() {}

    @Override
    public int getHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public void setHoldability(int holdability) {}

    @Override
    public Map<String, Class<?>> getTypeMap() {
        return Map.of();
    }

    @Override
    public Properties getClientInfo() {
        return new Properties();
    }

    @Override
    public @Nullable String getClientInfo(String name) {
        return null;
    }

    @Override
    public void setClientInfo(String name, String value) {}

    @Override
    public void setClientInfo(Properties properties) {}

    @Override
    public int getNetworkTimeout() {
        return 0;
    }

    @Override
    public void setNetworkTimeout(Executor executor, int milliseconds) {}

    @Override
    public boolean getAutoCommit() {
        return true;
    }

    @Override
    public int getTransactionIsolation() {
        return TRANSACTION_NONE;
    }

    @Override
    public void setAutoCommit(boolean autoCommit) throws SQLException {
        if (!autoCommit) {
            throw noTransactions();
        }
    }

    @Override
    public void setTransactionIsolation(int level) throws SQLException {
        if (level != TRANSACTION_NONE) {
            throw noTransactions();
        }
    }

    @Override
    public void commit() throws SQLException {
        throw noTransactions();
    }

    @Override
    public void rollback() throws SQLException {
        throw noTransactions();
    }

    @Override
    public void rollback(Savepoint savepoint) throws SQLException {
        throw noTransactions();
    }

    @Override
    public Savepoint setSavepoint() throws SQLException {
        throw noTransactions();
    }

    @Override
    public Savepoint setSavepoint(String name) throws SQLException {
        throw noTransactions();
    }

    @Override
    public void releaseSavepoint(Savepoint savepoint) throws SQLException {
        throw noTransactions();
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int[] keys) throws SQLException {
        throw AbstractStatement.noKeys();
    }

    @Override
    public PreparedStatement prepareStatement(String sql, String[] keys) throws SQLException {
        throw AbstractStatement.noKeys();
    }

    @Override
    public CallableStatement prepareCall(String sql) throws SQLException {
        throw unsupported("prepareCall: run CALL as a plain statement");
    }

    @Override
    public CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
        return prepareCall(sql);
    }

    @Override
    public CallableStatement prepareCall(String sql, int type, int concurrency, int holdability) throws SQLException {
        return prepareCall(sql);
    }

    @Override
    public void setTypeMap(Map<String, Class<?>> types) throws SQLException {
        throw unsupported("type maps");
    }

    @Override
    public Struct createStruct(String typeName, Object[] attributes) throws SQLException {
        throw unsupported("createStruct");
    }

    @Override
    public Blob createBlob() throws SQLException {
        throw unsupported("createBlob: use setBytes");
    }

    @Override
    public Clob createClob() throws SQLException {
        throw unsupported("createClob: use setString");
    }

    @Override
    public NClob createNClob() throws SQLException {
        throw unsupported("createNClob: use setString");
    }

    @Override
    public SQLXML createSQLXML() throws SQLException {
        throw unsupported("createSQLXML: use setString");
    }

    private static SQLException noTransactions() {
        return unsupported("transactions: each statement commits by itself, so leave auto-commit on");
    }

    private static void plain(int type, int concurrency) throws SQLException {
        if (type != ResultSet.TYPE_FORWARD_ONLY || concurrency != ResultSet.CONCUR_READ_ONLY) {
            throw unsupported("results that scroll or can be updated");
        }
    }
}
