package dev.braid.statement;

import dev.braid.sql.Cursor;
import java.util.List;
import java.util.stream.Stream;

/** The name of a database or table as a statement spells it: the last parts of catalog.database.table. */
record Name(List<String> parts) {
    /** No name, which stands for the current database. */
    static final Name NONE = new Name(List.of());

    static Name ofDatabase(Cursor in) {
        return new Name(in.qualifiedName("a database's name", 2));
    }

    static Name ofTable(Cursor in) {
        return new Name(in.qualifiedName("a table's name", 3));
    }

    String last() {
        return parts.get(parts.size() - 1);
    }

    /** All but the last part. */
    Name qualifier() {
        return new Name(parts.subList(0, parts.size() - 1));
    }

    Name then(String part) {
        return new Name(Stream.concat(parts.stream(), Stream.of(part)).toList());
    }
}
