package dev.braid.statement;

import dev.braid.sql.Cursor;

/** The forms of {@code ALTER CATALOG}. */
sealed interface AlterCatalog extends Statement.Command {
    static AlterCatalog parse(Cursor in) {
        String name = in.name("a catalog's name");
        if (in.accept("SET")) {
            return new SetProperties(name, PropertyList.parse(in));
        } else if (in.accept("RENAME", "TO") || in.accept("RENAME")) {
            return new Rename(name, in.name("the catalog's new name"));
        } else if (in.accept("MODIFY", "COMMENT")) {
            return new ModifyComment(name, Text.parse(in, "a comment"));
        }
        throw in.expected("SET PROPERTIES, RENAME or MODIFY COMMENT");
    }

    record SetProperties(String name, PropertyList properties) implements AlterCatalog {
        @Override
        public long execute(Task task) {
            task.administer(name).alter(name, properties.in(task));
            return 0;
        }
    }

    record Rename(String name, String newName) implements AlterCatalog {
        @Override
        public long execute(Task task) {
            task.administer(name, newName).rename(name, newName);
            task.changeSession(
                    session -> name.equals(session.catalog()) ? session.at(newName, session.database()) : session);
            return 0;
        }
    }

    record ModifyComment(String name, Text comment) implements AlterCatalog {
        @Override
        public long execute(Task task) {
            task.administer(name).comment(name, comment.in(task));
            return 0;
        }
    }
}
