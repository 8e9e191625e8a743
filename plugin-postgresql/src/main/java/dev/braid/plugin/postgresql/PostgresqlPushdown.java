package dev.braid.plugin.postgresql;

import static dev.braid.spi.Family.BOOLEAN;
import static dev.braid.spi.Family.DATE;
import static dev.braid.spi.Family.DATETIME;
import static dev.braid.spi.Family.DECIMAL;
import static dev.braid.spi.Family.DOUBLE;
import static dev.braid.spi.Family.EXACT_NUMBER;
import static dev.braid.spi.Family.FLOAT;
import static dev.braid.spi.Family.INTEGER;
import static dev.braid.spi.Family.TEMPORAL;
import static dev.braid.spi.Family.TEXT;

import dev.braid.spi.Family;
import dev.braid.spi.Invocation;
import dev.braid.spi.Pushdown;
import dev.braid.spi.Pushdown.Feature;
import dev.braid.spi.Template;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What PostgreSQL computes exactly as Braid does. */
final class PostgresqlPushdown {
    private static final String IN_BYTES = "{0} COLLATE \"C\"";

    private final Pushdown.Builder whitelist =
            Pushdown.standard().features(Feature.values()).compare(BOOLEAN, FLOAT, DOUBLE, TEMPORAL);

    private PostgresqlPushdown() {}

    static Pushdown of(Server server) {
        PostgresqlPushdown pushdown = new PostgresqlPushdown();
        pushdown.arithmetic();
        pushdown.casts();
        pushdown.aggregates();
        pushdown.dates();
        if (server.utf8()) {
            pushdown.text();
        }
        return pushdown.whitelist
                .compare(TEXT, IN_BYTES, server.utf8() ? IN_BYTES : "convert_to({0}, 'UTF8')")
                .build();
    }

    private void arithmetic() {
        Map.of("add", " + ", "subtract", " - ", "multiply", " * ")
                .forEach((name, operator) -> whitelist
                        .function(name, INTEGER, INTEGER)
                        .returning(INTEGER)
                        .as("CAST({0} AS {type})" + operator + "{1}")
                        .function(name, EXACT_NUMBER, EXACT_NUMBER)
                        .returning(DECIMAL)
                        .as(call -> checked(call, "{0}" + operator + "{1}")));
        whitelist
                .function("divide", EXACT_NUMBER, EXACT_NUMBER)
                .returning(DECIMAL)
                .as(call -> quotient(call, "{0}", "NULLIF({1}, 0)"))
                .function("int_divide", EXACT_NUMBER, EXACT_NUMBER)
                .as(narrowed("div({0}, NULLIF({1}, 0))"))
                .function("int_divide", INTEGER, INTEGER)
                .as(narrowed("CAST({0} AS bigint) / NULLIF({1}, 0)"))
                .function("mod", EXACT_NUMBER, EXACT_NUMBER)
                .as("{0} % NULLIF({1}, 0)");
    }

    private void casts() {
        whitelist
                .function("cast", EXACT_NUMBER)
                .returning(DECIMAL)
                .as("CAST({0} AS {type})")
                .function("cast", INTEGER)
                .returning(INTEGER)
                .as(narrowed("{0}"))
                .function("cast", DECIMAL)
                .returning(INTEGER)
                .as(narrowed("trunc({0})"))
                .function("cast", INTEGER)
                .returning(DOUBLE)
                .as("CAST({0} AS {type})")
                .function("cast", FLOAT)
                .returning(DOUBLE)
                .as("CAST({0} AS {type})")
                .function("cast", TEMPORAL)
                .returning(DATE)
                .as("CAST({0} AS date)")
                .function("cast", DATE)
                .returning(DATETIME)
                .as("CAST({0} AS {type})");
    }

    private void aggregates() {
        for (String name : List.of("min", "max")) {
            for (Family family : List.of(FLOAT, DOUBLE, TEMPORAL)) {
                whitelist.function(name, family).as(name + "({0})");
            }
        }
        whitelist
                .function("sum", INTEGER)
                .as("CAST(sum({distinct}{0}) AS bigint)")
                .function("sum", DECIMAL)
                .as("CAST(sum({distinct}{0}) AS {type})")
                .function("avg", DECIMAL)
                .as(call -> quotient(call, "sum({distinct}{0})", "count({distinct}{0})"));
    }

    private void dates() {}

    private void text() {
        whitelist
                .function("like", TEXT, TEXT)
                .as(call -> call.constant(1) instanceof String pattern && !pattern.endsWith("\\")
                        ? call.fill("{0} LIKE {1}")
                        : null);
    }

    /** A DECIMAL that has all its digits unless it has the most that there can be. */
    private static @Nullable String checked(Invocation call, String pattern) {
        boolean capped = call.type().precision() == DataType.MAX_DECIMAL_DIGITS;
        return call.fill(capped ? "CAST(" + pattern + " AS {type})" : pattern);
    }

    // The server's own division rounds at a scale of its choice, and rounding twice can be off by one.
    private static @Nullable String quotient(Invocation call, String dividend, String divisor) {
        int digits = call.type().scale() + 1;
        return call.fill(
                "CAST(div(" + dividend + " * 1e" + digits + ", " + divisor + ") * 1e-" + digits + " AS {type})");
    }

    /** A cast that checks the range of the result's type, which the server cannot do for 8 and 128 bits. */
    private static Template narrowed(String pattern) {
        return call -> call.type().kind() == Kind.TINYINT || call.type().kind() == Kind.LARGEINT
                ? null
                : call.fill("CAST(" + pattern + " AS {type})");
    }
}
