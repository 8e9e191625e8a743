package dev.braid.statement;

import dev.braid.access.AccessControl;
import dev.braid.access.Privilege;
import dev.braid.access.Resource;
import dev.braid.catalog.Catalog;
import dev.braid.catalog.CatalogScope;
import dev.braid.catalog.Secrets;
import dev.braid.catalog.Table;
import dev.braid.execution.Run;
import dev.braid.spi.TableName;
import dev.braid.spi.TableStatistics;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Resolves one statement's names, and lets nothing through that its user has no right to. A user without the right is
 * refused whether or not the name exists. Whatever has to ask a source can be cancelled.
 */
final class Resolver {
    private final CatalogScope catalogs;
    private final AccessControl access;
    private final SessionState session;
    private final Run run;
    private final List<Table> used = new ArrayList<>();

    Resolver(CatalogScope catalogs, AccessControl access, SessionState session, Run run) {
        this.catalogs = catalogs;
        this.access = access;
        this.session = session;
        this.run = run;
    }

    /** The named catalog, or the current one for null. */
    Catalog catalog(@Nullable String name) {
        String chosen = name == null ? session.catalog() : name;
        if (chosen == null) {
            throw new BraidException(
                    ErrorCode.CATALOG_NOT_FOUND,
                    "No catalog is chosen. Write the name in full, as catalog.database.table, or run SWITCH or USE first");
        }
        requireRevealed(Resource.of(chosen));
        return catalogs.get(chosen);
    }

    /** The database with a name of up to two parts. With none it is the current one, or else the one in the URL. */
    Database database(Name name) {
        Catalog catalog = catalog(name.parts().size() == 2 ? name.qualifier().last() : null);
        String spelled = name.equals(Name.NONE) ? currentDatabase(catalog) : name.last();
        if (spelled.equalsIgnoreCase(InformationSchema.NAME)) {
            return new Database(catalog, InformationSchema.NAME);
        }
        requireRevealed(Resource.of(catalog.name(), spelled));
        return new Database(catalog, spelled);
    }

    /** The database of the table with a name of one to three parts. */
    Database databaseOf(Name table) {
        if (table.parts().size() > 3) {
            throw new BraidException(
                    ErrorCode.TABLE_NOT_FOUND,
                    "'" + String.join(".", table.parts())
                            + "' has too many parts: a table's full name is catalog.database.table");
        }
        return database(table.qualifier());
    }

    /** A table on which the user has a privilege. */
    Table table(Database database, String name, Privilege privilege) {
        return table(database, name, resource -> require(privilege, resource));
    }

    /** A table that the user may know of. */
    Table revealedTable(Database database, String name) {
        return table(database, name, this::requireRevealed);
    }

    Table table(Name name, Privilege privilege) {
        return table(databaseOf(name), name.last(), privilege);
    }

    /** The database of a table that is to be written, created or dropped. */
    Database writableDatabaseOf(Name table) {
        Database database = databaseOf(table);
        if (database.isSystem()) {
            throw new BraidException(ErrorCode.READ_ONLY, database + " can only be read");
        }
        database.catalog().requireWritable();
        return database;
    }

    /** The result of a query in a catalog's own SQL. */
    Table passedThrough(String catalogName, String sql) {
        require(Privilege.SELECT, Resource.of(catalogName));
        Catalog catalog = catalog(catalogName);
        try {
            return run.await(() -> catalog.query(PassedQuery.single(sql)));
        } catch (BraidException e) {
            throw Secrets.redact(e, sql);
        }
    }

    /** The databases of a catalog that the user may know of. */
    List<Database> databases(Catalog catalog) {
        return run.await(catalog::databases).stream()
                .filter(name -> reveals(Resource.of(catalog.name(), name)))
                .map(name -> new Database(catalog, name))
                .toList();
    }

    /** The tables of a database that the user may know of. */
    List<String> tables(Database database) {
        if (database.isSystem()) {
            return InformationSchema.TABLES;
        }
        return run.await(() -> database.catalog().tables(database.name())).stream()
                .filter(name -> reveals(database.resource(name)))
                .toList();
    }

    /** A table, if there is one. The caller has checked the user's right. */
    Optional<Table> find(Database database, String name) {
        return run.await(() -> database.catalog().findTable(database.name(), name));
    }

    void requireExisting(Database database) {
        if (!database.isSystem()) {
            await(() -> database.catalog().requireDatabase(database.name()));
        }
    }

    /** Drops what is cached of a database. */
    void refresh(Database database) {
        await(() -> database.catalog().refreshDatabase(database.name()));
    }

    /** Drops what is cached of a table, which need not exist. */
    void refresh(Database database, String table) {
        await(() -> database.catalog().refreshTable(database.name(), table));
    }

    TableStatistics statistics(Table table) {
        return run.await(() -> table.source().statistics(table));
    }

    boolean isCurrent(Table table) {
        return run.await(() -> table.source().isCurrent(table));
    }

    boolean reveals(Resource resource) {
        return access.reveals(session.user(), resource);
    }

    boolean allows(Privilege privilege, Resource resource) {
        return access.allows(session.user(), privilege, resource);
    }

    void require(Privilege privilege, Resource resource) {
        if (!allows(privilege, resource)) {
            throw denied(privilege + " on " + resource);
        }
    }

    /** Drops the cached metadata of each table used so far that has changed at its source, and says if any had. */
    boolean forgetChangedTables() {
        List<Table> changed =
                used.stream().distinct().filter(table -> !isCurrent(table)).toList();
        changed.forEach(table -> table.source().forget(table));
        used.clear();
        return !changed.isEmpty();
    }

    private Table table(Database database, String name, Consumer<Resource> check) {
        if (database.isSystem()) {
            throw new BraidException(
                    ErrorCode.NOT_SUPPORTED, "The tables of " + database + " can only be queried and described");
        }
        Table table;
        try {
            table = database.catalog()
                    .cachedTable(database.name(), name)
                    .orElseGet(() -> run.await(() -> database.catalog().table(database.name(), name)));
        } catch (BraidException e) {
            check.accept(database.resource(name));
            throw e;
        }
        TableName local = database.catalog().localName(table);
        check.accept(Resource.of(database.catalog().name(), local.database(), local.table()));
        used.add(table);
        return table;
    }

    private void await(Runnable work) {
        run.await(() -> {
            work.run();
            return true;
        });
    }

    private String currentDatabase(Catalog catalog) {
        return Optional.ofNullable(session.database())
                .or(() -> run.await(catalog::defaultDatabase))
                .orElseThrow(() -> new BraidException(
                        ErrorCode.DATABASE_NOT_FOUND,
                        "No database of catalog '" + catalog.name() + "' is chosen. Name one, or run USE first"));
    }

    void requireRevealed(Resource resource) {
        if (!reveals(resource)) {
            throw denied("a privilege on " + resource);
        }
    }

    private BraidException denied(String what) {
        return new BraidException(
                ErrorCode.ACCESS_DENIED, "Access denied: user '" + session.user() + "' needs " + what);
    }
}
