package dev.braid.catalog;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The catalogs of an engine that has no home. */
final class MemoryStore implements CatalogStore {
    private final Map<String, Definition> definitions = new ConcurrentSkipListMap<>();

    @Override
    public List<String> names() {
        return List.copyOf(definitions.keySet());
    }

    @Override
    public @Nullable Definition read(String name) {
        return definitions.get(name);
    }

    @Override
    public synchronized boolean locked(BooleanSupplier change) {
        return change.getAsBoolean();
    }

    @Override
    public void write(String name, Definition definition) {
        definitions.put(name, definition);
    }

    @Override
    public void rename(String name, String newName) {
        definitions.put(newName, definitions.remove(name));
    }

    @Override
    public void delete(String name) {
        definitions.remove(name);
    }
}
