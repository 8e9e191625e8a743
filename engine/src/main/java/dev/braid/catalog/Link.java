package dev.braid.catalog;

import dev.braid.plugin.InstalledPlugin;
import dev.braid.spi.Dialect;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * A source that has answered: the plugin that takes it, its dialect and its pool.
 *
 * @param switched whether the connector was loaded for this link, which then closes it
 */
record Link(Connector connector, boolean switched, Dialect dialect, Pool pool) implements AutoCloseable {
    /** Something to find out on a connection. */
    @FunctionalInterface
    interface Question<T> {
        T answer(Connection connection) throws SQLException;
    }

    static Link open(Connector first, Settings settings) {
        return first.connecting(() -> {
            Connection probe = first.dial(first.url());
            Connection connection = probe;
            Connector chosen = first;
            try {
                InstalledPlugin plugin = first.choice().forServer(probe);
                boolean switched = !plugin.equals(first.plugin());
                if (switched) {
                    probe.close();
                    chosen = first.with(plugin);
                    connection = chosen.dial(chosen.url());
                }
                Dialect dialect = chosen.dialect(chosen.setUp(connection));
                return new Link(chosen, switched, dialect, new Pool(chosen, connection, settings.getPoolIdleSeconds()));
            } catch (Exception | Error e) {
                Errands.end(connection);
                if (!chosen.equals(first)) {
                    chosen.close();
                }
                throw e;
            }
        });
    }

    /** Asks for metadata within the catalog's time limit, and asks again if the pooled connection had died. */
    <T> T ask(Question<T> question) {
        try {
            return askOnce(question);
        } catch (BraidException e) {
            if (e.code() != ErrorCode.CONNECTION_LOST) {
                throw e;
            }
            return askOnce(question);
        }
    }

    /** A lost connection is seldom alone, so it ends the others too. */
    BraidException failure(Throwable cause) {
        BraidException failure = connector.failures().of(cause);
        if (failure.code() == ErrorCode.CONNECTION_LOST) {
            pool.evictAll();
        }
        return failure;
    }

    @Override
    public void close() {
        pool.close();
        if (switched) {
            connector.close();
        }
    }

    private <T> T askOnce(Question<T> question) {
        int millis = connector.configuration().pool().getMetadataTimeoutMillis();
        Lease lease = pool.lease(() -> {});
        try {
            return connector
                    .errands()
                    .run(
                            () -> answer(question, lease),
                            millis,
                            this::failure,
                            () -> new BraidException(
                                    ErrorCode.TIMED_OUT,
                                    "The source gave no metadata within " + millis
                                            + " ms. Check the server, or raise metadata_timeout_ms"));
        } catch (BraidException e) {
            if (e.code() == ErrorCode.TIMED_OUT || e.code() == ErrorCode.CANCELLED) {
                lease.discard();
                AutoCloseable abort = lease::abort;
                connector.errands().newThread(() -> Errands.end(abort)).start();
            }
            throw e;
        } finally {
            lease.close();
        }
    }

    private static <T> T answer(Question<T> question, Lease lease) throws SQLException {
        try {
            return question.answer(lease.connection());
        } finally {
            lease.reset();
        }
    }
}
