package dev.braid.postgresql;

import static dev.braid.spi.Family.BOOLEAN;
import static dev.braid.spi.Family.DATE;
import static dev.braid.spi.Family.DATETIME;
import static dev.braid.spi.Family.DOUBLE;
import static dev.braid.spi.Family.FLOAT;
import static dev.braid.spi.Family.INTEGER;
import static dev.braid.spi.Family.TEMPORAL;
import static dev.braid.spi.Family.TEXT;

import dev.braid.spi.Family;
import dev.braid.spi.Invocation;
import dev.braid.spi.Pushdown;
import dev.braid.spi.Pushdown.Feature;
import java.util.List;
import java.util.Map;

/** What PostgreSQL computes exactly as Braid does. Numbers are in {@link PostgresqlArithmetic}. */
final class PostgresqlPushdown {
    private static final String IN_BYTES = "{0} COLLATE \"C\"";
    private static final int MAX_PADDING = 10_000;
    /** No date AD is moved out of the server's range by so many years. */
    private static final int MAX_UNITS = 4000;

    private final Pushdown.Builder whitelist = Pushdown.standard().features(Feature.values());

    private PostgresqlPushdown() {}

    static Pushdown of(Server server) {
        PostgresqlPushdown pushdown = new PostgresqlPushdown();
        PostgresqlArithmetic.addTo(pushdown.whitelist);
        pushdown.comparisons(server);
        pushdown.dateParts();
        pushdown.dateArithmetic();
        // In another encoding, the server's characters and bytes are not Braid's.
        if (server.utf8()) {
            pushdown.textSearches();
            pushdown.textChanges(server);
        }
        return pushdown.whitelist.build();
    }

    // Every text operand has a deterministic collation, under which equal means the same bytes.
    private void comparisons(Server server) {
        whitelist
                .compare(BOOLEAN, FLOAT, DOUBLE, TEMPORAL)
                .compare(TEXT, "{0}", server.utf8() ? IN_BYTES : "convert_to({0}, 'UTF8')")
                .function("cast", TEXT)
                .returning(TEXT)
                .when(Invocation::isWidening)
                .as("{0}")
                .function("xor", BOOLEAN, BOOLEAN)
                .as("{0} <> {1}")
                .function("count_if", BOOLEAN)
                .as("count(*) FILTER (WHERE {0})");
        Map.of("min", "bool_and", "max", "bool_or").forEach((extreme, ofBooleans) -> {
            whitelist.function(extreme, BOOLEAN).as(ofBooleans + "({0})");
            whitelist.function(ofBooleans, BOOLEAN).as(ofBooleans + "({0})");
            for (Family family : List.of(FLOAT, DOUBLE, TEMPORAL)) {
                whitelist.function(extreme, family).as(extreme + "({0})");
            }
            if (server.utf8()) {
                whitelist.function(extreme, TEXT).as(extreme + "(" + IN_BYTES + ")");
            }
        });
        for (String name : List.of("greatest", "least")) {
            for (Family family : List.of(Family.EXACT_NUMBER, DATE, DATETIME)) {
                whitelist
                        .function(name, family)
                        .variadic()
                        .as("CASE WHEN num_nulls({*}) = 0 THEN " + name + "({*}) END");
            }
        }
    }

    // The server has no year 0, and gives an infinite date an infinite year. Its other parts are NULL, as in Braid.
    private void dateParts() {
        Map.of(
                        "quarter",
                        "quarter",
                        "month",
                        "month",
                        "day",
                        "day",
                        "hour",
                        "hour",
                        "minute",
                        "minute",
                        "dayofyear",
                        "doy",
                        "weekofyear",
                        "week")
                .forEach((name, field) -> whitelist.function(name, TEMPORAL).as(part(field)));
        whitelist
                .function("year", TEMPORAL)
                .as("CASE WHEN isfinite({0}) THEN " + part("year") + " + CAST({0} < DATE '0001-01-01' AS integer) END")
                .function("second", TEMPORAL)
                .as(part("microseconds") + " / 1000000")
                .function("microsecond", TEMPORAL)
                .as(part("microseconds") + " % 1000000")
                .function("dayofweek", TEMPORAL)
                .as(part("dow") + " + 1")
                .function("weekday", TEMPORAL)
                .as(part("isodow") + " - 1")
                .function("dayname", TEMPORAL)
                .as("to_char({0}, 'FMDay')")
                .function("monthname", TEMPORAL)
                .as("to_char({0}, 'FMMonth')");
    }

    private void dateArithmetic() {
        whitelist
                .function("cast", TEMPORAL)
                .returning(DATE)
                .as("CAST({0} AS date)")
                .function("cast", TEMPORAL)
                .returning(DATETIME)
                .when(Invocation::isWidening)
                .as("CAST({0} AS timestamp)")
                .function("date_trunc", TEMPORAL, TEXT)
                .as("CAST(date_trunc({1}, CAST({0} AS timestamp)) AS {type})")
                .function("datediff", TEMPORAL, TEMPORAL)
                .as("CASE WHEN isfinite({0}) AND isfinite({1}) THEN CAST({0} AS date) - CAST({1} AS date) END");
        Map.of("_add", " + ", "_sub", " - ").forEach((verb, operator) -> {
            Map.of(
                            "years",
                            "1 year",
                            "quarters",
                            "3 months",
                            "months",
                            "1 month",
                            "weeks",
                            "7 days",
                            "days",
                            "1 day",
                            "hours",
                            "1 hour",
                            "minutes",
                            "1 minute",
                            "seconds",
                            "1 second")
                    .forEach((units, interval) -> whitelist
                            .function(units + verb, TEMPORAL, INTEGER)
                            .when(call -> call.isConstantIn(1, -MAX_UNITS, MAX_UNITS))
                            .as("CAST({0}" + operator + "{1} * INTERVAL '" + interval + "' AS {type})"));
            whitelist
                    .function("days" + verb, DATE, INTEGER)
                    .when(call -> call.isConstantIn(1, -MAX_UNITS, MAX_UNITS))
                    .as("{0}" + operator + "{1}");
        });
    }

    private void textSearches() {
        whitelist
                .function("like", TEXT, TEXT)
                .when(call -> call.constant(1) != null)
                .as("{0} LIKE {1}")
                .function("starts_with", TEXT, TEXT)
                .as("starts_with({0}, {1})")
                .function("ends_with", TEXT, TEXT)
                .as("right({0}, length({1})) = {1}")
                .function("instr", TEXT, TEXT)
                .as("strpos({0}, {1})")
                .function("locate", TEXT, TEXT)
                .as("strpos({1}, {0})")
                .function("length", TEXT)
                .as("octet_length({0})")
                .function("char_length", TEXT)
                .as("char_length({0})")
                .function("null_or_empty", TEXT)
                .as("coalesce({0}, '') = ''")
                .function("not_null_or_empty", TEXT)
                .as("coalesce({0}, '') <> ''");
    }

    private void textChanges(Server server) {
        whitelist
                .slices("substr")
                .function("concat", TEXT)
                .variadic()
                .as(call -> call.join(" || "))
                .function("concat_ws", TEXT, TEXT)
                .variadic()
                .as("concat_ws({*})")
                .function("replace", TEXT, TEXT, TEXT)
                .as("replace({*})")
                .function("reverse", TEXT)
                .as("reverse({0})")
                .function("md5", TEXT)
                .as("md5({0})")
                .function("trim", TEXT)
                .as("btrim({0})")
                .function("ltrim", TEXT)
                .as("ltrim({0})")
                .function("rtrim", TEXT)
                .as("rtrim({0})");
        whitelist
                .function("right", TEXT, INTEGER)
                .when(call -> call.isConstantIn(1, 0, Integer.MAX_VALUE))
                .as("right({*})");
        for (String name : List.of("lpad", "rpad")) {
            whitelist
                    .function(name, TEXT, INTEGER, TEXT)
                    .when(call -> call.isConstantIn(1, 0, MAX_PADDING)
                            && call.constant(2) instanceof String fill
                            && !fill.isEmpty())
                    .as(name + "({*})");
        }
        if (server.mapsCaseSimply()) {
            for (String name : List.of("upper", "lower")) {
                whitelist.function(name, TEXT).as(name + "({0} COLLATE pg_c_utf8) COLLATE \"C\"");
            }
        }
    }

    private static String part(String field) {
        return "CAST(date_part('" + field + "', {0}) AS integer)";
    }
}
