package dev.braid.doris.load;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An item of the property {@code partitions}.
 *
 * @param values the range as Doris's DDL spells it
 */
public record Partition(String name, String values) {
    private static final String PROPERTY = "partitions";

    static List<Partition> list(String json) {
        return JsonText.objects(PROPERTY, json).stream()
                .map(item -> new Partition(
                        JsonText.text(PROPERTY, item.get("name")),
                        "VALUES [" + bound(item.get("start_range")) + ", " + bound(item.get("end_range")) + ")"))
                .toList();
    }

    private static String bound(@Nullable Object given) {
        List<String> values = JsonText.list(PROPERTY, given).stream()
                .map(value -> JsonText.text(PROPERTY, value))
                .toList();
        // A range is over numbers and dates, so no value needs an escape.
        if (values.isEmpty() || !values.stream().allMatch(value -> value.matches("[-+:.\\w ]+"))) {
            throw JsonText.invalid(PROPERTY, "start_range and end_range are arrays of numbers or dates");
        }
        return values.stream()
                .map(value -> value.equals("MAXVALUE") ? value : "\"" + value + "\"")
                .collect(Collectors.joining(", ", "(", ")"));
    }
}
