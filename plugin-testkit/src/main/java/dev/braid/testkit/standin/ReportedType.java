package dev.braid.testkit.standin;

import dev.braid.spi.SourceColumn;
import dev.braid.testkit.conformance.TypeSample;
import org.jspecify.annotations.Nullable;

/**
 * A row of a type table, with what the vendor's documents say that its driver reports for such a column.
 *
 * @param h2Type the column that stands in for it, or null if H2 has none
 */
public record ReportedType(
        TypeSample sample,
        int jdbcType,
        String typeName,
        int size,
        @Nullable Integer digits,
        @Nullable String h2Type) {
    /** A type that is reported under its declared name, with one value that the source takes as quoted text. */
    public static ReportedType row(
            String declared,
            int jdbcType,
            int size,
            @Nullable Integer digits,
            String braidType,
            @Nullable String h2Type,
            String value,
            String... refused) {
        TypeSample sample = TypeSample.of(declared, braidType)
                .value("'" + value + "'", value)
                .refusing(refused);
        return new ReportedType(sample, jdbcType, declared.replaceFirst("\\(.*", ""), size, digits, h2Type);
    }

    SourceColumn column(String name) {
        return new SourceColumn(name, typeName, sample.sourceType(), jdbcType, size, digits, true, null);
    }
}
