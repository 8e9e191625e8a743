package dev.braid.hana;

import dev.braid.spi.Syntax;
import dev.braid.spi.data.DataType;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** HANA's literals and limits. */
final class HanaSyntax implements Syntax {
    /** A longer literal would be a floating decimal, and rounded. */
    private static final int MAX_LITERAL_DIGITS = 34;

    @Override
    public @Nullable String decimal(String digits, DataType type) {
        return new BigDecimal(digits).precision() <= MAX_LITERAL_DIGITS ? digits : null;
    }

    @Override
    public @Nullable String text(String value) {
        return value.indexOf('\0') < 0 && value.length() <= 5000 ? Syntax.nationalText(value) : null;
    }

    @Override
    public @Nullable String date(String text) {
        return isGregorian(text) ? "DATE '" + text + "'" : null;
    }

    @Override
    public @Nullable String datetime(String text, DataType type) {
        return isGregorian(text) && type.precision() <= HanaTypes.TIMESTAMP_DIGITS ? "TIMESTAMP '" + text + "'" : null;
    }

    @Override
    public @Nullable String castType(DataType type) {
        return switch (type.kind()) {
            case TINYINT, SMALLINT -> "SMALLINT";
            case INT, BIGINT, DECIMAL, DATE -> type.toString();
            default -> null;
        };
    }

    @Override
    public String sortKey(String key, boolean descending, boolean nullsFirst) {
        return Syntax.nullsClause(key, descending, nullsFirst);
    }

    @Override
    public @Nullable String limit(String select, boolean ordered, long offset, long count) {
        return count > 0 && offset + count <= Integer.MAX_VALUE ? Syntax.limitOffset(select, offset, count) : null;
    }

    @Override
    public int maxKeys() {
        return 10_000;
    }

    // HANA counts earlier days by the Julian calendar.
    private static boolean isGregorian(String text) {
        return text.compareTo("1582-10-15") >= 0;
    }
}
