package dev.braid.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.spi.Syntax;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.Temporals;
import dev.braid.spi.data.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How DuckDB spells SQL. Every constant has a literal, of exactly the type that {@link #castType} names. */
final class LocalSyntax implements Syntax {
    private static final int TIMESTAMP_DIGITS = 6;
    private static final BigInteger NANOS_PER_MICRO = BigInteger.valueOf(1000);

    /**
     * Whether DuckDB holds a type as a HUGEINT of nanoseconds since 1970. Its own TIMESTAMP_NS ends in 2262, and tables
     * use 9999-12-31 for "no end".
     */
    static boolean isNanos(DataType type) {
        return type.kind() == Kind.DATETIME && type.precision() > TIMESTAMP_DIGITS;
    }

    static String nameOf(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN, TINYINT, SMALLINT, BIGINT, FLOAT, DOUBLE, DECIMAL, DATE -> type.toString();
            case INT, NULL -> "INTEGER";
            case LARGEINT -> "HUGEINT";
            case DATETIME -> isNanos(type) ? "HUGEINT" : "TIMESTAMP";
            case CHAR, VARCHAR, STRING, HLL, BITMAP, UNSUPPORTED -> "VARCHAR";
            case ARRAY -> nameOf(type.elementType()) + "[]";
        };
    }

    /** The text that DuckDB casts to a value that is not an array. */
    static String spell(Object value, DataType type) {
        if (value instanceof LocalDateTime time && isNanos(type)) {
            int nanos = Temporals.isInfinite(time) ? 0 : time.getNano() % 1000;
            return BigInteger.valueOf(Temporals.micros(time))
                    .multiply(NANOS_PER_MICRO)
                    .add(BigInteger.valueOf(nanos))
                    .toString();
        } else if (value instanceof BigDecimal number) {
            return number.toPlainString();
        }
        return type.isTemporal() ? Values.toText(value, type) : value.toString();
    }

    /** The value, not an array, that DuckDB has cast to some text. */
    static Object read(String text, DataType type) {
        if (isNanos(type)) {
            BigInteger all = new BigInteger(text);
            BigInteger nanos = all.mod(NANOS_PER_MICRO);
            return Temporals.datetime(
                    all.subtract(nanos).divide(NANOS_PER_MICRO).longValueExact(), nanos.intValue());
        } else if (type.isTemporal() && text.contains(" (BC)")) {
            int dash = text.indexOf('-');
            int year = Integer.parseInt(text, 0, dash, 10) - 1;
            return Values.convert(
                    String.format(Locale.ROOT, "-%04d", year)
                            + text.substring(dash).replace(" (BC)", ""),
                    type);
        }
        return switch (type.kind()) {
            // These are read for each row, and need none of the checks that a user's text does.
            case TINYINT, SMALLINT, INT -> Integer.valueOf(text);
            case BIGINT -> Long.valueOf(text);
            case DECIMAL -> new BigDecimal(text);
            case FLOAT -> Float.valueOf((float) floating(text));
            case DOUBLE -> Double.valueOf(floating(text));
            default -> Values.convert(text, type);
        };
    }

    private static double floating(String text) {
        return Double.parseDouble(text.replace("nan", "NaN").replace("inf", "Infinity"));
    }

    @Override
    public String literal(DataType type, @Nullable Object value) {
        String sql;
        if (value == null) {
            sql = "NULL";
        } else if (value instanceof String text) {
            return text(text);
        } else if (value instanceof Boolean flag) {
            return flag ? "TRUE" : "FALSE";
        } else if (value instanceof List<?> items) {
            sql = items.stream()
                    .map(item -> literal(type.elementType(), item))
                    .collect(Collectors.joining(", ", "[", "]"));
        } else {
            sql = "'" + spell(value, type) + "'";
        }
        return "CAST(" + sql + " AS " + nameOf(type) + ")";
    }

    @Override
    public String text(String value) {
        // A NUL would end the statement.
        return value.chars().anyMatch(c -> c == 0)
                ? "decode(unhex('" + HexFormat.of().formatHex(value.getBytes(UTF_8)) + "'))"
                : Syntax.enclose(value, "'", "'");
    }

    @Override
    public String castType(DataType type) {
        return nameOf(type);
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
        // DuckDB refuses a limit or an offset of 2^62 or more, which no table reaches.
        long most = (1L << 62) - 1;
        return select
                + (count < 0 || count >= most ? "" : " LIMIT " + count)
                + (offset > 0 ? " OFFSET " + Math.min(offset, most) : "");
    }

    @Override
    public int maxListSize() {
        return Integer.MAX_VALUE;
    }

    @Override
    public int maxStatementLength() {
        return Integer.MAX_VALUE;
    }
}
