package dev.braid.function;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The tables of functions, the most used first. Each is built on first need, which keeps a first query quick. */
enum Section {
    OPERATORS,
    AGGREGATES,
    CONDITIONALS,
    DATES,
    STRINGS,
    MATH,
    WINDOWS,
    ENCODINGS,
    ARRAYS,
    JSON,
    SESSION;

    private static final Map<Section, Table> TABLES = new ConcurrentHashMap<>();

    /** The forms of a name or an alias, or none. */
    static List<Definition> find(String name) {
        for (Section section : values()) {
            List<Definition> forms = section.forms().get(name);
            if (forms != null) {
                return forms;
            }
        }
        return List.of();
    }

    /** The form that a resolved call is of. */
    static Definition resolved(String name, List<DataType> types) {
        for (Definition form : find(name)) {
            if (form.isComputed() && form.signature().accepts(types)) {
                return form;
            }
        }
        throw new BraidException(ErrorCode.INTERNAL_ERROR, "No form of " + name + " takes " + types);
    }

    /** Every form of every function. */
    static Stream<Definition> all() {
        return Stream.of(values())
                .flatMap(section -> section.forms().values().stream())
                .flatMap(List::stream)
                .distinct();
    }

    Map<String, List<Definition>> forms() {
        return TABLES.computeIfAbsent(this, section -> Table.of(section::fill)).forms();
    }

    private void fill(Table table) {
        switch (this) {
            case OPERATORS -> Operators.define(table);
            case AGGREGATES -> Aggregates.define(table);
            case CONDITIONALS -> ConditionalFunctions.define(table);
            case DATES -> DateFunctions.define(table);
            case STRINGS -> StringFunctions.define(table);
            case MATH -> MathFunctions.define(table);
            case WINDOWS -> WindowFunctions.define(table);
            case ENCODINGS -> EncodingFunctions.define(table);
            case ARRAYS -> ArrayFunctions.define(table);
            case JSON -> JsonFunctions.define(table);
            case SESSION -> SessionFunctions.define(table);
        }
    }
}
