package dev.braid.doris.standin;

import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.io.IOException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;

/**
 * A stand-in for a Doris cluster on loopback, written from the protocol's documentation. It is not Doris. Loaded rows
 * are kept in memory, and queries are answered by a real MySQL from tables of its own.
 */
public final class StandIn implements AutoCloseable {
    /** The headers of each load that reached the BE. */
    public final List<Map<String, String>> requests = new CopyOnWriteArrayList<>();

    public final List<String> statements = new CopyOnWriteArrayList<>();

    final TestDatabase account = ServerKind.MYSQL.createDatabase();
    final Map<String, Table> tables = new HashMap<>();
    volatile long rowsInEachDiscardedLoad;

    private final Map<Fault, Integer> faults = new EnumMap<>(Fault.class);
    private final HttpSide http = new HttpSide(this);
    private final Listener frontend = new Listener(http::frontend);
    private final Listener backend = new Listener(http::backend);
    private final Listener sql = new Listener(new SqlSide(this)::serve);
    private final Listener dead = new Listener(client -> {});
    private volatile CountDownLatch hold = new CountDownLatch(1);

    public StandIn() {
        account.execute("DO 0"); // After one login over TLS, MySQL takes the password without it.
    }

    /** The database, through the FE's MySQL port. */
    public TestDatabase database() {
        return account.withUrl("jdbc:mysql://" + queryHost() + "/" + account.schema());
    }

    public String queryHost() {
        return sql.address();
    }

    public String frontend() {
        return frontend.address();
    }

    public String backend() {
        return backend.address();
    }

    /** A port that drops every connection. */
    public String deadHost() {
        return dead.address();
    }

    /** Makes a fault strike at its next so many chances. */
    public synchronized void inject(Fault fault, int times) {
        faults.put(fault, times);
    }

    /** Whether every injected fault has struck. */
    public synchronized boolean faultsAreSpent() {
        return faults.values().stream().allMatch(times -> times == 0);
    }

    /** Ends all faults, and forgets the requests and statements so far. */
    public synchronized void reset() {
        faults.clear();
        requests.clear();
        statements.clear();
        release();
    }

    public synchronized void release() {
        hold.countDown();
        hold = new CountDownLatch(1);
    }

    /** Makes the BE throw bodies away unread, and report this many rows for each. */
    public void discardLoadsOf(long rows) {
        rowsInEachDiscardedLoad = rows;
    }

    public synchronized List<String> rows(String table) {
        return table(table).rows();
    }

    public synchronized String summary(String table) {
        return table(table).all().summary();
    }

    public long openTransactions() {
        return http.open();
    }

    @Override
    public void close() throws IOException {
        release();
        try (account;
                frontend;
                backend;
                dead) {
            sql.close();
        }
    }

    synchronized boolean strikes(Fault fault) {
        return faults.getOrDefault(fault, 0) > 0 && faults.merge(fault, -1, Integer::sum) >= 0;
    }

    void awaitRelease() throws InterruptedException {
        hold.await();
    }

    Table table(String name) {
        Table table = tables.get(name);
        if (table == null) {
            throw new IllegalArgumentException("Unknown table '" + name + "'");
        }
        return table;
    }
}
