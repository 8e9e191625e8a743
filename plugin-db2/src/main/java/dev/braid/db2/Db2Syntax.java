package dev.braid.db2;

import dev.braid.spi.Syntax;
import dev.braid.spi.data.DataType;
import org.jspecify.annotations.Nullable;

/** Db2's literals, and FETCH FIRST. Not every Db2 has OFFSET, so Braid skips those rows itself. */
final class Db2Syntax implements Syntax {
    @Override
    public @Nullable String decimal(String digits, DataType type) {
        return digits.replaceAll("\\D", "").length() <= Db2Types.MAX_DIGITS ? digits : null;
    }

    /** Db2 may read an empty literal as NULL, and converts any other to the database's code page. */
    @Override
    public @Nullable String text(String value) {
        return !value.isEmpty() && value.length() <= 4000 && value.chars().allMatch(c -> c >= ' ' && c <= '~')
                ? Syntax.enclose(value, "'", "'")
                : null;
    }

    @Override
    public String date(String text) {
        return "CAST('" + text + "' AS DATE)";
    }

    @Override
    public String datetime(String text, DataType type) {
        return "CAST('" + text + "' AS TIMESTAMP(" + type.precision() + "))";
    }

    @Override
    public @Nullable String castType(DataType type) {
        return switch (type.kind()) {
            case TINYINT, SMALLINT -> "SMALLINT";
            case INT, BIGINT, DATE -> type.toString();
            case DECIMAL -> type.precision() <= Db2Types.MAX_DIGITS ? type.toString() : null;
            default -> null;
        };
    }

    @Override
    public @Nullable String limit(String select, boolean ordered, long offset, long count) {
        return offset == 0 ? Syntax.offsetFetch(select, 0, count) : null;
    }

    @Override
    public int maxKeys() {
        return 5000;
    }
}
