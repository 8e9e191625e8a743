package dev.braid.catalog;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Nearest;
import io.airlift.configuration.ConfigurationMetadata;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Fills an Airlift configuration class, whose setters refuse bad values. It goes by Airlift's metadata and not through
 * its factory, which takes a quarter of a second to start a bean validator and quotes values, secret ones too.
 */
final class Binding {
    private final Map<String, Method> setters = new TreeMap<>();

    Binding(Class<?> type) {
        ConfigurationMetadata.getValidConfigurationMetadata(type).getAttributes().values().stream()
                .map(ConfigurationMetadata.AttributeMetadata::getInjectionPoint)
                .forEach(point -> setters.put(point.getProperty(), point.getSetter()));
    }

    Set<String> names() {
        return setters.keySet();
    }

    /** Sets the values whose names the class knows. */
    void fill(Object target, Map<String, String> values) {
        values.forEach((name, value) -> {
            Method setter = setters.get(name);
            try {
                if (setter != null) {
                    setter.invoke(target, convert(value, setter.getParameterTypes()[0]));
                }
            } catch (ReflectiveOperationException | IllegalArgumentException e) {
                Throwable cause = e.getCause() == null ? e : e.getCause();
                throw new BraidException(ErrorCode.INVALID_PROPERTY, "Invalid " + name + ": " + cause.getMessage());
            }
        });
    }

    static void refuseUnknown(String noun, Collection<String> given, Collection<String> known) {
        for (String name : given) {
            if (!known.contains(name)) {
                throw new BraidException(
                        ErrorCode.INVALID_PROPERTY, "Unknown " + noun + " '" + name + "'" + Nearest.hint(name, known));
            }
        }
    }

    static void require(boolean condition, String problem) {
        if (!condition) {
            throw new IllegalArgumentException(problem);
        }
    }

    static int atLeast(int least, int value) {
        require(value >= least, "it must be at least " + least);
        return value;
    }

    /** The items between commas. */
    static List<String> list(String items) {
        return Stream.of(items.split(","))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    private static Object convert(String value, Class<?> type) {
        String word = value.strip().toLowerCase(Locale.ROOT);
        if (type == boolean.class) {
            require(word.equals("true") || word.equals("false"), "it must be true or false");
            return word.equals("true");
        }
        if (type == int.class) {
            boolean fits = word.matches("[-+]?\\d{1,10}") && Math.abs(Long.parseLong(word)) <= Integer.MAX_VALUE;
            require(fits, "it must be a whole number, in plain digits, up to " + Integer.MAX_VALUE);
            return Integer.parseInt(word);
        }
        return value;
    }
}
