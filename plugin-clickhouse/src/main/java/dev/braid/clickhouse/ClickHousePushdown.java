package dev.braid.clickhouse;

import static dev.braid.spi.Family.BOOLEAN;
import static dev.braid.spi.Family.DECIMAL;
import static dev.braid.spi.Family.DOUBLE;
import static dev.braid.spi.Family.EXACT_NUMBER;
import static dev.braid.spi.Family.FLOAT;
import static dev.braid.spi.Family.TEMPORAL;
import static dev.braid.spi.Family.TEXT;

import dev.braid.spi.Family;
import dev.braid.spi.Invocation;
import dev.braid.spi.Pushdown;
import dev.braid.spi.Pushdown.Feature;
import java.util.List;
import java.util.Map;

/**
 * What ClickHouse computes exactly as Braid does. Its aggregates give zeros for no rows, so their OrNull forms are
 * used. It changes rows in the background and does not count them, so UPDATE and DELETE are left out.
 */
final class ClickHousePushdown {
    /** Holds every exact number, so that no comparison of two scales overflows. */
    static final String DECIMAL_KEY = "toDecimal256({0}, 38)";

    /** The bits of a double sort as it does, but for the sign. The server's NaN is neither equal nor greater. */
    private static final String FLOATING_KEY =
            "if(isNaN({0}), toInt64(" + Long.MAX_VALUE + "), sign({0}) * reinterpretAsInt64(abs(toFloat64({0}))))";

    private ClickHousePushdown() {}

    static Pushdown of(Server server) {
        Pushdown.Builder whitelist = Pushdown.standard()
                .without(Feature.UPDATE, Feature.DELETE)
                .features(Feature.UNION_ALL)
                .compare(BOOLEAN, TEXT, TEMPORAL)
                .compare(DECIMAL, DECIMAL_KEY, DECIMAL_KEY)
                .compare(FLOAT, FLOATING_KEY, FLOATING_KEY)
                .compare(DOUBLE, FLOATING_KEY, FLOATING_KEY);
        if (server.branchesByTheStandard()) {
            whitelist.features(Feature.CONDITIONALS);
        }
        if (server.joinsByTheStandard()) {
            whitelist.features(Feature.JOIN, Feature.FULL_JOIN);
        }
        extremes(whitelist);
        text(whitelist);
        ClickHouseArithmetic.addTo(whitelist);
        ClickHouseDates.addTo(whitelist);
        return whitelist.build();
    }

    private static void extremes(Pushdown.Builder whitelist) {
        Map.of("min", "argMin", "max", "argMax").forEach((name, byKey) -> {
            for (Family family : List.of(BOOLEAN, EXACT_NUMBER, TEXT, TEMPORAL)) {
                whitelist.function(name, family).as(name + "OrNull({0})");
            }
            for (Family family : List.of(FLOAT, DOUBLE)) {
                whitelist.function(name, family).as(byKey + "OrNull({0}, " + FLOATING_KEY + ")");
            }
        });
    }

    private static void text(Pushdown.Builder whitelist) {
        whitelist
                .function("cast", TEXT)
                .returning(TEXT)
                .when(Invocation::isWidening)
                .as("{0}")
                .function("like", TEXT, TEXT)
                .when(call -> call.constant(1) != null)
                .as("{0} LIKE {1}")
                .function("starts_with", TEXT, TEXT)
                .as("startsWith({0}, {1})")
                .function("ends_with", TEXT, TEXT)
                .as("endsWith({0}, {1})")
                .function("length", TEXT)
                .as("toInt64(length({0}))")
                .function("char_length", TEXT)
                .as("toInt64(lengthUTF8({0}))")
                .function("instr", TEXT, TEXT)
                .as("toInt64(positionUTF8({0}, {1}))")
                .function("locate", TEXT, TEXT)
                .as("toInt64(positionUTF8({1}, {0}))")
                .function("concat", TEXT, TEXT)
                .variadic()
                .as("concat({*})")
                .function("replace", TEXT, TEXT, TEXT)
                .when(call -> call.constant(1) instanceof String part && !part.isEmpty() && call.constant(2) != null)
                .as("replaceAll({*})")
                .slices("substringUTF8");
    }
}
