package dev.braid.mysql;

import static dev.braid.spi.Family.DATE;
import static dev.braid.spi.Family.DATETIME;
import static dev.braid.spi.Family.INTEGER;
import static dev.braid.spi.Family.TEMPORAL;
import static dev.braid.spi.Family.TEXT;

import dev.braid.spi.Invocation;
import dev.braid.spi.Pushdown;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The temporal part of the whitelist. Adding an interval is missing, since MySQL gives NULL past the year 9999. */
final class MySqlDateFunctions {
    private static final Pattern NUMERIC_FORMAT = Pattern.compile("(?:[^%]|%[YymdHiSsTf%])++");
    private static final String EPOCH = "TIMESTAMP '1970-01-01 00:00:00'";

    private MySqlDateFunctions() {}

    static void addTo(Pushdown.Builder to) {
        to.function("cast", DATE).returning(DATETIME).as("CAST({0} AS {type})");
        to.function("cast", DATETIME).returning(DATE).as("DATE({0})");
        to.function("cast", DATETIME)
                .returning(DATETIME)
                .when(Invocation::isWidening)
                .as("{0}");

        // YEAR gives the type YEAR, which takes 99 for 1999.
        to.function("year", TEMPORAL).as("CAST(YEAR({0}) AS SIGNED)");
        for (String part : List.of("quarter", "month", "day", "hour", "minute", "second", "microsecond")) {
            to.function(part, TEMPORAL).as(part.toUpperCase(Locale.ROOT) + "({0})");
        }
        to.function("to_days", TEMPORAL).as(days("{0}"));
        to.function("datediff", TEMPORAL, TEMPORAL).as(days("{0}") + " - " + days("{1}"));
        to.function("weekday", TEMPORAL).as("(" + days("{0}") + " + 5) % 7");
        to.function("dayofweek", TEMPORAL).as("(" + days("{0}") + " + 6) % 7 + 1");
        to.function("dayofyear", TEMPORAL).as("DAYOFYEAR({0}) + (YEAR({0}) = 0 AND MONTH({0}) > 2)");

        to.function("date_format", TEMPORAL, TEXT)
                .as(call -> isNumeric(call.constant(1)) ? call.fill("DATE_FORMAT({*})") : null);
        to.function("unix_timestamp", TEMPORAL, TEXT)
                .returning(INTEGER)
                .as(call -> inUtc(call, "GREATEST(0, TIMESTAMPDIFF(SECOND, " + EPOCH + ", {0}))"));
        to.function("from_unixtime", INTEGER, TEXT).as(call -> inUtc(call, formattedSeconds("'%Y-%m-%d %T'")));
        to.function("from_unixtime", INTEGER, TEXT, TEXT)
                .as(call -> isNumeric(call.constant(1)) ? inUtc(call, formattedSeconds("{1}")) : null);
    }

    // MySQL's year 0 has no leap day.
    private static String days(String date) {
        return "(TO_DAYS(" + date + ") - (TO_DAYS(" + date + ") < 60))";
    }

    private static String formattedSeconds(String format) {
        return "IF({0} BETWEEN 0 AND 253402300799, DATE_FORMAT(" + EPOCH + " + INTERVAL {0} SECOND, " + format
                + "), NULL)";
    }

    // Names of days and months follow the server's locale.
    private static boolean isNumeric(@Nullable Object format) {
        return format instanceof String text && NUMERIC_FORMAT.matcher(text).matches();
    }

    private static @Nullable String inUtc(Invocation call, String pattern) {
        Object zone = call.constant(call.operands().size() - 1);
        return "UTC".equals(zone) || "Z".equals(zone) ? call.fill(pattern) : null;
    }
}
