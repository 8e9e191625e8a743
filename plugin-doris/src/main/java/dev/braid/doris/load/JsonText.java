package dev.braid.doris.load;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the properties whose values are JSON. A failure names the property, and never quotes it. */
public final class JsonText {
    private static final JSON READER = JSON.std.with(JSON.Feature.USE_BIG_DECIMAL_FOR_FLOATS);

    private JsonText() {}

    /** The value that a text spells, or null if it is not JSON. */
    static @Nullable Object parse(String json) {
        try {
            return READER.anyFrom(json);
        } catch (IOException e) {
            return null;
        }
    }

    public static List<Map<?, ?>> objects(String property, String json) {
        return list(property, parse(json)).stream()
                .<Map<?, ?>>map(item -> object(property, item))
                .toList();
    }

    /** A string, a number or a boolean as text. */
    public static String text(String property, @Nullable Object value) {
        if (value == null || value instanceof Map || value instanceof List) {
            throw invalid(property, "a value is missing, or is not a string or a number");
        }
        return value.toString();
    }

    static List<?> list(String property, @Nullable Object value) {
        if (value instanceof List<?> list) {
            return list;
        }
        throw invalid(property, "a JSON array is expected");
    }

    static Map<?, ?> object(String property, @Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return map;
        }
        throw invalid(property, "a JSON object is expected");
    }

    static BraidException invalid(String property, String problem) {
        return new BraidException(ErrorCode.INVALID_PROPERTY, "Invalid " + property + ": " + problem);
    }
}
