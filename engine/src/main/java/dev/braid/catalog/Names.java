package dev.braid.catalog;

import dev.braid.spi.TableName;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** How users spell the names that a source has. */
final class Names {
    private final Map<List<String>, String> mapped;
    private final Set<String> databasesWithMappedTables;
    private final boolean lowerDatabases;
    private final boolean lowerTables;
    private final boolean lowerColumns;
    private final boolean tablesInAnyCase;

    /** The mode is the engine's {@code lower_case_table_names}. */
    Names(CatalogProperties properties, int mode) {
        this.mapped = properties.getNameMapping().names();
        this.databasesWithMappedTables = mapped.keySet().stream()
                .filter(path -> path.size() == 2)
                .map(path -> path.get(0))
                .collect(Collectors.toSet());
        this.lowerColumns = properties.isLowerCaseMetaNames();
        this.lowerDatabases = lowerColumns || properties.isLowerCaseTableNames();
        this.lowerTables = lowerDatabases || mode == 1;
        this.tablesInAnyCase = mode != 0;
    }

    String database(String remote) {
        return local(List.of(remote), remote, lowerDatabases);
    }

    String table(TableName remote) {
        return local(List.of(remote.database(), remote.table()), remote.table(), lowerTables);
    }

    String column(TableName table, String remote) {
        return local(List.of(table.database(), table.table(), remote), remote, lowerColumns);
    }

    boolean tablesMatchInAnyCase() {
        return tablesInAnyCase;
    }

    /** Whether users spell a database's tables just as the source does, so that finding one needs no list of them. */
    boolean keepsTableNames(String remoteDatabase) {
        return !lowerTables && !tablesInAnyCase && !databasesWithMappedTables.contains(remoteDatabase);
    }

    /** The source's name for a table that does not exist yet. */
    TableName newTable(String remoteDatabase, String name) {
        return mapped.entrySet().stream()
                .filter(entry ->
                        entry.getKey().size() == 2 && entry.getKey().get(0).equals(remoteDatabase))
                .filter(entry -> entry.getValue().equals(name))
                .map(entry -> new TableName(remoteDatabase, entry.getKey().get(1)))
                .findAny()
                .orElse(new TableName(remoteDatabase, lowerTables ? name.toLowerCase(Locale.ROOT) : name));
    }

    private String local(List<String> path, String remote, boolean lower) {
        return mapped.getOrDefault(path, lower ? remote.toLowerCase(Locale.ROOT) : remote);
    }
}
