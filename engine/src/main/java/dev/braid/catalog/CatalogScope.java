package dev.braid.catalog;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The catalogs that one statement uses. They stay as it first saw them, and open, until this is closed. */
public final class CatalogScope implements AutoCloseable {
    private final Catalogs catalogs;
    private final Map<String, Catalog> held = new HashMap<>();
    private boolean closed;

    CatalogScope(Catalogs catalogs) {
        this.catalogs = catalogs;
    }

    /** The catalog with exactly this name; fails if there is none. */
    public Catalog get(String name) {
        return hold(name, catalogs::acquire);
    }

    /** Adds a catalog that only this scope has, unless it has one of that name. */
    public void add(String name, Map<String, String> properties) {
        hold(name, absent -> catalogs.unlisted(name, properties));
    }

    private synchronized Catalog hold(String name, Function<String, Catalog> source) {
        if (closed) {
            throw new BraidException(ErrorCode.CLOSED, "The statement has ended");
        }
        return held.computeIfAbsent(name, source);
    }

    @Override
    public void close() {
        List<Catalog> used;
        synchronized (this) {
            closed = true;
            used = List.copyOf(held.values());
            held.clear();
        }
        used.forEach(Catalog::release);
    }
}
