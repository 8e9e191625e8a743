package dev.braid.sqlite;

import dev.braid.spi.Syntax;
import dev.braid.spi.data.DataType;
import org.jspecify.annotations.Nullable;

/** SQLite's SQL. */
final class SqliteSyntax implements Syntax {
    /** In double quotes, a name that matches no column would silently become a string. */
    @Override
    public String quote(String identifier) {
        return Syntax.enclose(identifier, "`", "`");
    }

    @Override
    public @Nullable String text(String value) {
        return value.indexOf('\0') >= 0 ? null : Syntax.enclose(value, "'", "'");
    }

    /** SQLite would read the digits as a floating-point number. */
    @Override
    public @Nullable String decimal(String digits, DataType type) {
        return null;
    }

    @Override
    public @Nullable String castType(DataType type) {
        return type.isInteger() ? "INTEGER" : type.isText() ? "TEXT" : null;
    }

    @Override
    public String sortKey(String key, boolean descending, boolean nullsFirst) {
        return Syntax.nullsClause(key, descending, nullsFirst);
    }

    @Override
    public String limit(String select, boolean ordered, long offset, long count) {
        return Syntax.limitOffset(select, offset, count);
    }
}
