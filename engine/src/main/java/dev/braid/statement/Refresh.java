package dev.braid.statement;

import dev.braid.access.Resource;
import dev.braid.sql.Cursor;

/** The forms of {@code REFRESH}, which drop cached metadata. */
sealed interface Refresh extends Statement.Command {
    static Refresh parse(Cursor in) {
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
