package dev.braid.testkit.source;

import java.util.List;

/**
 * A type of the source.
 *
 * @param definition what follows a column's name in the source's CREATE TABLE
 * @param literals values in the source's own SQL, which may be ones that Braid cannot write
 */
public record ColumnType(String definition, List<String> literals) {
    public static ColumnType of(String definition) {
        return new ColumnType(definition, List.of());
    }

    @Override
    public String toString() {
        return definition;
    }
}
