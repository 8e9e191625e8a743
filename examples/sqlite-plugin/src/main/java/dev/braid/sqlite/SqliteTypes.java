package dev.braid.sqlite;

import dev.braid.spi.CatalogContext;
import dev.braid.spi.Comparison;
import dev.braid.spi.SourceColumn;
import dev.braid.spi.TypeMapping;
import dev.braid.spi.TypeMappings;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.TextBuffer;
import dev.braid.spi.data.Values;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * In SQLite any column can hold any value, whatever type it declares. So each value is read as what it is and then
 * converted without loss, and one that does not fit its column is an error, also where SQLite computes with it.
 */
final class SqliteTypes {
    /** The type name that {@link SqliteMetadata} gives to a column that can hold nothing but integers. */
    static final String ENFORCED_INTEGER = "enforced integer";

    /** The digits that survive in the floating-point number which a DECIMAL column stores. */
    private static final int DECIMAL_DIGITS = 15;

    private static final TypeMapping INTEGER =
            loose(DataType.BIGINT).compared(Comparison.SUPERSET).valuedAs(only("integer"));
    // The column's collation, which no pragma tells, may ignore case or trailing spaces.
    private static final TypeMapping TEXT =
            loose(DataType.STRING).compared(Comparison.EQUALITY_IS_SUPERSET).valuedAs(only("text"));
    private static final TypeMapping REAL = loose(DataType.DOUBLE)
            .checked((values, row) -> Double.isNaN(values.getDouble(row)) ? "SQLite stores NaN as NULL" : null);

    private SqliteTypes() {}

    static TypeMappings mappings(CatalogContext catalog) {
        return TypeMappings.builder()
                .map(ENFORCED_INTEGER, TypeMapping.of(DataType.BIGINT))
                .map("boolean, bool", loose(DataType.BOOLEAN))
                .map("date", asText(DataType.DATE))
                .map(
                        "datetime, timestamp",
                        column -> asText(DataType.datetime(column.size() > 0 ? Math.min(column.size(), 9) : 6)))
                .map("decimal, numeric", column -> decimal(column, catalog))
                .otherwise(SqliteTypes::byAffinity)
                .computed(SqliteTypes::loose)
                .ddl(Kind.STRING, "TEXT")
                .ddl(Kind.LARGEINT, "DECIMAL(38,0)")
                .build();
    }

    /** SQLite's own rules for a type's name, in its order. */
    private static TypeMapping byAffinity(SourceColumn column) {
        String name = column.typeName().toUpperCase(Locale.ROOT);
        if (name.contains("INT")) {
            return INTEGER;
        } else if (name.matches("(?s).*(CHAR|CLOB|TEXT).*")) {
            return TEXT;
        } else if (name.contains("BLOB")) {
            return TypeMapping.binary();
        } else if (name.matches("(?s).*(REAL|FLOA|DOUB).*")) {
            return REAL;
        }
        return name.isEmpty() ? loose(DataType.STRING) : loose(DataType.STRING).checked(SqliteTypes::staysText);
    }

    private static TypeMapping decimal(SourceColumn column, CatalogContext catalog) {
        boolean bounded =
                column.size() > 0 && column.size() <= DataType.MAX_DECIMAL_DIGITS && column.scaleOr(0) <= column.size();
        DataType type = bounded ? DataType.decimal(column.size(), column.scaleOr(0)) : catalog.unboundedDecimalType();
        return switch (type.kind()) {
            case DECIMAL ->
                loose(type)
                        .checked(SqliteTypes::fitsDouble)
                        .writtenBy((statement, at, source, row) ->
                                statement.setDouble(at, source.getDecimal(row).doubleValue()));
            case DOUBLE -> REAL;
            default -> loose(type).checked(SqliteTypes::staysText);
        };
    }

    /** A type that SQLite does not compute with, since it may be stored in several ways. */
    private static TypeMapping loose(DataType type) {
        return TypeMapping.of(type).compared(Comparison.NONE).readBy(SqliteTypes::read);
    }

    /** Dates are stored as ISO text, which SQLite's own functions read. */
    private static TypeMapping asText(DataType type) {
        return loose(type)
                .writtenBy((statement, at, source, row) -> statement.setString(
                        at, new TextBuffer().append(source, row).toString()));
    }

    private static String only(String storage) {
        return "CASE WHEN typeof({0}) IN ('" + storage + "', 'null') THEN {0} ELSE braid_misfit(typeof({0})) END";
    }

    private static void read(ResultSet row, int column, ColumnVector target) throws SQLException {
        Object value = row.getObject(column);
        // By its shortest digits, 0.1 is the decimal 0.1.
        target.append(
                value instanceof Double && !target.type().isFloating() ? Values.toText(value, DataType.DOUBLE) : value);
    }

    private static @Nullable String fitsDouble(ColumnVector values, int row) {
        BigDecimal number = values.getDecimal(row).stripTrailingZeros();
        int digits = number.precision() - Math.min(number.scale(), 0);
        return digits <= DECIMAL_DIGITS ? null : "SQLite keeps " + DECIMAL_DIGITS + " digits of a decimal";
    }

    private static @Nullable String staysText(ColumnVector values, int row) {
        boolean number = values.getString(row).matches("\\s*[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?\\s*");
        return number ? "SQLite would turn this text into a number, since the column's type is not TEXT" : null;
    }
}
