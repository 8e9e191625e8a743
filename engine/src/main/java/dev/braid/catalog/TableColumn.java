package dev.braid.catalog;

import dev.braid.spi.SourceColumn;
import dev.braid.spi.TypeMapping;
import dev.braid.spi.data.DataType;

/** A column of a {@link Table}, under the name that users see. */
public record TableColumn(String name, SourceColumn source, TypeMapping mapping) {
    public DataType type() {
        return mapping.type();
    }

    /** Whether Braid can read NULL from it. */
    public boolean nullable() {
        return source.nullable() || mapping.addsNulls();
    }
}
