package dev.braid.clickhouse;

import static dev.braid.spi.Family.DATE;
import static dev.braid.spi.Family.DATETIME;
import static dev.braid.spi.Family.INTEGER;
import static dev.braid.spi.Family.TEMPORAL;
import static dev.braid.spi.Family.TEXT;

import dev.braid.spi.Invocation;
import dev.braid.spi.Pushdown;
import dev.braid.spi.data.Kind;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneRules;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The date functions of the whitelist. The server's calendar may end with the years 1900 and 2299, past which it
 * gives the nearest date. So dates are counted in seconds, and moved by whole cycles of 400 years into that range.
 */
final class ClickHouseDates {
    private static final long CYCLE_SECONDS = 146_097 * 86_400L;
    private static final long FIRST_SECOND = Server.FIRST_DAY.toEpochDay() * 86_400;
    /** Added before dividing, since the server's division rounds towards zero. */
    private static final int SPARE_CYCLES = 5;

    private static final long LAST_UNIX_TIME = 253_402_300_799L;
    private static final String DEFAULT_FORMAT = "%Y-%m-%d %H:%i:%s";
    private static final Pattern PLAIN_FORMAT = Pattern.compile("(%Y)?((?:%[mdHisT]|[ /:.T-])*)");

    private ClickHouseDates() {}

    static void addTo(Pushdown.Builder whitelist) {
        Map.of(
                        "quarter",
                        "toQuarter",
                        "month",
                        "toMonth",
                        "day",
                        "toDayOfMonth",
                        "dayofyear",
                        "toDayOfYear",
                        "hour",
                        "toHour",
                        "minute",
                        "toMinute",
                        "second",
                        "toSecond")
                .forEach((name, function) -> whitelist
                        .function(name, TEMPORAL)
                        .as(call -> call.fill(function + "(" + inCycle(seconds(call, 0)) + ")")));
        whitelist
                .function("year", TEMPORAL)
                .as(call -> call.fill(year(seconds(call, 0))))
                .function("cast", DATETIME)
                .returning(DATE)
                .as(call -> call.fill("toDate32('1970-01-01') + " + days(call, 0)))
                .function("datediff", TEMPORAL, TEMPORAL)
                .as(call -> call.fill(days(call, 0) + " - " + days(call, 1)))
                .function("unix_timestamp", TEMPORAL, TEXT)
                .as(ClickHouseDates::unixTimestamp)
                .function("from_unixtime", INTEGER, TEXT)
                .as(call -> fromUnixTime(call, DEFAULT_FORMAT))
                .function("from_unixtime", INTEGER, TEXT, TEXT)
                .as(call -> fromUnixTime(call, call.constant(1)));
    }

    private static @Nullable String unixTimestamp(Invocation call) {
        Integer offset = offset(call);
        int digits = call.type(0).precision();
        String seconds = (digits == 0 ? seconds(call, 0) : "toDecimal128({0}, " + digits + ")") + " - " + offset;
        return offset == null ? null : call.fill("if(" + seconds + " < 0, 0, " + seconds + ")");
    }

    private static @Nullable String fromUnixTime(Invocation call, @Nullable Object format) {
        Integer offset = offset(call);
        Matcher parts = PLAIN_FORMAT.matcher(String.valueOf(format));
        if (offset == null || !parts.matches() || parts.group(2).isEmpty()) {
            return null;
        }
        String seconds = "(toInt64({0}) + " + offset + ")";
        String rest =
                "formatDateTime(" + inCycle(seconds) + ", '" + parts.group(2).replace("%s", "%S") + "')";
        String text = parts.group(1) == null ? rest : "concat(toString(" + year(seconds) + "), " + rest + ")";
        return call.fill("if({0} BETWEEN 0 AND " + LAST_UNIX_TIME + ", " + text + ", NULL)");
    }

    /** The offset of the session's zone, or null if it has rules, of which the server may know another edition. */
    private static @Nullable Integer offset(Invocation call) {
        if (!(call.constant(call.operands().size() - 1) instanceof String zone)) {
            return null;
        }
        ZoneRules rules = ZoneId.of(zone).getRules();
        return rules.isFixedOffset() ? rules.getOffset(Instant.EPOCH).getTotalSeconds() : null;
    }

    private static String seconds(Invocation call, int operand) {
        String value = "{" + operand + "}";
        return call.type(operand).kind() == Kind.DATE
                ? "(toInt64(" + value + ") * 86400)"
                : "toInt64(floor(toDecimal128(" + value + ", "
                        + call.type(operand).precision() + ")))";
    }

    private static String days(Invocation call, int operand) {
        return call.type(operand).kind() == Kind.DATE
                ? "toInt64({" + operand + "})"
                : "toInt64(floor(" + seconds(call, operand) + " / 86400))";
    }

    private static String sinceCycles(String seconds) {
        return "(" + seconds + " + " + (SPARE_CYCLES * CYCLE_SECONDS - FIRST_SECOND) + ")";
    }

    /** The time with the same day and month in the years that the server knows. */
    private static String inCycle(String seconds) {
        return "toDateTime64(" + sinceCycles(seconds) + " % " + CYCLE_SECONDS + " - " + -FIRST_SECOND + ", 0, 'UTC')";
    }

    private static String year(String seconds) {
        return "toYear(" + inCycle(seconds) + ") + (intDiv(" + sinceCycles(seconds) + ", " + CYCLE_SECONDS + ") - "
                + SPARE_CYCLES + ") * 400";
    }
}
