package dev.braid.function;

import dev.braid.spi.Invocation;
import dev.braid.spi.data.DataType;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The formats of {@code date_format} and {@code str_to_date}, such as {@code %Y-%m-%d}. Names are English. */
final class DateFormats {
    static final String DEFAULT = "%Y-%m-%d %H:%i:%s";

    private static final Map<String, String> JAVA_STYLE =
            Map.of("yyyy-MM-dd HH:mm:ss", DEFAULT, "yyyy-MM-dd", "%Y-%m-%d", "yyyyMMdd", "%Y%m%d");
    private static final Pattern SPECIFIER = Pattern.compile("%(.)", Pattern.DOTALL);
    private static final Pattern SAME_IN_DUCKDB = Pattern.compile("(%[YmdHisf]|[ /:.T-])+");

    private DateFormats() {}

    /** A local pattern that leaves to Java the years without four digits, and the infinities. */
    static String inCommonYears(String sql) {
        return LocalForm.unless("{0} < DATE '1000-01-01' OR {0} >= DATE '10000-01-01'", sql);
    }

    static String local(Invocation call) {
        String format = call.constant(1) instanceof String constant ? expanded(constant) : "";
        return format.length() < 100 && SAME_IN_DUCKDB.matcher(format).matches()
                ? inCommonYears("strftime({0}, '" + format.replace("%i", "%M").replace("%s", "%S") + "')")
                : LocalForm.JAVA;
    }

    static String format(LocalDateTime time, String format) {
        return SPECIFIER
                .matcher(expanded(format))
                .replaceAll(part -> Matcher.quoteReplacement(part(time, part.group(1))));
    }

    /** The time that some text spells, or null if it does not match the format or there is no such day. */
    static @Nullable LocalDateTime parse(String text, String format) {
        try {
            return new DateReader(text).read(expanded(format));
        } catch (DateTimeException noSuchTime) {
            return null;
        }
    }

    /** The type of what {@link #parse} gives for a format. */
    static DataType parsedType(String format) {
        String letters = SPECIFIER
                .matcher(expanded(format))
                .results()
                .map(part -> part.group(1))
                .collect(Collectors.joining());
        if (letters.contains("f")) {
            return Coercions.DATETIME_OF_TEXT;
        }
        return letters.chars().anyMatch(letter -> "HkhIlis".indexOf(letter) >= 0)
                ? DataType.datetime(0)
                : DataType.DATE;
    }

    /** The name of a month or a day, such as {@code May}. */
    static String name(Enum<?> constant) {
        return constant.name().charAt(0) + constant.name().substring(1).toLowerCase(Locale.ROOT);
    }

    private static String expanded(String format) {
        return SPECIFIER.matcher(JAVA_STYLE.getOrDefault(format, format)).replaceAll(part -> switch (part.group(1)) {
            case "T" -> "%H:%i:%s";
            case "r" -> "%h:%i:%s %p";
            case "S" -> "%s";
            default -> "$0";
        });
    }

    private static String part(LocalDateTime time, String specifier) {
        return switch (specifier) {
            case "Y" -> padded(time.getYear(), 4);
            case "y" -> padded(Math.floorMod(time.getYear(), 100), 2);
            case "M" -> name(time.getMonth());
            case "b" -> name(time.getMonth()).substring(0, 3);
            case "m" -> padded(time.getMonthValue(), 2);
            case "c" -> padded(time.getMonthValue(), 1);
            case "d" -> padded(time.getDayOfMonth(), 2);
            case "e" -> padded(time.getDayOfMonth(), 1);
            case "D" -> ordinal(time.getDayOfMonth());
            case "j" -> padded(time.getDayOfYear(), 3);
            case "W" -> name(time.getDayOfWeek());
            case "a" -> name(time.getDayOfWeek()).substring(0, 3);
            case "w" -> padded(time.getDayOfWeek().getValue() % 7, 1);
            case "U" -> padded(Dates.week(time, 0), 2);
            case "u" -> padded(Dates.week(time, 1), 2);
            case "V" -> padded(Dates.week(time, 2), 2);
            case "v" -> padded(Dates.week(time, 3), 2);
            case "X" -> padded(Dates.yearOfWeek(time, 2), 4);
            case "x" -> padded(Dates.yearOfWeek(time, 3), 4);
            case "H" -> padded(time.getHour(), 2);
            case "k" -> padded(time.getHour(), 1);
            case "h", "I" -> padded(time.get(ChronoField.CLOCK_HOUR_OF_AMPM), 2);
            case "l" -> padded(time.get(ChronoField.CLOCK_HOUR_OF_AMPM), 1);
            case "p" -> time.getHour() < 12 ? "AM" : "PM";
            case "i" -> padded(time.getMinute(), 2);
            case "s" -> padded(time.getSecond(), 2);
            case "f" -> padded(time.getNano() / 1000, 6);
            default -> specifier;
        };
    }

    private static String padded(int number, int width) {
        String digits = Integer.toString(Math.abs(number));
        return (number < 0 ? "-" : "") + "0".repeat(Math.max(0, width - digits.length())) + digits;
    }

    private static String ordinal(int day) {
        int last = day / 10 == 1 ? 0 : day % 10;
        return day + (last == 1 ? "st" : last == 2 ? "nd" : last == 3 ? "rd" : "th");
    }
}
