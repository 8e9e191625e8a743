package dev.braid.catalog;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The catalogs that one statement uses. They stay as it first saw them, and open, until this is closed. */
public final class CatalogScope implements AutoCloseable {
    private final Catalogs catalogs;
    private final Map<String, Catalog> held = new HashMap<>();
    private boolean closed;

    CatalogScope(Catalogs catalogs) {
        this.catalogs = catalogs;
    }

    /** The catalog with exactly this name; fails if there is none. */
    public synchronized Catalog get(String name) {
        if (closed) {
            throw new BraidException(ErrorCode.CLOSED, "The statement has ended");
        }
        return held.computeIfAbsent(name, catalogs::acquire);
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
