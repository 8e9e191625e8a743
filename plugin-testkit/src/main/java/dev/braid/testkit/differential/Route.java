package dev.braid.testkit.differential;

import java.util.List;
import java.util.stream.Collectors;

/** A way to run a query with pushdown on. {@code a} and {@code b} are what the query's tables stand for. */
record Route(String description, String a, String b) {
    String sql(Query query) {
        return query.sql(a, b);
    }

    /** The same route over some rows of each table. */
    Route keeping(List<Integer> idsOfA, List<Integer> idsOfB) {
        return new Route(description, keeping(a, idsOfA), keeping(b, idsOfB));
    }

    private static String keeping(String table, List<Integer> ids) {
        return ids.stream()
                .map(String::valueOf)
                .collect(Collectors.joining(", ", "(SELECT * FROM " + table + " WHERE id IN (", "))"));
    }
}
