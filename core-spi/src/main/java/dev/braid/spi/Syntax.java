package dev.braid.spi;

import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Values;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a source spells SQL. A method returns null for what the source cannot say exactly, and that work stays in the
 * engine. The defaults say only what every database reads alike.
 */
public interface Syntax {
    /** The standard syntax, with another quote around identifiers. */
    static Syntax quotingWith(String quote) {
        return new Syntax() {
            @Override
            public String quote(String identifier) {
                return enclose(identifier, quote, quote);
            }
        };
    }

    /** Puts text between two marks, and doubles the closing mark inside it. */
    static String enclose(String text, String open, String close) {
        return open + text.replace(close, close + close) + close;
    }

    /** {@link #text} for sources where only {@code N'..'} keeps characters outside ASCII. */
    static String nationalText(String value) {
        return enclose(value, value.chars().allMatch(c -> c < 128) ? "'" : "N'", "'");
    }

    /** Whether a date is in the years 1 to 9999, which the literals of most sources can spell. */
    static boolean isCommonYear(LocalDate date) {
        return date.getYear() >= 1 && date.getYear() <= 9999;
    }

    /** {@link #limit} for sources with {@code LIMIT n OFFSET m}. */
    static String limitOffset(String select, long offset, long count) {
        return select + " LIMIT " + (count < 0 ? Long.MAX_VALUE - offset : count)
                + (offset > 0 ? " OFFSET " + offset : "");
    }

    /** {@link #limit} for sources with the standard {@code OFFSET} and {@code FETCH FIRST}. */
    static String offsetFetch(String select, long offset, long count) {
        return select
                + (offset > 0 ? " OFFSET " + offset + " ROWS" : "")
                + (count < 0 ? "" : " FETCH FIRST " + count + " ROWS ONLY");
    }

    /** {@link #sortKey} for sources with {@code NULLS FIRST} and {@code NULLS LAST}. */
    static String nullsClause(String key, boolean descending, boolean nullsFirst) {
        return key + (descending ? " DESC" : "") + (nullsFirst ? " NULLS FIRST" : " NULLS LAST");
    }

    /** An identifier, quoted so that any name stays a name. */
    default String quote(String identifier) {
        return enclose(identifier, "\"", "\"");
    }

    default String table(TableName name) {
        return quote(name.database()) + "." + quote(name.table());
    }

    /** A constant, which is of the Java class that the type's kind names. Most plugins override only its parts. */
    default @Nullable String literal(DataType type, @Nullable Object value) {
        if (value == null) {
            String cast = castType(type);
            return cast == null ? null : "CAST(NULL AS " + cast + ")";
        }
        return switch (type.kind()) {
            case BOOLEAN -> bool((Boolean) value);
            case TINYINT, SMALLINT, INT, BIGINT -> value.toString();
            case LARGEINT, DECIMAL -> decimal(Values.toText(value, type), type);
            case FLOAT, DOUBLE -> floating(((Number) value).doubleValue(), type);
            case CHAR, VARCHAR, STRING -> text((String) value);
            case DATE -> isCommonYear((LocalDate) value) ? date(value.toString()) : null;
            case DATETIME ->
                isCommonYear(((LocalDateTime) value).toLocalDate()) ? datetime(Values.toText(value, type), type) : null;
            default -> null;
        };
    }

    /** TRUE or FALSE as a value. */
    default @Nullable String bool(boolean value) {
        return booleansAreValues() ? (value ? "TRUE" : "FALSE") : (value ? "1" : "0");
    }

    /** A LARGEINT or DECIMAL, given as plain digits. */
    default @Nullable String decimal(String digits, DataType type) {
        return type.precision() <= 18 ? digits : null;
    }

    /** A FLOAT or DOUBLE, which may be NaN or infinite. */
    default @Nullable String floating(double value, DataType type) {
        return null;
    }

    /** A string. Whatever it holds must stay data under every mode of the server. */
    default @Nullable String text(String value) {
        return value.chars().anyMatch(c -> c == '\\' || c < ' ') ? null : enclose(value, "'", "'");
    }

    /** A DATE, given as {@code 2024-01-31}. */
    default @Nullable String date(String text) {
        return null;
    }

    /** A DATETIME, given as {@code 2024-01-31 23:59:59.123}. */
    default @Nullable String datetime(String text, DataType type) {
        return null;
    }

    /** The type's name in a CAST, which is also what {@code {type}} means in a {@link Template}. */
    default @Nullable String castType(DataType type) {
        return null;
    }

    /** Whether a condition can be selected and a boolean can stand as a condition. If not, booleans are 1 and 0. */
    default boolean booleansAreValues() {
        return false;
    }

    /**
     * A value to group by in place of another, for a source whose GROUP BY or DISTINCT tells equal values of a type
     * apart. It is equal to the value, and has its type.
     */
    default String groupKey(String value, DataType type) {
        return value;
    }

    /** An ORDER BY item that may be NULL. One that cannot is written plainly, so that the source can use an index. */
    default String sortKey(String key, boolean descending, boolean nullsFirst) {
        String nulls = "CASE WHEN " + key + " IS NULL THEN " + (nullsFirst ? "0 ELSE 1" : "1 ELSE 0") + " END";
        return nulls + ", " + key + (descending ? " DESC" : "");
    }

    /**
     * Cuts a query down to a range of its rows.
     *
     * @param select starts with {@code "SELECT "}, never has DISTINCT after that, and has unique column names
     * @param ordered whether it ends with ORDER BY
     * @param count at least 1, or negative for all rows after the offset
     */
    default @Nullable String limit(String select, boolean ordered, long offset, long count) {
        return null;
    }

    /** An equality of two exact numbers, with any more that a source needs so as not to join unequal ones. */
    default String joinEquality(String equality, String left, String right, List<DataType> types) {
        return equality;
    }

    /** A test for one of some constants, none of them null. The default splits them by {@link #maxListSize()}. */
    default @Nullable String in(String operand, DataType type, List<Object> values) {
        List<String> literals = new ArrayList<>(values.size());
        for (Object value : values) {
            String literal = literal(type, value);
            if (literal == null) {
                return null;
            }
            literals.add(literal);
        }
        return in(operand, literals);
    }

    /** A test for one of some expressions, split by {@link #maxListSize()}. */
    default String in(String operand, List<String> items) {
        List<String> lists = new ArrayList<>();
        for (int from = 0; from < items.size(); from += Math.min(maxListSize(), items.size())) {
            int to = from + Math.min(maxListSize(), items.size() - from);
            lists.add(operand + " IN (" + String.join(", ", items.subList(from, to)) + ")");
        }
        return lists.size() == 1 ? lists.get(0) : "(" + String.join(" OR ", lists) + ")";
    }

    /** The most digits of the DECIMAL to which the source converts two exact numbers in order to compare them. */
    default int maxComparedDigits() {
        return Integer.MAX_VALUE;
    }

    /** Whether a lookup should bind its keys, since the source reuses a prepared statement's plan. */
    default boolean preparesStatements() {
        return true;
    }

    /** The most items in one IN list. */
    default int maxListSize() {
        return 1000;
    }

    /** The most constants worth sending to test one column. Past it, join keys are sent as a range. */
    default int maxKeys() {
        return 1000;
    }

    /** The most characters in a statement. */
    default int maxStatementLength() {
        return 1 << 20;
    }
}
