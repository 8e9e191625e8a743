package dev.braid.catalog;

import dev.braid.spi.Metadata;
import dev.braid.spi.TableName;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Nearest;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** The databases and tables that a catalog shows. A name that a cached list lacks is looked for in a fresh one. */
final class Listings {
    private final Link link;
    private final Metadata metadata;
    private final CatalogProperties properties;
    private final Names names;
    private final Expiring<String, Databases> databases;
    private final Expiring<String, NameIndex> tables;

    /** The visible databases, with the source's name for the one that the URL names. */
    private record Databases(NameIndex index, Optional<String> initial) {}

    Listings(Link link, Names names) {
        this.link = link;
        this.metadata = link.dialect().metadata();
        this.properties = link.connector().configuration().properties();
        this.names = names;
        this.databases = new Expiring<>(properties.getMetadataExpirySeconds());
        this.tables = new Expiring<>(properties.getMetadataExpirySeconds());
    }

    List<String> databases() {
        Databases known = allDatabases();
        return known.index()
                .names(database -> !metadata.isSystemDatabase(database)
                        || properties.getIncludedDatabases().contains(database)
                        || known.initial().equals(Optional.of(database)));
    }

    Optional<String> defaultDatabase() {
        return allDatabases().initial().map(names::database);
    }

    String remoteDatabase(String database) {
        return knownDatabase(database)
                .or(() -> loadDatabases().index().remote(database))
                .orElseThrow(() -> new BraidException(
                        ErrorCode.DATABASE_NOT_FOUND,
                        "Unknown database '" + database + "'" + Nearest.hint(database, databases())));
    }

    List<String> tables(String remoteDatabase) {
        return tables.cached(remoteDatabase)
                .orElseGet(() -> loadTables(remoteDatabase))
                .names(table -> true);
    }

    /** What a loader gives for the only name that the source can have for a table. */
    <T> Optional<T> lookUp(String remoteDatabase, String table, Function<TableName, Optional<T>> loader) {
        Optional<T> found = knownTable(remoteDatabase, table).flatMap(loader);
        return found.isPresent() || names.keepsTableNames(remoteDatabase)
                ? found
                : loadTables(remoteDatabase)
                        .remote(table)
                        .flatMap(remote -> loader.apply(new TableName(remoteDatabase, remote)));
    }

    /** The source's name for a table, if that is known without asking the source. */
    Optional<TableName> cachedTable(String database, String table) {
        return knownDatabase(database).flatMap(remote -> knownTable(remote, table));
    }

    void forgetDatabases() {
        databases.forget(key -> true);
    }

    void forgetTables(Predicate<String> remoteDatabases) {
        tables.forget(remoteDatabases);
    }

    private Optional<String> knownDatabase(String database) {
        return databases.cached("").flatMap(known -> known.index().remote(database));
    }

    private Optional<TableName> knownTable(String remoteDatabase, String table) {
        Optional<String> remote = names.keepsTableNames(remoteDatabase)
                ? Optional.of(table)
                : tables.cached(remoteDatabase).flatMap(index -> index.remote(table));
        return remote.map(name -> new TableName(remoteDatabase, name));
    }

    private Databases allDatabases() {
        return databases.cached("").orElseGet(this::loadDatabases);
    }

    private Databases loadDatabases() {
        return databases.load("", () -> link.ask(this::visibleDatabases));
    }

    private Databases visibleDatabases(Connection connection) throws SQLException {
        Optional<String> initial = metadata.defaultDatabase(connection);
        List<String> included = properties.getIncludedDatabases();
        List<String> excluded = properties.getExcludedDatabases();
        List<String> visible;
        if (properties.isOnlySpecifiedDatabase() && included.isEmpty() && excluded.isEmpty()) {
            visible = List.of(initial.orElseThrow(() -> new BraidException(
                    ErrorCode.INVALID_PROPERTY,
                    "only_specified_database is true, but jdbc_url names no database. Name one there, or set "
                            + "include_database_list")));
        } else {
            visible = metadata.databases(connection).stream()
                    .filter(database ->
                            !excluded.contains(database) && (included.isEmpty() || included.contains(database)))
                    .toList();
        }
        return new Databases(
                new NameIndex("database", visible, names::database, false), initial.filter(visible::contains));
    }

    private NameIndex loadTables(String database) {
        return tables.load(
                database,
                () -> new NameIndex(
                        "table",
                        link.ask(connection -> metadata.tables(connection, database)),
                        table -> names.table(new TableName(database, table)),
                        names.tablesMatchInAnyCase()));
    }
}
