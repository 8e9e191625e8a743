package dev.braid.catalog;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A place in a JSON document, which may be empty. It rests on Jackson's streaming parser because an object mapper is
 * slow to start. A wrong shape is an {@link IllegalArgumentException} that quotes no value.
 */
record Json(String place, @Nullable Object value) {
    private static final JsonFactory FACTORY = new JsonFactory().enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);

    static Json parse(String text) {
        try (JsonParser parser = FACTORY.createParser(text)) {
            Binding.require(parser.nextToken() == JsonToken.START_OBJECT, "it must be a JSON object");
            Json document = new Json("the document", read(parser));
            Binding.require(parser.nextToken() == null, "there is text after the JSON object");
            return document;
        } catch (IOException e) {
            JsonLocation at = e instanceof JsonProcessingException syntax ? syntax.getLocation() : null;
            throw new IllegalArgumentException("it is not valid JSON"
                    + (at == null ? "" : ", at line " + at.getLineNr() + ", column " + at.getColumnNr()));
        }
    }

    /** Writes maps, lists, strings and numbers. A map's null values are left out. */
    static String format(@Nullable Object document) {
        StringWriter text = new StringWriter();
        try (JsonGenerator generator = FACTORY.createGenerator(text).useDefaultPrettyPrinter()) {
            write(generator, document);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text + "\n";
    }

    /** This object, which may have no other fields than these. */
    Json only(String... names) {
        Binding.refuseUnknown("field", fields(field -> field).keySet(), List.of(names));
        return this;
    }

    Json get(String name) {
        return new Json(
                "'" + name + "'",
                value == null ? null : as(Map.class, "an object").get(name));
    }

    <T> Map<String, T> fields(Function<Json, T> reader) {
        Map<String, T> fields = new LinkedHashMap<>();
        Map<?, ?> object = value == null ? Map.of() : as(Map.class, "an object");
        object.keySet().forEach(name -> fields.put(name.toString(), reader.apply(get(name.toString()))));
        return fields;
    }

    List<Json> items() {
        List<?> items = value == null ? List.of() : as(List.class, "an array");
        return items.stream()
                .map(item -> new Json("each item of " + place, item))
                .toList();
    }

    String text() {
        return as(String.class, "a string");
    }

    @Nullable
    String textOrNull() {
        return value == null ? null : text();
    }

    /** A string as it is, and any other value as JSON. */
    String spelled() {
        return value instanceof String text ? text : format(value).strip();
    }

    double number() {
        return as(Number.class, "a number").doubleValue();
    }

    private <T> T as(Class<T> type, String description) {
        if (value == null || !type.isInstance(value)) {
            throw new IllegalArgumentException(place + " must be " + description);
        }
        return type.cast(value);
    }

    private static @Nullable Object read(JsonParser parser) throws IOException {
        if (parser.isExpectedStartObjectToken()) {
            Map<String, @Nullable Object> object = new LinkedHashMap<>();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                object.put(name, read(parser));
            }
            return object;
        }
        if (parser.isExpectedStartArrayToken()) {
            List<@Nullable Object> array = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                array.add(read(parser));
            }
            return array;
        }
        return switch (parser.currentToken()) {
            case VALUE_STRING -> parser.getText();
            case VALUE_NULL -> null;
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> parser.getNumberValue();
        };
    }

    private static void write(JsonGenerator generator, @Nullable Object value) throws IOException {
        if (value instanceof Map<?, ?> object) {
            generator.writeStartObject();
            for (Map.Entry<?, ?> field : object.entrySet()) {
                if (field.getValue() != null) {
                    generator.writeFieldName(field.getKey().toString());
                    write(generator, field.getValue());
                }
            }
            generator.writeEndObject();
        } else if (value instanceof List<?> array) {
            generator.writeStartArray();
            for (Object item : array) {
                write(generator, item);
            }
            generator.writeEndArray();
        } else {
            generator.writeObject(value);
        }
    }
}
