package dev.braid.catalog;

import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Keeps definitions by name. Reads see the latest state and never wait; changes are made inside {@link #locked}. */
interface CatalogStore {
    List<String> names();

    @Nullable
    Definition read(String name);

    /** Runs a change, while no other thread or process makes one, and gives its result. */
    boolean locked(BooleanSupplier change);

    void write(String name, Definition definition);

    void rename(String name, String newName);

    void delete(String name);
}
