package dev.braid.catalog;

import dev.braid.spi.Connections;
import dev.braid.spi.Dialect;
import dev.braid.spi.TableName;
import dev.braid.spi.TableStatistics;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Nearest;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A catalog under one set of properties. It loads its driver and connects when first needed, and closes when it has been
 * altered or dropped and no {@link CatalogScope} or {@link Lease} holds it. Names are as users spell them.
 */
public final class Catalog implements Source {
    private final String name;
    private final Installation installation;
    private final AtomicInteger holders = new AtomicInteger(1);
    private final Lazy<Configuration> configuration = new Lazy<>(this::configure);
    private final Lazy<Connector> connector = new Lazy<>(this::load);
    private final Lazy<Open> open = new Lazy<>(this::connect);
    private volatile Definition definition;

    private record Open(Link link, Names names, Listings listings, Tables tables) {}

    /** The caller is its first holder. */
    Catalog(String name, Definition definition, Installation installation) {
        this.name = name;
        this.definition = definition;
        this.installation = installation;
    }

    @Override
    public String name() {
        return name;
    }

    public String comment() {
        return definition.comment();
    }

    /** The properties as they were written, with their secrets hidden. */
    public Map<String, String> maskedProperties() {
        Map<String, String> masked = new LinkedHashMap<>();
        definition.properties().forEach((key, value) -> masked.put(key, Secrets.mask(key, value)));
        return masked;
    }

    /** Why the catalog cannot be used, as far as that shows without connecting. */
    public Optional<String> problem() {
        try {
            held(() -> connector.get().configuration()).requireEnvironment();
            return Optional.empty();
        } catch (BraidException e) {
            return Optional.ofNullable(e.getMessage());
        }
    }

    /** The plugin in use or, before the first connection, the one for the URL. It is empty if that is not known. */
    public String pluginName() {
        return open.ifMade()
                .map(made -> made.link().connector().plugin().name())
                .or(() -> connector.ifMade().map(made -> made.choice().usual().name()))
                .or(() -> Optional.ofNullable(definition.plugin()))
                .orElse("");
    }

    /** The names of the properties that belong to the catalog's plugin. */
    public List<String> pluginProperties() {
        return using(made -> made.link().connector().plugin().info().properties());
    }

    public boolean isReadOnly() {
        return held(configuration::get).properties().isReadOnly();
    }

    /** Fails if the catalog refuses writes. */
    public void requireWritable() {
        if (isReadOnly()) {
            throw new BraidException(
                    ErrorCode.READ_ONLY, "Catalog '" + name + "' refuses writes, since its property read_only is true");
        }
    }

    /** The catalog as another machine can open it. This loads the driver, and does not connect. */
    public PortableCatalog portable() {
        return held(() -> PortableCatalog.of(definition, connector.get(), installation));
    }

    /** The visible databases, in order and without the source's own. */
    public List<String> databases() {
        return using(made -> made.listings().databases());
    }

    /** Fails unless a database exists and is visible. */
    public void requireDatabase(String database) {
        using(made -> made.listings().remoteDatabase(database));
    }

    /** The database that the URL names, if it is visible. */
    public Optional<String> defaultDatabase() {
        return using(made -> made.listings().defaultDatabase());
    }

    /** The tables and views of a database, in order. */
    public List<String> tables(String database) {
        return using(made -> made.listings().tables(made.listings().remoteDatabase(database)));
    }

    public Table table(String database, String table) {
        return findTable(database, table)
                .orElseThrow(() -> failure(new BraidException(
                        ErrorCode.TABLE_NOT_FOUND,
                        "Unknown table '" + table + "' in database '" + database + "'"
                                + Nearest.hint(table, tables(database)))));
    }

    /** The table, if there is one. Fails if the database is unknown or the name is ambiguous. */
    public Optional<Table> findTable(String database, String table) {
        return using(
                made -> made.listings().lookUp(made.listings().remoteDatabase(database), table, made.tables()::find));
    }

    /** The table, if that is known without asking the source. This never blocks. */
    public Optional<Table> cachedTable(String database, String table) {
        return held(() -> open.ifMade()
                .flatMap(made -> made.listings().cachedTable(database, table).flatMap(made.tables()::cached)));
    }

    /** A table that Braid has just made, by the name that it gave the source, which may have changed its case. Errors use the other name. */
    public Table newTable(TableName remote, String shownAs) {
        forget(remote);
        Table found = using(made -> made.tables()
                .find(remote)
                .or(() -> made.listings().lookUp(remote.database(), remote.table(), made.tables()::find))
                .orElseThrow(() -> new BraidException(
                        ErrorCode.TABLE_NOT_FOUND,
                        "The source does not show the new table " + remote + ". Check the account's privileges")));
        return new Table(this, shownAs, found.remote(), found.columns(), found.primaryKey(), null);
    }

    /** The result of a query in the source's own SQL, as a table. */
    public Table query(String sql) {
        return using(made -> made.tables().query(sql));
    }

    /** The source's name for a table, which need not exist. */
    public TableName remoteName(String database, String table) {
        return using(made -> {
            String remote = made.listings().remoteDatabase(database);
            return made.listings()
                    .lookUp(remote, table, Optional::of)
                    .orElseGet(() -> made.names().newTable(remote, table));
        });
    }

    /** A table's name as listings show it, however it was spelled when it was looked up. */
    public TableName localName(Table table) {
        return using(made -> made.tables().localName(table.remote()));
    }

    /** Drops all cached metadata. */
    public void refresh() {
        open.ifMade().ifPresent(made -> {
            made.listings().forgetDatabases();
            made.listings().forgetTables(database -> true);
            made.tables().forget(table -> true);
        });
    }

    public void refreshDatabase(String database) {
        String remote = using(made -> made.listings().remoteDatabase(database));
        open.get().listings().forgetTables(remote::equals);
        open.get().tables().forget(table -> table.database().equals(remote));
    }

    /** Drops what is cached of a table, which may have just been created or dropped. */
    public void refreshTable(String database, String table) {
        forget(remoteName(database, table));
    }

    /** The same, by its name in the source. This never blocks. */
    public void forget(TableName remote) {
        open.ifMade().ifPresent(made -> {
            made.listings().forgetTables(remote.database()::equals);
            made.tables().forget(remote::equals);
        });
    }

    /** What ANALYZE stored for a table. */
    public Optional<TableStatistics> storedStatistics(Table table) {
        return Optional.ofNullable(definition.statistics().get(table.remote()));
    }

    @Override
    public Dialect dialect() {
        return using(made -> made.link().dialect());
    }

    @Override
    public Lease lease() {
        return using(made -> holding(made.link().pool().lease(this::release)));
    }

    @Override
    public @Nullable Lease tryLease() {
        return using(made -> Optional.ofNullable(made.link().pool().tryLease(this::release))
                        .map(this::holding))
                .orElse(null);
    }

    @Override
    public int poolSize() {
        return held(configuration::get).pool().getMaxSize();
    }

    @Override
    public boolean isContended() {
        return open.ifMade().filter(made -> made.link().pool().isContended()).isPresent();
    }

    @Override
    public boolean answers(Duration limit) {
        return using(made -> made.link().connector().answers(limit));
    }

    @Override
    public TableStatistics statistics(Table table) {
        return storedStatistics(table)
                .orElseGet(() -> using(made -> made.tables().estimates(table)));
    }

    @Override
    public boolean isCurrent(Table table) {
        return using(made -> made.tables().isCurrent(table));
    }

    @Override
    public void forget(Table table) {
        forget(table.remote());
    }

    @Override
    public BraidException failure(Throwable cause) {
        return open.ifMade().map(made -> made.link().failure(cause)).orElseGet(() -> {
            Map<String, String> values =
                    configuration.ifMade().map(Configuration::values).orElse(definition.properties());
            return new Failures(name, new Secrets(values), Connections.STANDARD).of(cause);
        });
    }

    @Override
    public String toString() {
        return name;
    }

    /** Checks a new or altered definition, and gives it back with the plugin and driver that were found for it. */
    Definition validate() {
        Connector loaded = held(connector::get);
        if (loaded.configuration().properties().isTestConnection()) {
            databases();
        }
        String plugin = loaded.choice().usual().isStandard()
                ? null
                : loaded.choice().usual().name();
        definition = definition.withCode(plugin, loaded.driverFile());
        return definition;
    }

    /** Takes on the latest stored definition, unless that calls for a new catalog. */
    boolean follow(Definition latest) {
        boolean same = definition.connectsLike(latest);
        if (same) {
            definition = latest;
        }
        return same;
    }

    /** Whether the plugins directory now offers the catalog something other than what it has loaded. */
    boolean isOutdated() {
        return connector
                .ifMade()
                .filter(made -> !made.choice()
                        .equals(held(() -> PluginChoice.of(
                                installation.plugins(), made.configuration().properties(), definition.plugin()))))
                .isPresent();
    }

    Optional<PoolMetrics> poolMetrics() {
        return open.ifMade().map(made -> made.link().pool().metrics());
    }

    void hold() {
        if (holders.getAndUpdate(count -> count == 0 ? 0 : count + 1) == 0) {
            throw failure(new BraidException(ErrorCode.CLOSED, "It has been altered, dropped or closed"));
        }
    }

    void release() {
        if (holders.decrementAndGet() == 0) {
            try {
                open.ifMade().ifPresent(made -> made.link().close());
            } finally {
                connector.ifMade().ifPresent(Connector::close);
            }
        }
    }

    private Lease holding(Lease lease) {
        hold();
        return lease;
    }

    private <T> T using(Function<Open, T> work) {
        return held(() -> work.apply(open.get()));
    }

    private <T> T held(Supplier<T> work) {
        hold();
        try {
            return work.get();
        } catch (RuntimeException | Error e) {
            throw failure(e);
        } finally {
            release();
        }
    }

    private Configuration configure() {
        String damage = definition.damage();
        if (damage != null) {
            throw new BraidException(ErrorCode.STORAGE_ERROR, damage);
        }
        return new Configuration(definition.properties(), installation.environment());
    }

    private Connector load() {
        return Connector.load(name, definition, configuration.get(), installation);
    }

    private Open connect() {
        Link link = Link.open(connector.get(), installation.settings());
        Names names = new Names(
                configuration.get().properties(), installation.settings().getLowerCaseTableNames());
        return new Open(link, names, new Listings(link, names), new Tables(this, link, names));
    }
}
