package dev.braid.catalog;

import static dev.braid.spi.data.ErrorCode.CANCELLED;
import static dev.braid.spi.data.ErrorCode.CLOSED;
import static dev.braid.spi.data.ErrorCode.CONNECTION_FAILED;
import static dev.braid.spi.data.ErrorCode.LOGIN_FAILED;
import static dev.braid.spi.data.ErrorCode.POOL_EXHAUSTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.Rows;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class PoolTest extends CatalogFixture {
    private static final String FOR_EVER = "3600000";

    @Test
    void nothingConnectsUntilItIsNeeded() {
        WatchedPlugin plugin = new WatchedPlugin();
        catalogs = engine(List.of(plugin));
        assertThat(create("c").problem()).isEmpty();
        assertThat(plugin.calls).isEmpty();
        assertThat(catalogs.poolMetrics()).isEmpty();
    }

    @Test
    void aConnectionComesBackClean() throws SQLException {
        Catalog catalog = create("c", "connection_pool_max_size", "1");
        execute(catalog, "CREATE TABLE T(A INT)");
        Connection first;
        try (Lease lease = catalog.lease()) {
            first = lease.connection();
            first.setAutoCommit(false);
            Rows.execute(first, "INSERT INTO T VALUES (1)");
        }
        assertThat(select(catalog, "COUNT(*) FROM T")).isEqualTo("0");
        assertThat(closing(catalog.lease()).connection())
                .isSameAs(first)
                .isInstanceOf(org.h2.jdbc.JdbcConnection.class);
        assertThat(first.getAutoCommit()).isTrue();
    }

    @Test
    void aDiscardedOrDeadConnectionIsReplaced() throws Exception {
        Catalog catalog = create("c", "connection_pool_max_size", "1");
        Lease discarded = catalog.lease();
        discarded.discard();
        discarded.close();
        discarded.close();
        await("it is closed", discarded.connection()::isClosed);
        try (Lease lease = catalog.lease()) {
            lease.connection().close();
        }
        assertThat(closing(catalog.lease()).connection().isValid(5)).isTrue();
        assertThat(catalog.tryLease()).isNull();
    }

    @Test
    void aFullPoolRefusesAfterItsWaitTime() {
        Catalog catalog = create("c", "connection_pool_max_size", "1", "connection_pool_max_wait_time", "50");
        closing(catalog.lease());
        assertFails(POOL_EXHAUSTED, catalog::lease).hasMessageContainingAll("Catalog 'c'", "connection_pool_max_size");
    }

    @Test
    void aWaitShowsAndCanBeInterrupted() throws Exception {
        Catalog catalog = create("c", "connection_pool_max_size", "1", "connection_pool_max_wait_time", FOR_EVER);
        closing(catalog.lease());
        FutureTask<?> wait = new FutureTask<>(() -> assertFails(CANCELLED, catalog::lease));
        Thread waiter = new Thread(wait);
        waiter.start();
        await("the thread waits", catalog::isContended);
        assertThat(catalogs.poolMetrics()).containsEntry("c", new PoolMetrics(1, 0, 1, 1));
        waiter.interrupt();
        wait.get();
    }

    @Test
    void aWrongPasswordFailsWithItsCauseAndWithoutWaiting() throws SQLException {
        execute(create("admin"), "CREATE USER ME PASSWORD 'right' ADMIN");
        assertFails(LOGIN_FAILED, () -> define("c", "user", "me", "password", "wrong", "test_connection", "true"));
        Catalog catalog = create(
                "c",
                "user",
                "me",
                "password",
                "right",
                "connection_pool_max_wait_time",
                FOR_EVER,
                "connect_timeout_ms",
                FOR_EVER,
                "connection_pool_min_size",
                "0");
        closing(catalog.lease());

        execute(get("admin"), "ALTER USER ME SET PASSWORD 'other'");
        assertFails(LOGIN_FAILED, catalog::lease).hasMessageContainingAll("Catalog 'c'", "Wrong user name or password");
        execute(get("admin"), "ALTER USER ME SET PASSWORD 'right'");
        assertThat(select(catalog, "1")).isEqualTo("1");
    }

    @Test
    void aFailedSetUpLeaksNoConnectionAndIsRetriedOnlyOnDemand() throws Exception {
        WatchedPlugin plugin = new WatchedPlugin();
        catalogs = engine(List.of(plugin));
        Catalog catalog = create("c", "connection_pool_min_size", "0");
        Connection held = closing(catalog.lease()).connection();
        plugin.hook = call -> {
            throw new SQLException("too many clients", "53300");
        };
        for (int i = 0; i < 10; i++) {
            assertFails(CONNECTION_FAILED, catalog::lease).hasMessageContaining("too many clients");
        }
        assertThat(catalog.tryLease()).isNull();
        assertThat(plugin.calls).hasSize(12);
        assertThat(Rows.query(held, "SELECT 1 FROM INFORMATION_SCHEMA.SESSIONS", row -> 1))
                .hasSize(1);
    }

    @Test
    void aSilentSourceBlocksNeitherAnotherCatalogNorItsOwnDrop() throws Exception {
        ServerSocket silent = closing(new ServerSocket(0, 5, InetAddress.getByName("127.0.0.1")));
        String silentUrl = "jdbc:h2:tcp://127.0.0.1:" + silent.getLocalPort() + "/mem:x";
        Catalog stuck = create("stuck", "jdbc_url", silentUrl, "connect_timeout_ms", FOR_EVER);
        FutureTask<?> question = new FutureTask<>(() -> assertFails(CANCELLED, stuck::databases));
        Thread asker = new Thread(question);
        asker.start();
        closing(silent.accept());

        assertThat(create("healthy").databases()).containsExactly("PUBLIC");
        catalogs.drop("stuck", false);
        asker.interrupt();
        question.get();
        assertFails(CONNECTION_FAILED, create("hasty", "jdbc_url", silentUrl, "connect_timeout_ms", "200")::databases)
                .hasMessageContaining("did not answer within 200 ms");
    }

    @Test
    void aRunningStatementOutlivesAlterAndDrop() throws Exception {
        define("c");
        CatalogScope statement = catalogs.scope();
        Catalog running = statement.get("c");
        catalogs.alter("c", Map.of("connection_pool_max_size", "2"));
        catalogs.drop("c", false);

        assertThat(statement.get("c").poolSize()).isEqualTo(10);
        Lease lease = running.lease();
        statement.close();
        assertThat(lease.connection().isValid(5)).isTrue();
        lease.close();
        assertThat(lease.connection().isClosed()).isTrue();
        assertFails(CLOSED, running::lease);
    }

    @Test
    void statementsRunOnWhileTheirCatalogIsAlteredAndRefreshedAndLeaveNoConnection() throws Exception {
        Catalog watcher = create("watcher", "connection_pool_max_size", "1");
        execute(watcher, "CREATE TABLE T(A INT)");
        define("c", "connection_pool_max_wait_time", FOR_EVER);
        ExecutorService threads = Executors.newCachedThreadPool();
        closing(threads::shutdownNow);
        Callable<Void> reader = () -> {
            for (int i = 0; i < 100; i++) {
                try (CatalogScope scope = catalogs.scope()) {
                    assertThat(scope.get("c").table("PUBLIC", "T").columns()).hasSize(1);
                    assertThat(select(scope.get("c"), "COUNT(*) FROM T")).isEqualTo("0");
                }
            }
            return null;
        };
        List<Future<Void>> readers =
                Stream.generate(() -> threads.submit(reader)).limit(8).toList();
        for (int i = 0; !readers.stream().allMatch(Future::isDone); i++) {
            catalogs.alter("c", Map.of("connection_pool_max_size", Integer.toString(1 + i % 3)));
            catalogs.refresh("c");
        }
        for (Future<Void> done : readers) {
            done.get();
        }
        catalogs.drop("c", false);
        await(
                "only the watcher is connected",
                () -> select(watcher, "COUNT(*) FROM INFORMATION_SCHEMA.SESSIONS")
                        .equals("1"));
    }

    @Test
    void anUnusedPoolIsClearedAndFillsAgain() throws Exception {
        catalogs = engine("jdbc_connection_pool_cache_clear_time_sec", "1");
        Catalog catalog = create("c", "connection_pool_min_size", "3");
        catalog.lease().close();
        await(
                "the pool has its minimum",
                () -> catalog.poolMetrics().orElseThrow().idle() >= 3);
        await("the pool is empty", () -> catalog.poolMetrics().orElseThrow().idle() == 0);
        assertThat(select(catalog, "1")).isEqualTo("1");
    }
}
