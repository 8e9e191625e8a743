package dev.braid.mysql;

import static dev.braid.spi.Family.BOOLEAN;
import static dev.braid.spi.Family.DATE;
import static dev.braid.spi.Family.DATETIME;
import static dev.braid.spi.Family.DOUBLE;
import static dev.braid.spi.Family.FLOAT;
import static dev.braid.spi.Family.TEMPORAL;
import static dev.braid.spi.Family.TEXT;

import dev.braid.spi.Family;
import dev.braid.spi.Invocation;
import dev.braid.spi.Pushdown;
import dev.braid.spi.Pushdown.Feature;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What MySQL computes exactly as Braid does. Every text operand is utf8mb4, whose bytes sort by code point. */
public final class MySqlPushdown {
    private static final String BYTES = "CAST({0} AS BINARY)";
    private static final Pattern COLUMN = Pattern.compile("(?:CONVERT\\()?((?:\\w+\\.)?`[^`]+`)(?: USING utf8mb4\\))?");
    private static final Pattern PLAIN_PREFIX = Pattern.compile("[A-Za-z0-9 #./:-]+");

    private MySqlPushdown() {}

    /** The whitelist, for another plugin to edit. */
    public static Pushdown.Builder builder() {
        Pushdown.Builder whitelist = Pushdown.standard()
                .features(Feature.CONDITIONALS, Feature.JOIN, Feature.EXISTS, Feature.UNION_ALL)
                .compare(BOOLEAN, FLOAT, DOUBLE, TEMPORAL)
                .compare(TEXT, BYTES, BYTES)
                .function("min", TEXT)
                .as("CONVERT(MIN(" + BYTES + ") USING utf8mb4)")
                .function("max", TEXT)
                .as("CONVERT(MAX(" + BYTES + ") USING utf8mb4)")
                .function("like", TEXT, TEXT)
                .as(MySqlPushdown::like)
                .function("cast", TEXT)
                .returning(TEXT)
                .as(MySqlPushdown::widenedText)
                .function("cast", DATE)
                .returning(DATETIME)
                .as("CAST({0} AS {type})")
                .function("cast", DATETIME)
                .returning(DATE)
                .as("DATE({0})")
                .function("cast", DATETIME)
                .returning(DATETIME)
                .as(call -> call.type().precision() >= call.type(0).precision() ? call.fill("{0}") : null);
        for (Family family : List.of(BOOLEAN, FLOAT, DOUBLE, TEMPORAL)) {
            whitelist
                    .function("min", family)
                    .as("MIN({0})")
                    .function("max", family)
                    .as("MAX({0})");
        }
        return MySqlArithmetic.addTo(whitelist);
    }

    private static @Nullable String widenedText(Invocation call) {
        boolean lossless = switch (call.type().kind()) {
            case STRING -> true;
            case VARCHAR ->
                call.type(0).precision() > 0
                        && call.type(0).precision() <= call.type().precision();
            default -> false;
        };
        return lossless ? call.fill("{0}") : null;
    }

    // The escape character is spelled out, since the default one depends on the mode.
    private static @Nullable String like(Invocation call) {
        String text = call.fill("{0}");
        if (text == null || !(call.constant(1) instanceof String pattern)) {
            return null;
        }
        StringBuilder respelled = new StringBuilder();
        for (int i = 0; i < pattern.length(); i++) {
            boolean escaped = pattern.charAt(i) == '\\';
            if (escaped && ++i == pattern.length()) {
                return null;
            }
            char next = pattern.charAt(i);
            respelled
                    .append(next == '!' || (escaped && (next == '%' || next == '_')) ? "!" : "")
                    .append(next);
        }
        String escape = pattern.contains("\\") || pattern.contains("!") ? " ESCAPE '!'" : "";
        String exact =
                text + " LIKE " + MySqlSyntax.textLiteral(respelled.toString()) + " COLLATE utf8mb4_bin" + escape;
        // In the column's own collation, a prefix finds the column's index.
        Matcher column = COLUMN.matcher(text);
        Matcher prefix = PLAIN_PREFIX.matcher(pattern);
        return column.matches() && prefix.lookingAt()
                ? exact + " AND " + column.group(1) + " LIKE '" + prefix.group() + "%'"
                : exact;
    }
}
