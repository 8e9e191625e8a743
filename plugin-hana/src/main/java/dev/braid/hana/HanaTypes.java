package dev.braid.hana;

import dev.braid.spi.CatalogContext;
import dev.braid.spi.Comparison;
import dev.braid.spi.TypeMapping;
import dev.braid.spi.TypeMappings;
import dev.braid.spi.ValueCheck;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;

/** HANA's type table. */
final class HanaTypes {
    static final int TIMESTAMP_DIGITS = 7;

    private static final int MAX_NVARCHAR = 5000;
    // As text, since the driver passes dates through the JVM's zone and calendar.
    private static final TypeMapping DATE = TypeMapping.viaText(DataType.DATE)
            .selectedAs("TO_CHAR({0}, 'YYYY-MM-DD')")
            .insertedAs("CAST(CAST(? AS NVARCHAR(10)) AS DATE)");

    private HanaTypes() {}

    static TypeMappings of(CatalogContext catalog) {
        return TypeMappings.builder()
                .map("boolean", TypeMapping.of(DataType.BOOLEAN).compared(Comparison.NONE))
                .map("tinyint", TypeMapping.of(DataType.SMALLINT).checked(ValueCheck.between(0, 255)))
                .map("smallint", TypeMapping.of(DataType.SMALLINT))
                .map("integer", TypeMapping.of(DataType.INT))
                .map("bigint", TypeMapping.of(DataType.BIGINT))
                .map(
                        "decimal",
                        column -> column.scale() == null
                                ? floating(catalog, 34)
                                : TypeMapping.decimal(column.size(), column.scaleOr(0)))
                .map("smalldecimal", floating(catalog, 16))
                .map("real", TypeMapping.of(DataType.FLOAT).checked(ValueCheck.finite()))
                .map("double", TypeMapping.of(DataType.DOUBLE).checked(ValueCheck.finite()))
                .map("date", DATE)
                .map("seconddate", timestamp(0))
                .map("timestamp", timestamp(TIMESTAMP_DIGITS))
                .map("time", TypeMapping.driverText().checked(ValueCheck.exactSeconds(0)))
                .map(
                        "varchar, nvarchar, shorttext",
                        TypeMapping.of(DataType.STRING).searchedOnly())
                .map("char, nchar", column -> TypeMapping.of(DataType.character(column.size())))
                .map("alphanum, clob, nclob, text", TypeMapping.driverText())
                .map("binary, varbinary, blob", TypeMapping.binary())
                .computed(type -> type.kind() == Kind.DATE
                        ? DATE
                        : type.kind() == Kind.DATETIME ? timestamp(type.precision()) : TypeMapping.of(type))
                .ddl(Kind.LARGEINT, "DECIMAL(38,0)")
                .ddl(Kind.DOUBLE, "DOUBLE")
                .ddl(
                        Kind.DATETIME,
                        type -> type.precision() == 0
                                ? "SECONDDATE"
                                : type.precision() <= TIMESTAMP_DIGITS ? "TIMESTAMP" : null)
                .ddl(Kind.CHAR, HanaTypes::nvarchar)
                .ddl(Kind.VARCHAR, HanaTypes::nvarchar)
                .ddl(Kind.STRING, "NCLOB")
                .build();
    }

    private static TypeMapping floating(CatalogContext catalog, int digits) {
        return TypeMapping.unboundedDecimal(catalog).checked(ValueCheck.significantDigits(digits));
    }

    private static TypeMapping timestamp(int digits) {
        return TypeMapping.viaText(DataType.datetime(digits))
                .selectedAs(
                        "TO_CHAR({0}, 'YYYY-MM-DD HH24:MI:SS" + (digits == 0 ? "" : ".FF" + TIMESTAMP_DIGITS) + "')")
                .insertedAs("CAST(CAST(? AS NVARCHAR(27)) AS TIMESTAMP)");
    }

    // A character outside the basic plane takes two places.
    private static String nvarchar(DataType type) {
        return 2L * type.precision() <= MAX_NVARCHAR ? "NVARCHAR(" + Math.max(1, 2 * type.precision()) + ")" : "NCLOB";
    }
}
