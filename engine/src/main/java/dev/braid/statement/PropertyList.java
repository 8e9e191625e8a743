package dev.braid.statement;

import dev.braid.catalog.Secrets;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Cursor;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** {@code PROPERTIES ('name' = 'value', ..)}, with the names in lower case. */
record PropertyList(Map<String, Text> values) {
    static PropertyList parse(Cursor in) {
        in.expect("PROPERTIES", "(");
        Map<String, Text> values = new LinkedHashMap<>();
        do {
            String name = in.string("a property's name").toLowerCase(Locale.ROOT);
            in.expect("=");
            if (values.put(name, Text.parse(in, "a property's value")) != null) {
                throw new BraidException(ErrorCode.INVALID_PROPERTY, "The property '" + name + "' is given twice");
            }
        } while (in.accept(",") && !in.sees(")"));
        if (!in.accept(")")) {
            throw in.expected("a comma or )");
        }
        return new PropertyList(values);
    }

    static PropertyList parseOptional(Cursor in) {
        return in.sees("PROPERTIES") ? parse(in) : new PropertyList(Map.of());
    }

    Map<String, String> in(Task task) {
        Map<String, String> resolved = new LinkedHashMap<>();
        values.forEach((name, value) -> resolved.put(name, unmasked(name, value.in(task))));
        return resolved;
    }

    private static String unmasked(String name, String value) {
        if (value.contains(Secrets.MASK)) {
            throw new BraidException(
                    ErrorCode.INVALID_PROPERTY,
                    "The property '" + name + "' holds " + Secrets.MASK
                            + ", which SHOW and the history put in a secret's "
                            + "place. Put the secret back, or refer to it as ${ENV:NAME}");
        }
        return value;
    }
}
