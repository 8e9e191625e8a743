package dev.braid.oracle;

import dev.braid.spi.Syntax;
import dev.braid.spi.data.DataType;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Oracle's literals and limits. */
record OracleSyntax(OracleServer server) implements Syntax {
    private static final int MAX_LITERAL_BYTES = 4000;

    /** The NUMBER that holds an exact type. */
    static @Nullable String number(DataType type) {
        return type.precision() > DataType.MAX_DECIMAL_DIGITS
                ? null
                : "NUMBER(" + type.precision() + "," + type.scale() + ")";
    }

    @Override
    public @Nullable String decimal(String digits, DataType type) {
        return new BigDecimal(digits).precision() <= DataType.MAX_DECIMAL_DIGITS ? digits : null;
    }

    /** To Oracle an empty literal is NULL, and a character that the database lacks is another one. */
    @Override
    public @Nullable String text(String value) {
        boolean exact = !value.isEmpty()
                && value.indexOf('\0') < 0
                && server.charset().newEncoder().canEncode(value)
                && value.getBytes(server.charset()).length <= MAX_LITERAL_BYTES;
        return exact ? Syntax.enclose(value, "'", "'") : null;
    }

    /** Whole seconds are a DATE, since a TIMESTAMP would keep a DATE column from its index. */
    @Override
    public @Nullable String datetime(String text, DataType type) {
        if (text.compareTo("1582-10-15") < 0) {
            return null; // Oracle counts earlier days by the Julian calendar.
        }
        return text.matches("[^.]*(\\.0*)?")
                ? "TO_DATE('" + text.substring(0, 19) + "', 'YYYY-MM-DD HH24:MI:SS')"
                : "TIMESTAMP '" + text + "'";
    }

    @Override
    public @Nullable String castType(DataType type) {
        return type.isExactNumber() ? number(type) : null;
    }

    @Override
    public String sortKey(String key, boolean descending, boolean nullsFirst) {
        return Syntax.nullsClause(key, descending, nullsFirst);
    }

    @Override
    public @Nullable String limit(String select, boolean ordered, long offset, long count) {
        if (server.hasFetchFirst()) {
            return Syntax.offsetFetch(select, offset, count);
        }
        return offset == 0 ? "SELECT * FROM (" + select + ") WHERE ROWNUM <= " + count : null;
    }

    @Override
    public int maxKeys() {
        return 10_000;
    }
}
