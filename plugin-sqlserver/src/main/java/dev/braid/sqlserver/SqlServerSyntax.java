package dev.braid.sqlserver;

import dev.braid.spi.Syntax;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import org.jspecify.annotations.Nullable;

/** Brackets, {@code N'..'} and TOP. */
final class SqlServerSyntax implements Syntax {
    /** Compares UTF-16 units, though still without trailing spaces. */
    static final String BINARY = "Latin1_General_100_BIN2";

    @Override
    public String quote(String identifier) {
        return Syntax.enclose(identifier, "[", "]");
    }

    @Override
    public String decimal(String digits, DataType type) {
        return digits;
    }

    @Override
    public @Nullable String literal(DataType type, @Nullable Object value) {
        // A whole number past INT is a decimal to the server, and one of 39 digits is an error.
        return type.kind() == Kind.LARGEINT ? null : Syntax.super.literal(type, value);
    }

    /** ASCII goes without the N, which would keep a varchar column from its index. */
    @Override
    public @Nullable String text(String value) {
        if (value.contains("\\\n") || value.contains("\\\r") || value.indexOf('\0') >= 0 || value.length() > 4000) {
            return null; // The server drops a backslash together with the line break after it.
        }
        return Syntax.nationalText(value);
    }

    @Override
    public String date(String text) {
        return "CAST('" + text + "' AS date)";
    }

    @Override
    public @Nullable String datetime(String text, DataType type) {
        String cast = castType(type);
        return cast == null ? null : "CAST('" + text.replace(' ', 'T') + "' AS " + cast + ")";
    }

    @Override
    public @Nullable String castType(DataType type) {
        boolean plain = type.isInteger() || type.kind() == Kind.DECIMAL || type.isTemporal();
        return plain ? SqlServerTypes.TABLE.ddl(type) : null;
    }

    @Override
    public String sortKey(String key, boolean descending, boolean nullsFirst) {
        return nullsFirst == descending
                ? Syntax.super.sortKey(key, descending, nullsFirst)
                : key + (descending ? " DESC" : "");
    }

    @Override
    public @Nullable String limit(String select, boolean ordered, long offset, long count) {
        if (offset == 0) {
            return "SELECT TOP " + count + select.substring("SELECT".length());
        }
        return ordered ? Syntax.offsetFetch(select, offset, count) : null;
    }

    @Override
    public int maxKeys() {
        return 5000;
    }
}
