package dev.braid.function;

import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call from DuckDB to a function's Java code. One DuckDB function serves all: its first argument is the header that
 * names the function and the types, and the other arguments and the result travel as text.
 */
record JavaCall(Definition form, List<DataType> types, DataType result) {
    static final String FUNCTION = "braid_call";

    /** The {@link LocalForm} pattern of a call. */
    static String pattern(String name, List<DataType> types, DataType result) {
        StringBuilder header = new StringBuilder(name + "," + spell(result));
        StringBuilder operands = new StringBuilder();
        for (int i = 0; i < types.size(); i++) {
            header.append(',').append(spell(types.get(i)));
            operands.append(", ").append(send("{" + i + "}", types.get(i)));
        }
        return receive(FUNCTION + "('" + header + "'" + operands + ")", result);
    }

    static JavaCall ofHeader(String header) {
        List<String> parts = List.of(header.split(",", -1));
        List<DataType> types = parts.stream().skip(2).map(JavaCall::type).toList();
        return new JavaCall(Section.resolved(parts.get(0), types), types, type(parts.get(1)));
    }

    /** The result for one row. */
    @Nullable
    String apply(List<@Nullable String> texts) {
        List<@Nullable Object> values = new ArrayList<>(texts.size());
        for (int i = 0; i < texts.size(); i++) {
            values.add(read(texts.get(i), types.get(i)));
        }
        return write(form.compute(new Arguments(values, types, result)), result);
    }

    private static String send(String sql, DataType type) {
        String value = switch (type.kind()) {
            case ARRAY -> "to_json(list_transform(" + sql + ", lambda e: " + send("e", type.elementType()) + "))";
            case FLOAT -> LocalForm.cast(sql, DataType.DOUBLE);
            default -> sql;
        };
        return LocalForm.cast(value, DataType.STRING);
    }

    private static String receive(String sql, DataType type) {
        return type.kind() == Kind.ARRAY
                ? "list_transform(from_json(" + sql + ", '[\"VARCHAR\"]'), lambda e: "
                        + receive("e", type.elementType()) + ")"
                : LocalForm.cast(sql, type);
    }

    private static @Nullable Object read(@Nullable String text, DataType type) {
        if (text == null || type.isText()) {
            return text;
        } else if (type.kind() != Kind.ARRAY) {
            return LocalSyntax.read(text, type);
        }
        List<@Nullable Object> items = new ArrayList<>();
        Json.texts(text).forEach(item -> items.add(read(item, type.elementType())));
        return items;
    }

    private static @Nullable String write(@Nullable Object value, DataType type) {
        if (value instanceof List<?> items) {
            List<@Nullable Object> texts = new ArrayList<>();
            items.forEach(item -> texts.add(write(item, type.elementType())));
            return Json.of(texts, DataType.array(DataType.STRING)).toString();
        }
        return value == null ? null : LocalSyntax.spell(value, type);
    }

    private static String spell(DataType type) {
        return type.kind() == Kind.ARRAY
                ? "[" + spell(type.elementType())
                : type.kind() + " " + type.precision() + " " + type.scale();
    }

    private static DataType type(String spelled) {
        if (spelled.startsWith("[")) {
            return DataType.array(type(spelled.substring(1)));
        }
        String[] parts = spelled.split(" ", -1);
        return new DataType(Kind.valueOf(parts[0]), Integer.parseInt(parts[1]), Integer.parseInt(parts[2]), null);
    }
}
