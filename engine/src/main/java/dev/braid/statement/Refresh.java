package dev.braid.statement;

import dev.braid.access.Resource;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Cursor;
import java.util.Set;

/** The forms of {@code REFRESH}, which drop cached metadata. */
sealed interface Refresh extends Statement.Command {
    static Refresh parse(Cursor in) {
        Refresh refresh = scope(in);
        // With this Doris drops more of its cache. Braid always drops it all.
        if (!Set.of("invalid_cache")
                .containsAll(PropertyList.parseOptional(in).values().keySet())) {
            throw new BraidException(ErrorCode.INVALID_PROPERTY, "The only property of REFRESH is invalid_cache");
        }
        return refresh;
    }

    private static Refresh scope(Cursor in) {
        if (in.accept("TABLE")) {
            return new OfTable(Name.ofTable(in));
        } else if (in.accept("DATABASE")) {
            return new OfDatabase(Name.ofDatabase(in));
        }
        in.accept("CATALOG");
        return new OfCatalog(in.name("a catalog's name"));
    }

    record OfCatalog(String name) implements Refresh {
        @Override
        public long execute(Task task) {
            task.resolver().requireRevealed(Resource.of(name));
            task.catalogs().refresh(name);
            return 0;
        }
    }

    record OfDatabase(Name name) implements Refresh {
        @Override
        public long execute(Task task) {
            Database database = task.resolver().database(name);
            if (!database.isSystem()) {
                task.resolver().refresh(database);
            }
            return 0;
        }
    }

    record OfTable(Name name) implements Refresh {
        @Override
        public long execute(Task task) {
            Database database = task.resolver().databaseOf(name);
            if (!database.isSystem()) {
                task.resolver().refresh(database, name.last());
                task.resolver().revealedTable(database, name.last());
            }
            return 0;
        }
    }
}
