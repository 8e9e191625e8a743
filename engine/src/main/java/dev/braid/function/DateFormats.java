package dev.braid.function;

import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Literal;
import dev.braid.spi.Invocation;
import dev.braid.spi.data.DataType;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The formats of {@code date_format} and {@code str_to_date}, such as {@code %Y-%m-%d}. Names are English. */
final class DateFormats {
    static final String DEFAULT = "%Y-%m-%d %H:%i:%s";

    private static final Map<String, String> JAVA_STYLE =
            Map.of("yyyy-MM-dd HH:mm:ss", DEFAULT, "yyyy-MM-dd", "%Y-%m-%d", "yyyyMMdd", "%Y%m%d");
    private static final Pattern TIME_OF_DAY = Pattern.compile("%[HkhIlis]");
    private static final Pattern SAME_IN_DUCKDB = Pattern.compile("(?:%[YymdHisfb]|[ /:.T-]){1,40}");

    private DateFormats() {}

    /** A local pattern that leaves to Java the years without four digits, and the infinities. */
    static String inCommonYears(String sql) {
        return LocalForm.unless("{0} < DATE '1000-01-01' OR {0} >= DATE '10000-01-01'", sql);
    }

    /** The arguments with a constant format, the second of them, in the spelling that sources know. */
    static List<Expression> withPercentSigns(List<Expression> arguments) {
        List<Expression> all = new ArrayList<>(arguments);
        if (all.get(1) instanceof Literal literal && literal.value() instanceof String format) {
            all.set(1, Literal.of(JAVA_STYLE.getOrDefault(format, format)));
        }
        return all;
    }

    static String local(Invocation call) {
        String sql = strftime("{0}", call.constant(1));
        return sql == null ? LocalForm.JAVA : inCommonYears(sql);
    }

    /** DuckDB's SQL for a time in a year of four digits, or null unless the format is a constant that it can follow. */
    static @Nullable String strftime(String time, @Nullable Object constant) {
        String format = constant instanceof String text ? expanded(text) : "";
        return SAME_IN_DUCKDB.matcher(format).matches()
                ? "strftime(" + time + ", '" + format.replace("%i", "%M").replace("%s", "%S") + "')"
                : null;
    }

    static String format(LocalDateTime time, String format) {
        return replaced(expanded(format), specifier -> part(time, specifier));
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
        String specifiers = expanded(format).replace("%%", "");
        if (specifiers.contains("%f")) {
            return Coercions.DATETIME_OF_TEXT;
        }
        return TIME_OF_DAY.matcher(specifiers).find() ? DataType.datetime(0) : DataType.DATE;
    }

    /** The name of a month or a day, such as {@code May}. */
    static String name(Enum<?> constant) {
        return constant.name().charAt(0) + constant.name().substring(1).toLowerCase(Locale.ROOT);
    }

    private static String expanded(String format) {
        return replaced(JAVA_STYLE.getOrDefault(format, format), specifier -> switch (specifier) {
            case "T" -> "%H:%i:%s";
            case "r" -> "%h:%i:%s %p";
            case "S" -> "%s";
            default -> "%" + specifier;
        });
    }

    /** A format with each percent sign and the letter after it replaced. */
    private static String replaced(String format, UnaryOperator<String> replacement) {
        StringBuilder text = new StringBuilder();
        int copied = 0;
        for (int at = format.indexOf('%'); at >= 0 && at < format.length() - 1; at = format.indexOf('%', copied)) {
            text.append(format, copied, at).append(replacement.apply(format.substring(at + 1, at + 2)));
            copied = at + 2;
        }
        return text.append(format, copied, format.length()).toString();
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
