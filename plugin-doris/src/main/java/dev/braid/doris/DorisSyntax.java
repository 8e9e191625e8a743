package dev.braid.doris;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.spi.Syntax;
import dev.braid.spi.data.DataType;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Doris's spelling. */
final class DorisSyntax implements Syntax {
    @Override
    public String quote(String identifier) {
        return Syntax.enclose(identifier, "`", "`");
    }

    @Override
    public String decimal(String digits, DataType type) {
        return type.precision() <= 18 ? digits : "CAST('" + digits + "' AS " + type + ")";
    }

    /** A backslash depends on the mode, and some versions fold doubled quotes of either kind. */
    @Override
    public String text(String value) {
        return value.matches("[^\\x00-\\x1F'\"\\\\]*")
                ? "'" + value + "'"
                : "UNHEX('" + HexFormat.of().formatHex(value.getBytes(UTF_8)) + "')";
    }

    @Override
    public String date(String text) {
        return "CAST('" + text + "' AS DATE)";
    }

    @Override
    public @Nullable String datetime(String text, DataType type) {
        return type.precision() <= 6 ? "CAST('" + text + "' AS " + type + ")" : null;
    }

    @Override
    public @Nullable String castType(DataType type) {
        return type.isText() ? "STRING" : DorisTypes.TABLE.ddl(type);
    }

    @Override
    public boolean booleansAreValues() {
        return true;
    }

    @Override
    public String sortKey(String key, boolean descending, boolean nullsFirst) {
        return Syntax.nullsClause(key, descending, nullsFirst);
    }

    /** Without ORDER BY, Doris may refuse an offset. */
    @Override
    public @Nullable String limit(String select, boolean ordered, long offset, long count) {
        return offset == 0 || ordered ? Syntax.limitOffset(select, offset, count) : null;
    }

    /** Under Doris's {@code expr_children_limit}. */
    @Override
    public int maxListSize() {
        return maxKeys();
    }

    @Override
    public int maxKeys() {
        return 9_000;
    }

    /** A third of the FE's default packet size, since a character takes up to three bytes. */
    @Override
    public int maxStatementLength() {
        return (1 << 20) / 3;
    }
}
