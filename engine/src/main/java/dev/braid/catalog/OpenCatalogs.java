package dev.braid.catalog;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps one {@link Catalog} for each stored definition, whoever changes those. Nothing slow happens under its lock. */
final class OpenCatalogs implements AutoCloseable {
    private final CatalogStore store;
    private final Installation installation;
    private final Map<String, Catalog> current = new HashMap<>();
    private boolean closed;

    OpenCatalogs(CatalogStore store, Installation installation) {
        this.store = store;
        this.installation = installation;
    }

    /** The catalog as it is stored now, which the caller releases; null if there is none. */
    @Nullable
    Catalog acquire(String name) {
        Catalog catalog;
        Catalog stale = null;
        synchronized (this) {
            requireOpen();
            Definition stored = store.read(name);
            catalog = current.get(name);
            if (catalog != null && (stored == null || !catalog.follow(stored))) {
                stale = current.remove(name);
                catalog = null;
            }
            if (stored != null) {
                catalog = current.computeIfAbsent(name, key -> new Catalog(key, stored, installation));
                catalog.hold();
            }
        }
        release(stale);
        return catalog;
    }

    /** Keeps a catalog that has just been checked and stored, so that its driver is not loaded again. */
    void adopt(Catalog catalog) {
        Catalog stale;
        synchronized (this) {
            requireOpen();
            catalog.hold();
            stale = current.put(catalog.name(), catalog);
        }
        release(stale);
    }

    /** Lets go of a catalog, which closes once its running statements have ended. */
    void retire(String name) {
        Catalog stale;
        synchronized (this) {
            stale = current.remove(name);
        }
        release(stale);
    }

    synchronized List<Catalog> all() {
        return List.copyOf(current.values());
    }

    synchronized void requireOpen() {
        if (closed) {
            throw new BraidException(ErrorCode.CLOSED, "The engine is closed");
        }
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        all().forEach(catalog -> retire(catalog.name()));
    }

    private static void release(@Nullable Catalog catalog) {
        if (catalog != null) {
            catalog.release();
        }
    }
}
