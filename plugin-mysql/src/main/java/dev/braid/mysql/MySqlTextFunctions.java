package dev.braid.mysql;

import static dev.braid.spi.Family.DATE;
import static dev.braid.spi.Family.INTEGER;
import static dev.braid.spi.Family.TEXT;

import dev.braid.spi.Invocation;
import dev.braid.spi.Pushdown;
import dev.braid.spi.Template;
import dev.braid.spi.data.Kind;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The text part of the whitelist. Every text operand is utf8mb4, whose bytes sort by code point. UPPER and LOWER are
 * missing because the server's Unicode tables are older than Braid's.
 */
final class MySqlTextFunctions {
    private static final String BYTES = "CAST({0} AS BINARY)";
    private static final String OTHER_BYTES = "CAST({1} AS BINARY)";
    private static final Pattern COLUMN = Pattern.compile("(?:CONVERT\\()?((?:\\w+\\.)?`[^`]+`)(?: USING utf8mb4\\))?");
    private static final Pattern PLAIN_PREFIX = Pattern.compile("[A-Za-z0-9 #./:-]+");

    private MySqlTextFunctions() {}

    static void addTo(Pushdown.Builder to) {
        to.compare(TEXT, BYTES, BYTES);
        to.function("min", TEXT).as("CONVERT(MIN(" + BYTES + ") USING utf8mb4)");
        to.function("max", TEXT).as("CONVERT(MAX(" + BYTES + ") USING utf8mb4)");
        to.function("cast", TEXT).returning(TEXT).when(Invocation::isWidening).as("{0}");
        to.function("cast", INTEGER).returning(TEXT).as(MySqlTextFunctions::printed);
        to.function("cast", DATE).returning(TEXT).as(MySqlTextFunctions::printed);

        to.function("length", TEXT).as("LENGTH({0})");
        to.function("char_length", TEXT).as("CHAR_LENGTH({0})");
        to.function("bit_length", TEXT).as("BIT_LENGTH({0})");
        to.function("ascii", TEXT).as("ASCII({0})");
        to.function("strcmp", TEXT, TEXT).as("STRCMP(" + BYTES + ", " + OTHER_BYTES + ")");
        to.function("null_or_empty", TEXT).as("COALESCE(LENGTH({0}), 0) = 0");
        to.function("not_null_or_empty", TEXT).as("COALESCE(LENGTH({0}), 0) > 0");

        to.function("like", TEXT, TEXT)
                .as(call -> call.constant(1) instanceof String pattern ? like(call, pattern) : null);
        to.function("starts_with", TEXT, TEXT)
                .as(call -> call.constant(1) instanceof String prefix
                        ? like(call, prefix.replaceAll("[\\\\%_]", "\\\\$0") + "%")
                        : call.fill("LEFT(" + BYTES + ", LENGTH({1})) = " + OTHER_BYTES));
        to.function("ends_with", TEXT, TEXT).as("RIGHT(" + BYTES + ", LENGTH({1})) = " + OTHER_BYTES);
        to.function("instr", TEXT, TEXT).as("INSTR({0} COLLATE utf8mb4_bin, {1} COLLATE utf8mb4_bin)");
        to.function("locate", TEXT, TEXT).as("INSTR({1} COLLATE utf8mb4_bin, {0} COLLATE utf8mb4_bin)");

        to.function("substring", TEXT, INTEGER).as("SUBSTRING({*})");
        to.function("substring", TEXT, INTEGER, INTEGER).as("SUBSTRING({*})");
        to.function("left", TEXT, INTEGER).as("LEFT({*})");
        to.function("right", TEXT, INTEGER)
                .when(call -> call.isConstantIn(1, 0, Integer.MAX_VALUE))
                .as("RIGHT({*})");
        to.function("substring_index", TEXT, TEXT, INTEGER)
                .as(call -> call.constant(1) instanceof String separator
                                && separator.length() == 1
                                && call.constant(2) instanceof Integer
                        ? call.fill("SUBSTRING_INDEX({*})")
                        : null);
        to.function("trim", TEXT).as("TRIM({0})");
        to.function("ltrim", TEXT).as("LTRIM({0})");
        to.function("rtrim", TEXT).as("RTRIM({0})");
        to.function("reverse", TEXT).as("REVERSE({0})");
        to.function("concat", TEXT).variadic().as("CONCAT({*})");
        to.function("concat_ws", TEXT, TEXT).variadic().as("CONCAT_WS({*})");
        to.function("replace", TEXT, TEXT, TEXT)
                .when(call -> call.constant(2) != null)
                .as("REPLACE({*})");
        to.function("lpad", TEXT, INTEGER, TEXT).as(padded("LPAD({*})"));
        to.function("rpad", TEXT, INTEGER, TEXT).as(padded("RPAD({*})"));
    }

    private static @Nullable String printed(Invocation call) {
        return call.type().kind() == Kind.STRING ? call.fill("CAST({0} AS CHAR)") : null;
    }

    private static Template padded(String pattern) {
        return call -> call.isConstantIn(1, 0, 1000) && call.constant(2) instanceof String fill && !fill.isEmpty()
                ? call.fill(pattern)
                : null;
    }

    // The default escape character depends on the mode, so a pattern that has one gets another.
    private static @Nullable String like(Invocation call, String pattern) {
        String text = call.fill("{0}");
        if (text == null) {
            return null;
        }
        boolean escapes = pattern.contains("\\");
        String respelled = escapes ? pattern.replace("!", "!!").replaceAll("\\\\(?:([%_])|(\\\\))", "!$1$2") : pattern;
        String exact = text + " LIKE " + MySqlSyntax.textLiteral(respelled) + " COLLATE utf8mb4_bin"
                + (escapes ? " ESCAPE '!'" : "");
        // In the column's own collation, a prefix finds the column's index.
        Matcher column = COLUMN.matcher(text);
        Matcher prefix = PLAIN_PREFIX.matcher(pattern);
        return column.matches() && prefix.lookingAt()
                ? exact + " AND " + column.group(1) + " LIKE '" + prefix.group() + "%'"
                : exact;
    }
}
