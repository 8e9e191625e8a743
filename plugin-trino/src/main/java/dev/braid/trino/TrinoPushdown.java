package dev.braid.trino;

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
import dev.braid.spi.data.DataType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What Trino and Presto compute exactly as Braid does. */
final class TrinoPushdown {
    /** The bits of a double sort as it does, but for the sign. The server's NaN is neither equal nor greater. */
    private static final String FLOATING_KEY = "IF(is_nan({0}), " + Long.MAX_VALUE
            + ", IF({0} < 0, -1, 1) * from_big_endian_64(to_ieee754_64(abs(CAST({0} AS DOUBLE)))))";

    private TrinoPushdown() {}

    static Pushdown whitelist(boolean presto) {
        Pushdown.Builder whitelist = Pushdown.standard()
                .features(Feature.CONDITIONALS, Feature.JOIN, Feature.FULL_JOIN, Feature.UNION_ALL)
                .compare(BOOLEAN, TEXT, TEMPORAL);
        // Presto's GROUP BY gives each NaN a group of its own, whatever key stands beside it.
        if (!presto) {
            whitelist.compare(FLOAT, FLOATING_KEY, FLOATING_KEY).compare(DOUBLE, FLOATING_KEY, FLOATING_KEY);
        }
        aggregates(whitelist);
        arithmetic(whitelist);
        text(whitelist);
        dates(whitelist);
        return whitelist.build();
    }

    private static void aggregates(Pushdown.Builder whitelist) {
        for (String name : List.of("min", "max")) {
            for (Family family : List.of(BOOLEAN, TEXT, TEMPORAL)) {
                whitelist.function(name, family).as(name + "({0})");
            }
            for (Family family : List.of(FLOAT, DOUBLE)) {
                whitelist.function(name, family).as(name + "_by({0}, " + FLOATING_KEY + ")");
            }
        }
        // As decimals, since a running sum of BIGINT could overflow though the whole one fits.
        whitelist
                .function("sum", INTEGER)
                .as(call -> call.fill(
                        call.type(0).equals(DataType.BIGINT)
                                ? "CAST(sum({distinct}CAST({0} AS DECIMAL(19,0))) AS BIGINT)"
                                : "sum({distinct}{0})"))
                .function("sum", DECIMAL)
                .as("sum({distinct}{0})")
                .function("sum", DOUBLE)
                .as(
                        "IF(is_infinite(sum({distinct}{0})) AND is_finite(max(abs({0}))), fail('DOUBLE overflow'), sum({distinct}{0}))");
    }

    // Nothing here can overflow. The server copies a condition across a join's equality, where it meets other values.
    private static void arithmetic(Pushdown.Builder whitelist) {
        Map.of("add", " + ", "subtract", " - ", "multiply", " * ")
                .forEach((name, operator) -> whitelist
                        .function(name, INTEGER, INTEGER)
                        .when(Invocation::hasNoBigint)
                        .as("CAST({0} AS BIGINT)" + operator + "{1}")
                        .function(name, EXACT_NUMBER, EXACT_NUMBER)
                        .returning(DECIMAL)
                        .as(call -> decimal(call, operator)));
        Map.of("negate", "-", "abs", "abs")
                .forEach((name, function) -> whitelist
                        .function(name, INTEGER)
                        .when(Invocation::hasNoBigint)
                        .as(function + "(CAST({0} AS BIGINT))")
                        .function(name, DECIMAL)
                        .as(function + "({0})"));
        whitelist
                .function("mod", INTEGER, INTEGER)
                .as("CAST({0} AS BIGINT) % NULLIF({1}, 0)")
                .function("cast", INTEGER)
                .returning(EXACT_NUMBER)
                .when(Invocation::isWidening)
                .as("CAST({0} AS {type})")
                .function("cast", DECIMAL)
                .returning(DECIMAL)
                .when(Invocation::isWidening)
                .as("CAST({0} AS {type})")
                .function("cast", BOOLEAN)
                .returning(INTEGER)
                .as("CAST({0} AS {type})")
                .function("cast", INTEGER)
                .returning(DOUBLE)
                .as("CAST({0} AS DOUBLE)")
                .function("cast", FLOAT)
                .returning(DOUBLE)
                .as("CAST({0} AS DOUBLE)");
    }

    private static void text(Pushdown.Builder whitelist) {
        whitelist
                .function("cast", TEXT)
                .returning(TEXT)
                .when(Invocation::isWidening)
                .as("{0}")
                .function("like", TEXT, TEXT)
                .when(call -> call.constant(1) != null)
                .as("{0} LIKE {1} ESCAPE '\\'")
                .function("starts_with", TEXT, TEXT)
                .as("strpos({0}, {1}) = 1")
                .function("instr", TEXT, TEXT)
                .as("strpos({0}, {1})")
                .function("locate", TEXT, TEXT)
                .as("strpos({1}, {0})")
                .function("length", TEXT)
                .as("length(to_utf8({0}))")
                .function("char_length", TEXT)
                .as("length({0})")
                .function("concat", TEXT)
                .variadic()
                .as(call -> call.join(" || "))
                .function("reverse", TEXT)
                .as("reverse({0})")
                .function("replace", TEXT, TEXT, TEXT)
                .when(call -> call.constant(1) instanceof String part && !part.isEmpty())
                .as("replace({*})")
                .slices("substr");
    }

    private static void dates(Pushdown.Builder whitelist) {
        // The server turns a comparison of a bare year() into one of dates, and fails on a number that is no year.
        whitelist.function("year", TEMPORAL).as("year({0}) + 0");
        for (String name : List.of("quarter", "month", "day")) {
            whitelist.function(name, TEMPORAL).as(name + "({0})");
        }
        for (String name : List.of("hour", "minute", "second")) {
            whitelist.function(name, DATETIME).as(name + "({0})");
        }
        whitelist
                .function("dayofyear", TEMPORAL)
                .as("day_of_year({0})")
                .function("weekday", TEMPORAL)
                .as("day_of_week({0}) - 1")
                .function("cast", DATETIME)
                .returning(DATE)
                .as("CAST({0} AS DATE)")
                .function("cast", TEMPORAL)
                .returning(DATETIME)
                .when(Invocation::isWidening)
                .as("CAST({0} AS {type})")
                .function("datediff", TEMPORAL, TEMPORAL)
                .as("date_diff('day', CAST({1} AS DATE), CAST({0} AS DATE))")
                .function("date_trunc", DATETIME, TEXT)
                .as("date_trunc({1}, {0})")
                .function("date_trunc", DATE, TEXT)
                .when(call -> List.of("year", "quarter", "month", "week").contains(String.valueOf(call.constant(1))))
                .as("date_trunc({1}, {0})");
    }

    // Past 38 digits, some versions of the server give up fraction digits. So operands have just Braid's own types.
    private static @Nullable String decimal(Invocation call, String operator) {
        return call.type().precision() == DataType.MAX_DECIMAL_DIGITS
                ? null
                : call.fill(asDecimal(call, 0) + operator + asDecimal(call, 1));
    }

    private static String asDecimal(Invocation call, int operand) {
        DataType type = call.type(operand);
        return "CAST({" + operand + "} AS " + DataType.decimal(type.precision(), type.scale()) + ")";
    }
}
