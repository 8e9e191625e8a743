package dev.braid.function;

import static dev.braid.function.Parameter.ANY;
import static dev.braid.function.Parameter.TEXT;
import static dev.braid.spi.data.DataType.BIGINT;
import static dev.braid.spi.data.DataType.BOOLEAN;
import static dev.braid.spi.data.DataType.DOUBLE;
import static dev.braid.spi.data.DataType.INT;
import static dev.braid.spi.data.DataType.STRING;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.braid.function.Definition.Trait;
import dev.braid.remote.Expression;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Values;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions of JSON, which Braid holds as text. They run in Java, since DuckDB rounds long numbers. */
final class JsonFunctions {
    private JsonFunctions() {}

    static void define(Table table) {
        table.scalar("json_extract", TEXT, TEXT)
                .variadic()
                .alias("jsonb_extract")
                .gives(STRING)
                .java(JsonFunctions::extract);
        atPath(table, "json_extract_string", STRING, Json::text).alias("get_json_string", "get_json_object");
        number(table, "json_extract_int", INT).alias("get_json_int");
        number(table, "json_extract_bigint", BIGINT).alias("get_json_bigint");
        number(table, "json_extract_double", DOUBLE).alias("get_json_double");
        atPath(table, "json_extract_bool", BOOLEAN, value -> value.isBoolean() ? value.booleanValue() : null);
        atPath(table, "json_type", STRING, JsonFunctions::typeName);
        atPath(table, "json_length", INT, value -> value.isContainerNode() ? value.size() : 1);
        atPath(
                table,
                "json_keys",
                DataType.array(STRING),
                value -> value.isObject()
                        ? value.propertyStream().map(Map.Entry::getKey).toList()
                        : null);
        table.scalar("json_exists_path", TEXT, TEXT).gives(BOOLEAN).java(a -> found(a, 1) != null);
        table.scalar("json_contains", TEXT, TEXT).optional(TEXT).gives(BOOLEAN).java(a -> {
            JsonNode whole = found(a, 2);
            return whole == null ? null : Json.contains(whole, Json.parse(a.text(1)));
        });

        table.scalar("json_valid", TEXT).gives(BOOLEAN).java(a -> Json.parseOrNull(a.text(0)) != null);
        table.scalar("json_parse", TEXT)
                .gives(STRING)
                .java(a -> Json.parse(a.text(0)).toString());
        table.scalar("json_quote", TEXT)
                .gives(STRING)
                .java(a -> Json.of(a.text(0), STRING).toString());
        table.scalar("json_unquote", TEXT)
                .gives(STRING)
                .java(a -> Json.parseOrNull(a.text(0)) instanceof TextNode text ? text.textValue() : a.text(0));
        table.scalar("json_array")
                .optional(ANY)
                .variadic()
                .with(Trait.TAKES_NULLS)
                .gives(STRING)
                .java(JsonFunctions::array);
        table.scalar("json_object")
                .optional(ANY)
                .variadic()
                .with(Trait.TAKES_NULLS)
                .arranged(JsonFunctions::inPairs)
                .gives(STRING)
                .java(JsonFunctions::object);
        edit(table, "json_set", true, true);
        edit(table, "json_insert", true, false);
        edit(table, "json_replace", false, true);
    }

    private static void edit(Table table, String name, boolean adds, boolean replaces) {
        table.scalar(name, TEXT, TEXT, ANY)
                .variadic()
                .with(Trait.TAKES_NULLS)
                .arranged(arguments -> withPathsAsText(name, arguments))
                .gives(STRING)
                .java(a -> edited(a, adds, replaces));
    }

    private static List<Expression> withPathsAsText(String name, List<Expression> arguments) {
        if (arguments.size() % 2 == 0) {
            throw Functions.invalid(name + " takes a value after each path");
        }
        return IntStream.range(0, arguments.size())
                .mapToObj(i -> i % 2 == 0 ? arguments.get(i) : TEXT.coerce(arguments.get(i), STRING))
                .toList();
    }

    private static @Nullable String edited(Arguments a, boolean adds, boolean replaces) {
        if (a.values().get(0) == null) {
            return null;
        }
        JsonNode root = Json.parse(a.text(0));
        for (int path = 1; path < a.count(); path += 2) {
            if (a.values().get(path) == null) {
                return null;
            }
            root = Json.put(root, a.text(path), Json.of(a.values().get(path + 1), a.type(path + 1)), adds, replaces);
        }
        return root.toString();
    }

    /** Defines a function of the value at a path, or of the whole document. It gives NULL if nothing is there. */
    private static Definition atPath(
            Table table, String name, DataType type, Function<JsonNode, @Nullable Object> code) {
        return table.scalar(name, TEXT).optional(TEXT).gives(type).java(a -> {
            JsonNode value = found(a, 1);
            return value == null ? null : code.apply(value);
        });
    }

    private static Definition number(Table table, String name, DataType type) {
        return atPath(
                table, name, type, value -> value.isNumber() ? Casts.convert(value.toString(), STRING, type) : null);
    }

    private static @Nullable JsonNode found(Arguments a, int path) {
        return Json.find(Json.parse(a.text(0)), path < a.count() ? a.text(path) : "$");
    }

    private static @Nullable String extract(Arguments a) {
        List<JsonNode> values = IntStream.range(1, a.count())
                .mapToObj(path -> Stream.ofNullable(found(a, path)))
                .flatMap(value -> value)
                .toList();
        return values.isEmpty()
                ? null
                : (a.count() == 2 ? values.get(0) : Json.array().addAll(values)).toString();
    }

    private static String typeName(JsonNode value) {
        if (value.isIntegralNumber()) {
            return value.canConvertToInt() ? "int" : value.canConvertToLong() ? "bigint" : "largeint";
        }
        return value.isNumber()
                ? "double"
                : value.isBoolean() ? "bool" : value.getNodeType().name().toLowerCase(Locale.ROOT);
    }

    private static String array(Arguments a) {
        ArrayNode array = Json.array();
        IntStream.range(0, a.count()).forEach(i -> array.add(Json.of(a.values().get(i), a.type(i))));
        return array.toString();
    }

    private static List<Expression> inPairs(List<Expression> arguments) {
        if (arguments.size() % 2 != 0) {
            throw Functions.invalid("json_object takes a value after each key");
        }
        return arguments;
    }

    private static String object(Arguments a) {
        ObjectNode object = JsonNodeFactory.instance.objectNode();
        for (int i = 0; i < a.count(); i += 2) {
            if (a.values().get(i) == null) {
                throw new BraidException(ErrorCode.INVALID_VALUE, "A key of json_object cannot be NULL");
            }
            object.set(Values.toText(a.value(i), a.type(i)), Json.of(a.values().get(i + 1), a.type(i + 1)));
        }
        return object.toString();
    }
}
