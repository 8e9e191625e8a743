package dev.braid.trino;

import dev.braid.spi.Syntax;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import org.jspecify.annotations.Nullable;

/** The literals, casts and clauses of Trino, and of Presto, which has only milliseconds and no OFFSET. */
record TrinoSyntax(boolean presto) implements Syntax {
    /** The fraction digits of a timestamp that names none. */
    static final int MILLISECONDS = 3;

    // Presto reads the digits before the sign, and the least BIGINT's digits are too many.
    @Override
    public @Nullable String literal(DataType type, @Nullable Object value) {
        return type.kind() == Kind.BIGINT && value instanceof Long number && number == Long.MIN_VALUE
                ? "BIGINT '" + number + "'"
                : Syntax.super.literal(type, value);
    }

    @Override
    public @Nullable String decimal(String digits, DataType type) {
        boolean fits = type.kind() == Kind.DECIMAL || digits.replace("-", "").length() <= DataType.MAX_DECIMAL_DIGITS;
        return fits ? "DECIMAL '" + digits + "'" : null;
    }

    @Override
    public String floating(double value, DataType type) {
        return type.kind() == Kind.FLOAT ? "REAL '" + (float) value + "'" : "DOUBLE '" + value + "'";
    }

    @Override
    public String text(String value) {
        return Syntax.enclose(value, "'", "'");
    }

    @Override
    public String date(String text) {
        return "DATE '" + text + "'";
    }

    @Override
    public @Nullable String datetime(String text, DataType type) {
        return castType(type) == null ? null : "TIMESTAMP '" + text + "'";
    }

    @Override
    public @Nullable String castType(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN, TINYINT, SMALLINT, BIGINT, DECIMAL, DOUBLE, DATE -> type.toString();
            case INT -> "INTEGER";
            case FLOAT -> "REAL";
            case CHAR, VARCHAR, STRING -> "VARCHAR";
            case DATETIME ->
                !presto ? "TIMESTAMP(" + type.precision() + ")" : type.precision() <= MILLISECONDS ? "TIMESTAMP" : null;
            case ARRAY -> {
                String element = castType(type.elementType());
                yield element == null ? null : "ARRAY(" + element + ")";
            }
            default -> null;
        };
    }

    @Override
    public boolean booleansAreValues() {
        return true;
    }

    @Override
    public String sortKey(String key, boolean descending, boolean nullsFirst) {
        return Syntax.nullsClause(key, descending, nullsFirst);
    }

    @Override
    public @Nullable String limit(String select, boolean ordered, long offset, long count) {
        if ((presto && offset > 0) || count > Integer.MAX_VALUE - offset) {
            return null;
        }
        return select + (offset > 0 ? " OFFSET " + offset : "") + (count < 0 ? "" : " LIMIT " + count);
    }

    @Override
    public int maxComparedDigits() {
        return DataType.MAX_DECIMAL_DIGITS;
    }

    @Override
    public boolean preparesStatements() {
        return false;
    }

    @Override
    public int maxListSize() {
        return maxKeys();
    }

    @Override
    public int maxKeys() {
        return 5000;
    }

    @Override
    public int maxStatementLength() {
        return 1_000_000;
    }
}
