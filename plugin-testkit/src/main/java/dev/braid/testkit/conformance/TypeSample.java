package dev.braid.testkit.conformance;

import dev.braid.spi.data.DataType;
import dev.braid.testkit.source.ColumnType;
import java.util.List;
import java.util.stream.Stream;

/**
 * One row of a plugin's type table, with a few values.
 *
 * <pre>{@code
 * TypeSample.of("tinyint unsigned", "SMALLINT").value("255", "255").refusing("256", "-1")
 * }</pre>
 *
 * @param sourceType what follows a column's name in the source's CREATE TABLE
 * @param braidType the type that DESCRIBE must show
 * @param refused expressions in Braid's SQL that the column must not accept
 */
public record TypeSample(String sourceType, String braidType, List<Value> values, List<String> refused) {
    /**
     * A value of the type.
     *
     * @param literal in the source's own SQL
     * @param text what the shell prints for it
     * @param writable whether Braid can write it back
     */
    public record Value(String literal, String text, boolean writable) {}

    public static TypeSample of(String sourceType, String braidType) {
        return new TypeSample(sourceType, braidType, List.of(), List.of());
    }

    /** Adds a literal of the source, and the text that Braid must read for it. Copying the value must keep it. */
    public TypeSample value(String literal, String text) {
        return with(new Value(literal, text, true));
    }

    /** Adds a value that Braid reads and cannot write back. */
    public TypeSample readOnlyValue(String literal, String text) {
        return with(new Value(literal, text, false));
    }

    /** Adds expressions in Braid's SQL whose values the column would change, so that writing them must fail. */
    public TypeSample refusing(String... expressions) {
        return new TypeSample(
                sourceType,
                braidType,
                values,
                Stream.concat(refused.stream(), Stream.of(expressions)).toList());
    }

    ColumnType columnType() {
        return new ColumnType(sourceType, values.stream().map(Value::literal).toList());
    }

    boolean isSupported() {
        return !braidType.equals(DataType.UNSUPPORTED.toString());
    }

    private TypeSample with(Value value) {
        return new TypeSample(
                sourceType,
                braidType,
                Stream.concat(values.stream(), Stream.of(value)).toList(),
                refused);
    }
}
