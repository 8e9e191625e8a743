package dev.braid.testkit.server;

import java.util.Locale;

/**
 * The servers that tests can run. Each runs as a local process where its installer is on the PATH, else in a container.
 * With neither, the calling test is skipped with the reason, or fails if the environment has {@code CI=true}.
 */
public enum ServerKind {
    /** Collates by ICU's en-US, since the C locale hides collation faults. */
    POSTGRESQL(new PostgreSqlRecipe()),
    /** Starts with {@code local_infile} on. */
    MYSQL(new MySqlRecipe()),
    MARIADB(new MariaDbRecipe()),
    CLICKHOUSE(new ClickHouseRecipe()),
    /** Has the catalogs memory and tpch. {@code CREATE CATALOG .. USING postgresql} and {@code mysql} add more. */
    TRINO(new TrinoRecipe()),
    /** Has the catalogs memory and tpch. */
    PRESTO(new PrestoRecipe());

    private final Recipe recipe;

    ServerKind(Recipe recipe) {
        this.recipe = recipe;
    }

    /** A fresh database on the {@linkplain #shared() shared server}. Closing it drops it. */
    public TestDatabase createDatabase() {
        return shared().createDatabase();
    }

    /** The server that {@code ./servers start} left running, or else one that runs until this JVM exits. */
    public TestServer shared() {
        return SharedServers.get(this);
    }

    /** A new server that the caller may stop, kill or reconfigure, and must close. */
    public PrivateServer startPrivate() {
        return PrivateServer.start(this);
    }

    Recipe recipe() {
        return recipe;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
