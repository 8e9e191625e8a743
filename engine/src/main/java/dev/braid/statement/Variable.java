package dev.braid.statement;

import dev.braid.catalog.Settings;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Nearest;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** A session's variables, each with its default and the reading of its text. */
enum Variable {
    ENABLE_EXT_FUNC_PRED_PUSHDOWN(Variable::flag, settings -> String.valueOf(settings.isFunctionPushdown())),
    ENABLE_ODBC_TRANSCATION(Variable::flag, settings -> "true"),
    ENABLE_PUSHDOWN(Variable::flag, settings -> "true"),
    QUERY_TIMEOUT(Variable::seconds, settings -> String.valueOf(settings.getQueryTimeout())),
    /** Scripts from Doris set it to see HLL and BITMAP values, which Braid always gives. */
    RETURN_OBJECT_DATA_AS_BINARY(Variable::flag, settings -> "true"),
    TIME_ZONE(Variable::zone, Settings::getTimeZone);

    @SuppressWarnings("ImmutableEnumChecker") // A lambda without state.
    private final Function<String, Object> reader;

    @SuppressWarnings("ImmutableEnumChecker") // A lambda without state.
    private final Function<Settings, String> defaultText;

    Variable(Function<String, Object> reader, Function<Settings, String> defaultText) {
        this.reader = reader;
        this.defaultText = defaultText;
    }

    static Variable named(String name) {
        for (Variable variable : values()) {
            if (variable.name().equalsIgnoreCase(name)) {
                return variable;
            }
        }
        List<String> known = Arrays.stream(values()).map(Variable::toString).toList();
        String hint = Nearest.hint(name.toLowerCase(Locale.ROOT), known);
        throw new BraidException(
                ErrorCode.INVALID_PROPERTY,
                "Unknown variable '" + name + "'" + (hint.isEmpty() ? ". SHOW VARIABLES lists them all" : hint));
    }

    Object read(String text) {
        try {
            return reader.apply(text);
        } catch (IllegalArgumentException e) {
            throw new BraidException(
                    ErrorCode.INVALID_PROPERTY,
                    "'" + text + "' is no value for " + this + ", which takes " + e.getMessage());
        }
    }

    Object defaultValue(Settings settings) {
        return read(defaultText.apply(settings));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static Object flag(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "on", "1" -> true;
            case "false", "off", "0" -> false;
            default -> throw new IllegalArgumentException("true or false");
        };
    }

    private static Object seconds(String text) {
        if (!text.matches("\\d{1,9}")) {
            throw new IllegalArgumentException("a whole number of seconds, or 0 for no limit");
        }
        return Integer.valueOf(text);
    }

    private static Object zone(String text) {
        try {
            return ZoneId.of(text.equalsIgnoreCase("UTC") ? "UTC" : text.replaceFirst("^([+-])(\\d:)", "$10$2"));
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    "a region such as 'Asia/Shanghai', an offset such as '+08:00', or 'UTC'", e);
        }
    }
}
