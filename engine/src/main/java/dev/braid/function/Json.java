package dev.braid.function;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** JSON text, its paths and its values. Numbers keep every digit. */
final class Json {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();
    private static final Pattern STEP = Pattern.compile(
            "\\.?\\[\\s*(?:(?<index>\\d{1,9})|(?:last\\s*(?:-\\s*(?<back>\\d{1,9}))?|(?<all>\\*)))\\s*]|\\.(?:(?<quoted>\"(?:[^\"\\\\]|\\\\.)*+\")|(?<key>[^.\\[\"]+))");

    private Json() {}

    /** The value of some text, or null if it is not JSON. */
    static @Nullable JsonNode parseOrNull(String text) {
        try {
            JsonNode value = MAPPER.readTree(text);
            return value.isMissingNode() ? null : value;
        } catch (JsonProcessingException | NumberFormatException malformed) {
            return null;
        }
    }

    static JsonNode parse(String text) {
        JsonNode value = parseOrNull(text);
        if (value == null) {
            throw invalid(text, "JSON. json_valid finds such values");
        }
        return value;
    }

    /** The elements of a JSON array, each as {@link #text}. */
    static List<@Nullable String> texts(String array) {
        if (!(parseOrNull(array) instanceof ArrayNode items)) {
            throw invalid(array, "an array such as [1, 2] or [\"a\"]");
        }
        List<@Nullable String> texts = new ArrayList<>();
        items.forEach(item -> texts.add(text(item)));
        return texts;
    }

    /** A string without its quotes, null for JSON's null, and the JSON of anything else. */
    static @Nullable String text(JsonNode value) {
        return value.isNull() ? null : value.isTextual() ? value.textValue() : value.toString();
    }

    /** A Braid value as JSON. */
    static JsonNode of(@Nullable Object value, DataType type) {
        if (value == null) {
            return NullNode.getInstance();
        } else if (value instanceof List<?> items) {
            ArrayNode array = array();
            items.forEach(item -> array.add(of(item, type.elementType())));
            return array;
        }
        String text = value instanceof String given ? given : Values.toText(value, type);
        boolean bare =
                value instanceof Boolean || (value instanceof Number number && Double.isFinite(number.doubleValue()));
        return bare ? JsonNodeFactory.instance.rawValueNode(new RawValue(text)) : TextNode.valueOf(text);
    }

    static ArrayNode array() {
        return JsonNodeFactory.instance.arrayNode();
    }

    /** What a path such as {@code $.a[0]} leads to, or null. A path with a {@code *} gives an array of all that it finds. */
    static @Nullable JsonNode find(JsonNode root, String path) {
        if (!path.startsWith("$")) {
            throw invalid(path, "a JSON path such as $.a[0]");
        }
        List<JsonNode> found = List.of(root);
        boolean many = false;
        Matcher step = STEP.matcher(path);
        for (int at = 1; at < path.length(); at = step.end()) {
            if (!step.region(at, path.length()).lookingAt()) {
                throw invalid(path, "a JSON path such as $.a[0]");
            }
            boolean all = isWildcard(step);
            boolean ofArray = key(step) == null;
            List<JsonNode> next = new ArrayList<>();
            for (JsonNode parent : found) {
                if (all && parent.isArray() == ofArray) {
                    parent.forEach(next::add);
                } else if (!all) {
                    Optional.ofNullable(child(parent, step)).ifPresent(next::add);
                }
            }
            found = next;
            many |= all;
        }
        return found.isEmpty() ? null : many ? array().addAll(found) : found.get(0);
    }

    /**
     * A value with another put at a path, if the path's last step is allowed to add one, or to replace one. An index past
     * an array's end appends.
     */
    static JsonNode put(JsonNode root, String path, JsonNode value, boolean adds, boolean replaces) {
        boolean exists = find(root, path) != null;
        Matcher step = STEP.matcher(path);
        int last = -1;
        while (step.find()) {
            if (isWildcard(step)) {
                throw invalid(path, "the path of one value");
            }
            last = step.start();
        }
        if (exists ? !replaces : !adds) {
            return root;
        } else if (last < 0 || !step.find(last)) {
            return value;
        }
        JsonNode parent = find(root, path.substring(0, last));
        String key = key(step);
        if (key != null && parent instanceof ObjectNode object) {
            object.set(key, value);
        } else if (key == null && parent instanceof ArrayNode array) {
            int index = index(array, step);
            if (exists) {
                array.set(index, value);
            } else {
                array.insert(index, value);
            }
        }
        return root;
    }

    /** Whether a value holds another: each of its members, each of its elements, or itself. */
    static boolean contains(JsonNode whole, JsonNode part) {
        if (whole.isArray()) {
            return part.isArray()
                    ? part.valueStream().allMatch(element -> contains(whole, element))
                    : whole.valueStream().anyMatch(element -> contains(element, part));
        } else if (whole.isObject() && part.isObject()) {
            return part.propertyStream()
                    .allMatch(member ->
                            whole.has(member.getKey()) && contains(whole.get(member.getKey()), member.getValue()));
        }
        return (whole.isNumber() && part.isNumber())
                ? whole.decimalValue().compareTo(part.decimalValue()) == 0
                : whole.equals(part);
    }

    private static @Nullable JsonNode child(JsonNode parent, Matcher step) {
        String key = key(step);
        return key != null ? parent.get(key) : parent.get(index(parent, step));
    }

    private static boolean isWildcard(Matcher step) {
        return step.group("all") != null || "*".equals(step.group("key"));
    }

    /** The member that a step names, or null if it is a step into an array. */
    private static @Nullable String key(Matcher step) {
        return step.group("quoted") != null ? parse(step.group("quoted")).textValue() : step.group("key");
    }

    private static int index(JsonNode array, Matcher step) {
        if (step.group("index") != null) {
            return Integer.parseInt(step.group("index"));
        }
        return array.size() - 1 - (step.group("back") == null ? 0 : Integer.parseInt(step.group("back")));
    }

    private static BraidException invalid(String text, String expected) {
        return new BraidException(ErrorCode.INVALID_VALUE, Values.shown(text) + " is not " + expected);
    }
}
