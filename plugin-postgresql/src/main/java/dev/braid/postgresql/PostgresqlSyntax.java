package dev.braid.postgresql;

import dev.braid.spi.Syntax;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's literals, casts and clauses. */
final class PostgresqlSyntax implements Syntax {
    static final int MAX_FRACTION_DIGITS = 6;
    static final LocalDate FIRST_DAY = LocalDate.of(-4713, 11, 24);

    /** From this length on, the server looks a value up in a hash table of the array. */
    private static final int HASHED_LENGTH = 9;

    private final Server server;

    PostgresqlSyntax(Server server) {
        this.server = server;
    }

    /** The type that holds every value of a Braid type, or null. */
    static @Nullable String typeName(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> "boolean";
            case TINYINT, SMALLINT -> "smallint";
            case INT -> "integer";
            case BIGINT -> "bigint";
            case LARGEINT, DECIMAL -> "numeric(" + type.precision() + "," + type.scale() + ")";
            case FLOAT -> "real";
            case DOUBLE -> "double precision";
            case DATE -> "date";
            case DATETIME -> type.precision() <= MAX_FRACTION_DIGITS ? "timestamp(" + type.precision() + ")" : null;
            case CHAR, VARCHAR, STRING -> "text";
            default -> null;
        };
    }

    @Override
    public @Nullable String literal(DataType type, @Nullable Object value) {
        if (value == null || !type.isTemporal()) {
            return Syntax.super.literal(type, value);
        }
        return holds(value)
                ? (type.kind() == Kind.DATE ? "DATE '" : "TIMESTAMP '") + TextForm.of(value, type) + "'"
                : null;
    }

    // Digits alone would be an integer, whose arithmetic overflows.
    @Override
    public String decimal(String digits, DataType type) {
        return type.scale() > 0 ? digits : "CAST(" + digits + " AS numeric)";
    }

    @Override
    public String floating(double value, DataType type) {
        return "CAST('" + TextForm.of(value, type) + "' AS " + typeName(type) + ")";
    }

    // An E string means the same whatever standard_conforming_strings says.
    @Override
    public @Nullable String text(String value) {
        if (!holds(value)) {
            return null;
        }
        String quoted = Syntax.enclose(value, "'", "'");
        return value.indexOf('\\') < 0 ? quoted : "E" + quoted.replace("\\", "\\\\");
    }

    @Override
    public @Nullable String castType(DataType type) {
        return typeName(type);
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
    public String limit(String select, boolean ordered, long offset, long count) {
        return count < 0 ? select + " OFFSET " + offset : Syntax.limitOffset(select, offset, count);
    }

    // One array parses far quicker than a list. Left untyped, it takes the operand's own type, be that uuid or char(n).
    @Override
    public @Nullable String in(String operand, DataType type, List<Object> values) {
        if (values.size() < HASHED_LENGTH) {
            return Syntax.super.in(operand, type, values);
        }
        String array = values.stream().allMatch(this::holds) ? text(TextForm.of(values, DataType.array(type))) : null;
        if (array == null) {
            return null;
        }
        String elements = type.isInteger() ? typeName(type) : "numeric";
        return operand + " = ANY(" + array + (type.isExactNumber() ? "::" + elements + "[])" : ")");
    }

    @Override
    public int maxListSize() {
        return Integer.MAX_VALUE;
    }

    @Override
    public int maxKeys() {
        return server.hashesArrays() ? 250_000 : 1000;
    }

    @Override
    public int maxStatementLength() {
        return 32 << 20;
    }

    private boolean holds(Object value) {
        if (value instanceof String text) {
            return text.indexOf(0) < 0 && (server.utf8() || text.chars().allMatch(c -> c < 128));
        } else if (value instanceof LocalDateTime time) {
            return time.equals(LocalDateTime.MAX) || (time.getNano() % 1000 == 0 && holds(time.toLocalDate()));
        } else if (value instanceof LocalDate date) {
            return date.equals(LocalDate.MIN) || !date.isBefore(FIRST_DAY);
        }
        return true;
    }
}
