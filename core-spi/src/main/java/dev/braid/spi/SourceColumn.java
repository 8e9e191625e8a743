package dev.braid.spi;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A column, as its source describes it.
 *
 * @param typeName the name that {@link TypeMappings} looks up
 * @param declaredType the type in full, for DESCRIBE and for plugins that parse it
 * @param jdbcType a code from {@link java.sql.Types}
 * @param size the digits of a number or the length of a text; 0 if there is no limit or it is unknown
 * @param scale the fraction digits of a number or a time, or null if they are not fixed
 * @param collation how values compare, or null if unknown. Two columns are compared natively only if theirs are equal
 */
public record SourceColumn(
        String name,
        String typeName,
        String declaredType,
        int jdbcType,
        int size,
        @Nullable Integer scale,
        boolean nullable,
        @Nullable String collation)
        implements Serializable {

    public SourceColumn withCollation(@Nullable String other) {
        return new SourceColumn(name, typeName, declaredType, jdbcType, size, scale, nullable, other);
    }

    public int scaleOr(int otherwise) {
        return scale == null ? otherwise : scale;
    }
}
