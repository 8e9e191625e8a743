package dev.braid.statement;

import dev.braid.access.Resource;
import dev.braid.catalog.Catalog;

/** A database that the user may know of, under the name that SHOW gives it. It may be the system's. */
record Database(Catalog catalog, String name) {
    boolean isSystem() {
        return name.equals(InformationSchema.NAME);
    }

    Resource resource(String table) {
        return Resource.of(catalog.name(), name, table);
    }

    @Override
    public String toString() {
        return catalog.name() + "." + name;
    }
}
