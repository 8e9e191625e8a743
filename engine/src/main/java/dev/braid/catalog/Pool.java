package dev.braid.catalog;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.pool.HikariPool;
import dev.braid.spi.Connections;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.lang.reflect.Field;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A catalog's connections. Callers queue for a permit, so that waiting for a busy pool and waiting for a slow server are
 * told apart, and each has its own limit.
 */
final class Pool implements AutoCloseable {
    /** How often a caller who waits for a new connection looks whether the attempt has failed. */
    private static final int GLANCE_MILLIS = 10;

    static final int VALIDATION_MILLIS = 3000;

    private final PoolProperties properties;
    private final Failures failures;
    private final Connections connections;
    private final ConnectionFeed feed;
    private final Semaphore permits;
    private final ScheduledThreadPoolExecutor timer;
    private final HikariConfig config = new HikariConfig();
    private final HikariPool hikari;
    private volatile long lastUsed = System.nanoTime();

    /** Takes over the connection that opened the catalog. */
    Pool(Connector connector, Connection first, int idleSeconds) throws SQLException {
        this.properties = connector.configuration().pool();
        this.failures = connector.failures();
        this.connections = connector.connections();
        this.feed = new ConnectionFeed(connector, first);
        this.permits = new Semaphore(properties.getMaxSize(), true);
        this.timer = new ScheduledThreadPoolExecutor(1, connector.errands(), new ThreadPoolExecutor.DiscardPolicy());
        timer.setRemoveOnCancelPolicy(true);
        int halfLife = properties.getMaxLifeMillis() / 2;
        config.setPoolName("braid-" + connector.name());
        config.setDataSource(feed);
        config.setThreadFactory(connector.errands());
        config.setScheduledExecutor(timer);
        config.setInitializationFailTimeout(-1);
        config.setReadOnly(first.isReadOnly());
        config.setValidationTimeout(VALIDATION_MILLIS);
        config.setMinimumIdle(properties.getMinSize());
        config.setMaximumPoolSize(properties.getMaxSize());
        config.setMaxLifetime(properties.getMaxLifeMillis());
        config.setIdleTimeout(properties.getMinSize() < properties.getMaxSize() ? halfLife : 0);
        config.setKeepaliveTime(
                properties.isKeepAlive() ? Math.max(PoolProperties.SHORTEST_PERIOD_MILLIS, halfLife / 5) : 0);
        config.validate();
        this.hikari = new HikariPool(config);
        rememberWeakly(hikari);
        long period = SECONDS.toMillis(idleSeconds) / 10;
        var unused = timer.scheduleWithFixedDelay(() -> clearIfUnused(idleSeconds), period, period, MILLISECONDS);
    }

    /** A connection, for which the caller waits. Closing it runs the action. */
    Lease lease(Runnable afterClose) {
        try {
            if (!permits.tryAcquire(properties.getMaxWaitMillis(), MILLISECONDS)) {
                throw failures.of(new BraidException(
                        ErrorCode.POOL_EXHAUSTED,
                        "All " + properties.getMaxSize() + " connections stayed in use for "
                                + properties.getMaxWaitMillis()
                                + " ms. Close results when they are read, or raise connection_pool_max_size or "
                                + "connection_pool_max_wait_time"));
            }
        } catch (InterruptedException e) {
            throw failures.of(Errands.interrupted());
        }
        return withPermit(afterClose);
    }

    /** A connection, unless all are in use or the server takes no more than those that are. */
    @Nullable
    Lease tryLease(Runnable afterClose) {
        if (isContended() || !permits.tryAcquire()) {
            return null;
        }
        try {
            return withPermit(afterClose);
        } catch (BraidException e) {
            if (e.code() == ErrorCode.CONNECTION_FAILED && hikari.getActiveConnections() > 0) {
                return null;
            }
            throw e;
        }
    }

    boolean isContended() {
        return permits.hasQueuedThreads();
    }

    PoolMetrics metrics() {
        return new PoolMetrics(
                hikari.getActiveConnections(),
                hikari.getIdleConnections(),
                permits.getQueueLength(),
                properties.getMaxSize());
    }

    /** Ends the idle connections now, and the others when they come back. */
    void evictAll() {
        hikari.softEvictConnections();
    }

    @Override
    public void close() {
        boolean interrupted = Thread.interrupted();
        try {
            feed.close();
            hikari.shutdown();
        } catch (InterruptedException e) {
            interrupted = true;
        } finally {
            timer.shutdownNow();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /**
     * Hikari notes a thread's last connections in a thread-local variable that nothing clears. Each of the program's
     * threads would then keep every closed pool, and its driver's class loader. Hikari's switch to weak references is a
     * system property, which is not ours to set, so this sets the field behind it.
     */
    private static void rememberWeakly(HikariPool pool) {
        try {
            Field bag = HikariPool.class.getDeclaredField("connectionBag");
            Field weak = bag.getType().getDeclaredField("useWeakThreadLocals");
            bag.setAccessible(true);
            weak.setAccessible(true);
            weak.setBoolean(bag.get(pool), true);
        } catch (ReflectiveOperationException | RuntimeException e) {
            LoggerFactory.getLogger(Pool.class)
                    .warn("Set com.zaxxer.hikari.useWeakReferences=true to free closed pools", e);
        }
    }

    private Lease withPermit(Runnable afterClose) {
        try {
            config.setMinimumIdle(properties.getMinSize());
            return new Borrowed(borrow(), afterClose);
        } catch (SQLException | RuntimeException | Error e) {
            permits.release();
            throw failures.ofConnecting(Thread.currentThread().isInterrupted() ? Errands.interrupted() : e);
        }
    }

    private Connection borrow() throws SQLException {
        long start = System.nanoTime();
        long deadline = start + MILLISECONDS.toNanos((long) properties.getConnectTimeoutMillis() + VALIDATION_MILLIS);
        while (true) {
            try {
                return hikari.getConnection(GLANCE_MILLIS);
            } catch (SQLTransientConnectionException notYet) {
                feed.demand(start);
                if (System.nanoTime() - deadline > 0) {
                    throw new SQLException("No working connection came within connect_timeout_ms", notYet.getCause());
                }
            }
        }
    }

    private void clearIfUnused(int idleSeconds) {
        if (permits.availablePermits() == properties.getMaxSize()
                && System.nanoTime() - lastUsed > SECONDS.toNanos(idleSeconds)) {
            config.setMinimumIdle(0);
            evictAll();
        }
    }

    /** Hands out the driver's own connection, so Hikari sees neither its state nor its failures; this class does. */
    private final class Borrowed implements Lease {
        private final Connection pooled;
        private final Connection connection;
        private final Runnable afterClose;
        private final AtomicBoolean closed = new AtomicBoolean();
        private volatile boolean unfit;

        Borrowed(Connection pooled, Runnable afterClose) throws SQLException {
            this.pooled = pooled;
            this.connection = Discreet.unwrap(pooled.unwrap(Connection.class));
            this.afterClose = afterClose;
        }

        @Override
        public Connection connection() {
            return connection;
        }

        @Override
        public void discard() {
            unfit = true;
        }

        @Override
        public void abort() throws SQLException {
            connections.abort(connection);
        }

        @Override
        public void reset() {
            try {
                // Some drivers ask the server whether a connection is read-only, so only a transaction is looked into.
                if (!connection.isClosed() && !connection.getAutoCommit()) {
                    connection.rollback();
                    connection.setAutoCommit(true);
                    if (connection.isReadOnly() != config.isReadOnly()) {
                        connection.setReadOnly(config.isReadOnly());
                    }
                }
            } catch (SQLException | RuntimeException | Error e) {
                unfit = true;
            }
        }

        @Override
        public void close() {
            if (closed.getAndSet(true)) {
                return;
            }
            try {
                if (unfit || !giveBack()) {
                    hikari.evictConnection(pooled);
                }
            } finally {
                lastUsed = System.nanoTime();
                permits.release();
                afterClose.run();
            }
        }

        private boolean giveBack() {
            reset();
            try {
                if (unfit || connection.isClosed()) {
                    return false;
                }
                connection.clearWarnings();
                pooled.close();
                return true;
            } catch (SQLException | RuntimeException | LinkageError e) {
                return false;
            }
        }
    }
}
