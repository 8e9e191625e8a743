package dev.braid.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.plugin.Drivers;
import dev.braid.plugin.PluginStatus;
import dev.braid.plugin.Plugins;
import dev.braid.spi.Plugin;
import dev.braid.spi.TableStatistics;
import dev.braid.spi.WriteJob;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Nearest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An engine's catalogs, stored in its home or else in memory. Any number of threads and processes may share them. */
public final class Catalogs implements AutoCloseable {
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_$-]*");
    private static final int MAX_NAME_BYTES = 64;
    private static final List<String> DRIVER_PROPERTIES = List.of("driver_url", "driver_class", "checksum", "plugin");

    private final Installation installation;
    private final CatalogStore store;
    private final OpenCatalogs open;

    /** Reads nothing yet. The supplied plugins are those of the embedding program. */
    public Catalogs(Settings settings, List<Plugin> supplied) {
        this(settings, supplied, System::getenv);
    }

    Catalogs(Settings settings, List<Plugin> supplied, Function<String, @Nullable String> environment) {
        Plugins plugins = new Plugins(settings.getPluginsDirectory(), supplied);
        Drivers drivers = new Drivers(
                plugins,
                settings.getDriversDirectory(),
                settings.getLibrariesDirectory(),
                settings.jarCache(),
                settings.getSecurePath());
        this.installation = new Installation(settings, plugins, drivers, environment);
        this.store = settings.home()
                .<CatalogStore>map(home -> new DirectoryStore(home.resolve("catalogs")))
                .orElseGet(MemoryStore::new);
        this.open = new OpenCatalogs(store, installation);
    }

    /** Starts a statement's use of catalogs. The caller closes it. */
    public CatalogScope scope() {
        return new CatalogScope(this);
    }

    /** All catalogs in the order of their names, to be shown. To work with one, get it from a {@link #scope()}. */
    public List<Catalog> list() {
        List<String> names = store.names();
        open.all().stream()
                .map(Catalog::name)
                .filter(name -> !names.contains(name))
                .forEach(open::retire);
        List<Catalog> catalogs = new ArrayList<>();
        for (String name : names) {
            Catalog catalog = open.acquire(name);
            if (catalog != null) {
                catalogs.add(catalog);
                catalog.release();
            }
        }
        return catalogs;
    }

    public boolean exists(String name) {
        return isName(name) && store.read(name) != null;
    }

    /** Checks a catalog's properties and its driver, and stores it. It connects only if they ask for that. */
    public void create(String name, String comment, Map<String, String> properties, boolean ifNotExists) {
        if (ifNotExists && exists(name)) {
            return;
        }
        requireFree(name, "");
        check(name, Definition.of(comment, merge(Map.of(), properties)), checked -> {
            if (ifNotExists && exists(name)) {
                return false;
            }
            requireFree(name, "");
            store.write(name, checked);
            return true;
        });
    }

    /** Sets some properties, and takes away those given as empty. If the result is refused, nothing changes. */
    public void alter(String name, Map<String, String> changes) {
        boolean stored = false;
        while (!stored) {
            Definition before = readable(name);
            Map<String, String> properties = merge(before.properties(), changes);
            boolean sameUrl = properties
                    .getOrDefault("jdbc_url", "")
                    .equals(before.properties().get("jdbc_url"));
            boolean newDriver = changes.keySet().stream().map(Catalogs::key).anyMatch(DRIVER_PROPERTIES::contains);
            boolean sameKind = JdbcUrls.scheme(properties.getOrDefault("jdbc_url", ""))
                    .equals(JdbcUrls.scheme(before.properties().getOrDefault("jdbc_url", "")));
            Definition wanted = before.withProperties(properties);
            stored = check(name, newDriver || !sameKind ? wanted.withCode(null, null) : wanted, checked -> {
                Definition latest = readable(name);
                if (!latest.connectsLike(before)) {
                    return false;
                }
                store.write(
                        name,
                        checked.withComment(latest.comment()).withStatistics(sameUrl ? latest.statistics() : Map.of()));
                return true;
            });
        }
    }

    public void rename(String name, String newName) {
        store.locked(() -> {
            stored(name);
            requireFree(newName, name);
            store.rename(name, newName);
            return true;
        });
        open.retire(name);
    }

    public void comment(String name, String text) {
        update(name, definition -> definition.withComment(text));
    }

    /** Keeps what ANALYZE found, for all engines on this home. Null forgets it. */
    public void storeStatistics(Table table, @Nullable TableStatistics statistics) {
        String name = table.source().name();
        update(name, definition -> definition.withStatistics(table.remote(), statistics));
        acquire(name).release();
    }

    /** Removes a catalog at once. Statements that are running on it finish. */
    public void drop(String name, boolean ifExists) {
        store.locked(() -> {
            if (ifExists && !exists(name)) {
                return false;
            }
            stored(name);
            store.delete(name);
            return true;
        });
        open.retire(name);
    }

    /** Drops a catalog's cached metadata, and moves it to its plugin's jar if that is new. */
    public void refresh(String name) {
        try (CatalogScope scope = scope()) {
            Catalog catalog = scope.get(name);
            catalog.refresh();
            if (catalog.isOutdated()) {
                open.retire(name);
            }
        }
    }

    /** Where the rows of a job with this writer block go. */
    public WriteJob job(Map<String, String> writer) {
        return installation.plugins().job(writer);
    }

    public List<PluginStatus> plugins() {
        return installation.plugins().statuses();
    }

    /** The pools of the catalogs that have connected, by name. */
    public Map<String, PoolMetrics> poolMetrics() {
        Map<String, PoolMetrics> metrics = new TreeMap<>();
        open.all().forEach(catalog -> catalog.poolMetrics().ifPresent(pool -> metrics.put(catalog.name(), pool)));
        return metrics;
    }

    /** Closes each catalog, as soon as no scope or lease holds it. */
    @Override
    public void close() {
        open.close();
        installation.drivers().close();
    }

    /** A catalog that is neither stored nor listed. The caller is its only holder. */
    Catalog unlisted(String name, Map<String, String> properties) {
        open.requireOpen();
        return new Catalog(name, Definition.of("", merge(Map.of(), properties)), installation);
    }

    Catalog acquire(String name) {
        Catalog catalog = isName(name) ? open.acquire(name) : null;
        if (catalog == null) {
            throw notFound(name);
        }
        return catalog;
    }

    /** Checks a definition under no lock, since that can be slow, and then offers it for storing under the lock. */
    private boolean check(String name, Definition definition, Predicate<Definition> commit) {
        open.requireOpen();
        Catalog candidate = new Catalog(name, definition, installation);
        try {
            Definition checked = candidate.validate();
            boolean stored = store.locked(() -> commit.test(checked));
            if (stored) {
                open.adopt(candidate);
            }
            return stored;
        } finally {
            candidate.release();
        }
    }

    private void update(String name, UnaryOperator<Definition> change) {
        store.locked(() -> {
            store.write(name, change.apply(readable(name)));
            return true;
        });
    }

    private Definition stored(String name) {
        Definition definition = isName(name) ? store.read(name) : null;
        if (definition == null) {
            throw notFound(name);
        }
        return definition;
    }

    private Definition readable(String name) {
        Definition definition = stored(name);
        if (definition.damage() != null) {
            throw new BraidException(ErrorCode.STORAGE_ERROR, definition.damage());
        }
        return definition;
    }

    private void requireFree(String name, String except) {
        if (!isName(name)) {
            throw new BraidException(
                    ErrorCode.INVALID_STATEMENT,
                    "A catalog's name has letters, digits, '_', '$' and '-', and at most " + MAX_NAME_BYTES + " bytes");
        }
        // Names that differ only in case would be one file on some file systems.
        for (String other : store.names()) {
            if (other.equals(name) || (other.equalsIgnoreCase(name) && !other.equals(except))) {
                throw new BraidException(ErrorCode.ALREADY_EXISTS, "Catalog '" + other + "' already exists");
            }
        }
    }

    private BraidException notFound(String name) {
        return new BraidException(
                ErrorCode.CATALOG_NOT_FOUND, "Unknown catalog '" + name + "'" + Nearest.hint(name, store.names()));
    }

    private static boolean isName(String name) {
        return name.getBytes(UTF_8).length <= MAX_NAME_BYTES
                && NAME.matcher(name).matches();
    }

    private static Map<String, String> merge(Map<String, String> before, Map<String, String> changes) {
        Map<String, String> given = new LinkedHashMap<>();
        changes.forEach((name, value) -> {
            if (given.put(key(name), value) != null) {
                throw new BraidException(ErrorCode.INVALID_PROPERTY, "The property '" + key(name) + "' is given twice");
            }
        });
        Map<String, String> merged = new LinkedHashMap<>(before);
        merged.putAll(given);
        merged.entrySet()
                .removeIf(property ->
                        property.getValue().isEmpty() && !property.getKey().equals("password"));
        return merged;
    }

    private static String key(String name) {
        return name.strip().toLowerCase(Locale.ROOT);
    }
}
