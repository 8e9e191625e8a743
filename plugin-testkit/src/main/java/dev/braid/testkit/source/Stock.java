package dev.braid.testkit.source;

import dev.braid.spi.data.DataType;
import java.util.List;

/**
 * What became of {@link AwkwardValues} that were written to a column type.
 *
 * @param ordinary the everyday values that came back as they were
 * @param kept all the values that did, the everyday ones included
 * @param changed a sentence for each value that was accepted and came back as another
 */
public record Stock(
        ColumnType column,
        DataType type,
        boolean nullable,
        List<Object> ordinary,
        List<Object> kept,
        List<String> changed) {}
