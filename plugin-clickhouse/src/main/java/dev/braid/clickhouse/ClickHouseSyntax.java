package dev.braid.clickhouse;

import dev.braid.spi.Syntax;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** ClickHouse's literals, casts and clauses. */
final class ClickHouseSyntax implements Syntax {
    private static final int MAX_ALTERNATIVES = 100;

    private final Server server;

    ClickHouseSyntax(Server server) {
        this.server = server;
    }

    static String string(String text) {
        return escaped(text, '\'');
    }

    /** The type that holds a Braid type's values, or null. An array cannot be NULL. */
    static @Nullable String typeName(DataType type) {
        if (type.kind() == Kind.ARRAY) {
            String element = type.elementType().kind() == Kind.ARRAY ? null : typeName(type.elementType());
            return element == null ? null : "Array(" + element + ")";
        }
        String name = switch (type.kind()) {
            case BOOLEAN -> "Bool";
            case TINYINT -> "Int8";
            case SMALLINT -> "Int16";
            case INT -> "Int32";
            case BIGINT -> "Int64";
            case LARGEINT -> "Int128";
            case DECIMAL -> "Decimal(" + type.precision() + ", " + type.scale() + ")";
            case FLOAT -> "Float32";
            case DOUBLE -> "Float64";
            case DATE -> "Date32";
            case DATETIME -> "DateTime64(" + type.precision() + ", 'UTC')";
            case CHAR, VARCHAR, STRING -> "String";
            default -> null;
        };
        return name == null ? null : "Nullable(" + name + ")";
    }

    @Override
    public String quote(String identifier) {
        return escaped(identifier, '"');
    }

    // The server moves a date outside its range to the nearest one inside.
    @Override
    public @Nullable String literal(DataType type, @Nullable Object value) {
        if (value instanceof LocalDate date && (date.isBefore(Server.FIRST_DAY) || date.isAfter(Server.LAST_DAY))) {
            return null;
        } else if (value instanceof LocalDateTime time) {
            LocalDate date = time.toLocalDate();
            if (date.isBefore(server.firstDay(type.precision())) || date.isAfter(server.lastDay(type.precision()))) {
                return null;
            }
        } else if (value instanceof Long number && number > Integer.MAX_VALUE) {
            return "toInt64(" + number + ")"; // Left bare it is unsigned, and has no type in common with a signed one.
        }
        return Syntax.super.literal(type, value);
    }

    @Override
    public String decimal(String digits, DataType type) {
        return type.kind() == Kind.LARGEINT
                ? "toInt128('" + digits + "')"
                : (type.precision() <= 18 ? "toDecimal64('" : "toDecimal128('") + digits + "', " + type.scale() + ")";
    }

    @Override
    public String floating(double value, DataType type) {
        return Double.isFinite(value)
                ? Double.toString(value)
                : Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
    }

    @Override
    public String text(String value) {
        return string(value);
    }

    @Override
    public String date(String text) {
        return "toDate32('" + text + "')";
    }

    @Override
    public String datetime(String text, DataType type) {
        return "toDateTime64('" + text + "', " + type.precision() + ", 'UTC')";
    }

    @Override
    public @Nullable String castType(DataType type) {
        return type.kind() == Kind.ARRAY ? null : typeName(type);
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
        return Syntax.limitOffset(select, offset, count);
    }

    // A list of bare constants is parsed far quicker than one of calls.
    @Override
    public @Nullable String in(String operand, DataType type, List<Object> values) {
        List<String> literals = new ArrayList<>(values.size());
        for (Object value : values) {
            String literal = type.isInteger() ? value.toString() : literal(type, value);
            if (literal == null) {
                return null;
            }
            literals.add(literal);
        }
        return type.kind() == Kind.DATETIME && values.size() <= MAX_ALTERNATIVES
                ? in(operand, literals)
                : Syntax.super.in(operand, literals);
    }

    // The server's IN converts each item to the operand's type, and ignores a NULL among them.
    @Override
    public String in(String operand, List<String> items) {
        if (items.size() > MAX_ALTERNATIVES
                && items.stream().noneMatch(item -> item.contains("NULL") || item.contains("\""))) {
            boolean decimals = items.get(0).startsWith("toDecimal256");
            return Syntax.super.in(decimals ? ClickHousePushdown.DECIMAL_KEY.replace("{0}", operand) : operand, items);
        }
        return items.stream().map(item -> operand + " = " + item).collect(Collectors.joining(" OR ", "(", ")"));
    }

    @Override
    public boolean preparesStatements() {
        return false;
    }

    @Override
    public int maxListSize() {
        return Integer.MAX_VALUE;
    }

    // A join finds no type that holds both a UInt64 and a signed integer, or both an Int128 and a decimal.
    @Override
    public String joinEquality(String equality, String left, String right, List<DataType> types) {
        String key =
                types.stream().anyMatch(type -> type.kind() == Kind.DECIMAL) ? "toDecimal256(%s, 38)" : "toInt128(%s)";
        return types.contains(DataType.LARGEINT) ? key.formatted(left) + " = " + key.formatted(right) : equality;
    }

    @Override
    public int maxKeys() {
        return server.takesLongStatements() ? 100_000 : 2000;
    }

    // The server's own limit is 256 KB.
    @Override
    public int maxStatementLength() {
        return server.takesLongStatements() ? Server.LONG_STATEMENT : 80_000;
    }

    // Braces and question marks too, since the drivers look for their own escapes even inside quotes.
    private static String escaped(String text, char quote) {
        StringBuilder sql = new StringBuilder().append(quote);
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next == quote || next == '\\') {
                sql.append('\\').append(next);
            } else if (next < ' ' || next == '{' || next == '?') {
                sql.append("\\x").append(HexFormat.of().toHexDigits((byte) next));
            } else {
                sql.append(next);
            }
        }
        return sql.append(quote).toString();
    }
}
