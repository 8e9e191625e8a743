package dev.braid.access;

import java.util.List;

/**
 * A catalog, a database or a table.
 *
 * @param path the catalog's name, then maybe the database's, then maybe the table's, each as SHOW spells it. With no
 *     names, it is the whole engine
 */
public record Resource(List<String> path) {
    public Resource {
        path = List.copyOf(path);
    }

    public static Resource of(String... path) {
        return new Resource(List.of(path));
    }

    /** Whether the other is this one, or lies within it. */
    public boolean contains(Resource other) {
        return path.size() <= other.path.size() && path.equals(other.path.subList(0, path.size()));
    }

    @Override
    public String toString() {
        return path.isEmpty() ? "all catalogs" : String.join(".", path);
    }
}
