package dev.braid.jdbc;

import dev.braid.Prepared;
import dev.braid.Session;
import dev.braid.spi.data.ErrorCode;
import java.sql.Array;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A session, which {@link #unwrap} gives too. */
final class BraidConnection extends AbstractConnection {
    private final String url;
    private final SharedEngines.Share share;
    private final Session session;
    private volatile boolean closed;
    private volatile boolean readOnly;

    BraidConnection(String url, SharedEngines.Share share, Session session) {
        this.url = url;
        this.share = share;
        this.session = session;
    }

    String url() {
        return url;
    }

    Session session() throws SQLException {
        if (closed) {
            throw Failures.closed("connection");
        }
        return session;
    }

    Prepared prepare(String sql) throws SQLException {
        return Failures.translating(() -> session().prepare(sql));
    }

    @Override
    public Statement createStatement() throws SQLException {
        session();
        return new BraidStatement(this);
    }

    @Override
    public PreparedStatement prepareStatement(String sql) throws SQLException {
        return new BraidPreparedStatement(this, prepare(sql));
    }

    @Override
    public DatabaseMetaData getMetaData() throws SQLException {
        session();
        return BraidDatabaseMetaData.of(this);
    }

    @Override
    public Array createArrayOf(String typeName, @Nullable Object[] elements) throws SQLException {
        return Failures.translating(() -> BraidArray.of(
                typeName, Parameters.list(Arrays.asList(elements), session().zone())));
    }

    @Override
    public @Nullable String getCatalog() throws SQLException {
        return session().catalog().orElse(null);
    }

    @Override
    public void setCatalog(@Nullable String catalog) throws SQLException {
        if (catalog != null && !catalog.isEmpty() && !catalog.equals(getCatalog())) {
            Failures.run(() -> session.use(catalog));
        }
    }

    @Override
    public @Nullable String getSchema() throws SQLException {
        return session().database().orElse(null);
    }

    @Override
    public void setSchema(@Nullable String schema) throws SQLException {
        if (schema == null || schema.isEmpty()) {
            return;
        }
        String catalog = getCatalog();
        if (catalog == null) {
            throw Failures.of(ErrorCode.CATALOG_NOT_FOUND, "Choose a catalog before the schema '" + schema + "'");
        }
        Failures.run(() -> session.use(catalog, schema));
    }

    @Override
    public boolean isReadOnly() {
        return readOnly;
    }

    /** Only a hint, as JDBC says. The catalog property {@code read_only} refuses writes. */
    @Override
    public void setReadOnly(boolean hint) {
        readOnly = hint;
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        return type == Session.class ? type.cast(session()) : super.unwrap(type);
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return type == Session.class || super.isWrapperFor(type);
    }

    @Override
    public boolean isValid(int timeoutSeconds) {
        return !closed;
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    @Override
    public void close() throws SQLException {
        closed = true;
        try (share) {
            Failures.run(session::close);
        }
    }
}
