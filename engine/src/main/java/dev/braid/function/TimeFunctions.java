package dev.braid.function;

import static dev.braid.function.Parameter.INTEGER;
import static dev.braid.function.Parameter.TEXT;
import static dev.braid.function.Parameter.TIME;
import static dev.braid.spi.data.DataType.BIGINT;
import static dev.braid.spi.data.DataType.INT;
import static dev.braid.spi.data.DataType.STRING;
import static dev.braid.spi.data.DataType.TINYINT;

import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Temporals;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The functions of a TIME, which Braid holds as text. Given a date, they take its time of day. */
final class TimeFunctions {
    private static final Pattern CLOCK = Pattern.compile("(-?)(\\d{1,9}):([0-5]\\d)(?::([0-5]\\d(?:\\.\\d{1,9})?))?");

    private TimeFunctions() {}

    static void define(Table table) {
        of(table, "hour", TIME, INT, time -> time.abs().toHours());
        of(table, "minute", TIME, TINYINT, time -> time.abs().toMinutesPart());
        of(table, "second", TIME, TINYINT, time -> time.abs().toSecondsPart());
        of(table, "time", TEXT, STRING, TimeFunctions::text);
        of(table, "time_to_sec", TEXT, BIGINT, time -> time.dividedBy(Duration.ofSeconds(1)));
        table.scalar("sec_to_time", INTEGER).gives(STRING).java(a -> text(Duration.ofSeconds(a.integer(0))));
        table.scalar("timediff", TEXT, TEXT).gives(STRING).java(a -> difference(a.text(0), a.text(1)));
    }

    private static void of(Table table, String name, Parameter takes, DataType type, Function<Duration, Object> code) {
        table.scalar(name, takes).gives(type).java(a -> {
            Duration time = clock(a.text(0));
            if (time != null) {
                return code.apply(time);
            }
            LocalDateTime date = date(a.text(0));
            return date == null
                    ? null
                    : code.apply(Duration.ofNanos(date.toLocalTime().toNanoOfDay()));
        });
    }

    private static @Nullable String difference(String end, String start) {
        Duration endTime = clock(end);
        Duration startTime = clock(start);
        if (endTime != null || startTime != null) {
            return endTime == null || startTime == null ? null : text(endTime.minus(startTime));
        }
        LocalDateTime endDate = date(end);
        LocalDateTime startDate = date(start);
        return endDate == null || startDate == null ? null : text(Duration.between(startDate, endDate));
    }

    /** The time that a text such as {@code -12:30:00} spells, or null if it has another form. */
    private static @Nullable Duration clock(String text) {
        Matcher parts = CLOCK.matcher(text.strip());
        if (!parts.matches()) {
            return null;
        }
        String seconds = parts.group(4) == null ? "0" : parts.group(4);
        return Duration.parse(parts.group(1) + "PT" + parts.group(2) + "H" + parts.group(3) + "M" + seconds + "S");
    }

    /** The date that a text must spell, or null if it is infinite. */
    private static @Nullable LocalDateTime date(String text) {
        LocalDateTime date = (LocalDateTime) Casts.convert(text, STRING, Dates.FINEST);
        return Temporals.isInfinite(date) ? null : date;
    }

    private static String text(Duration time) {
        Duration length = time.abs();
        String fraction =
                BigDecimal.valueOf(length.toNanosPart(), 9).stripTrailingZeros().toPlainString();
        return String.format(
                Locale.ROOT,
                "%s%02d:%02d:%02d%s",
                time.isNegative() ? "-" : "",
                length.toHours(),
                length.toMinutesPart(),
                length.toSecondsPart(),
                fraction.substring(1));
    }
}
