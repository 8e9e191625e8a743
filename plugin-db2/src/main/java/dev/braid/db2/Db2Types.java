package dev.braid.db2;

import dev.braid.spi.CatalogContext;
import dev.braid.spi.Comparison;
import dev.braid.spi.TypeMapping;
import dev.braid.spi.TypeMappings;
import dev.braid.spi.ValueCheck;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import java.nio.charset.StandardCharsets;

/** Db2's type table. */
final class Db2Types {
    static final int MAX_DIGITS = 31;

    private static final int MAX_VARCHAR_BYTES = 32_672;
    private static final TypeMapping DATE = TypeMapping.viaText(DataType.DATE)
            .selectedAs("TO_CHAR({0}, 'YYYY-MM-DD')")
            .insertedAs("CAST(CAST(? AS VARCHAR(10)) AS DATE)");

    private Db2Types() {}

    static TypeMappings of(CatalogContext catalog) {
        return TypeMappings.builder()
                .map("boolean", TypeMapping.of(DataType.BOOLEAN).compared(Comparison.NONE))
                .map("smallint", TypeMapping.of(DataType.SMALLINT))
                .map("integer", TypeMapping.of(DataType.INT))
                .map("bigint", TypeMapping.of(DataType.BIGINT))
                .map("decimal, numeric", column -> TypeMapping.decimal(column.size(), column.scaleOr(0)))
                .map(
                        "decfloat",
                        column -> TypeMapping.unboundedDecimal(catalog)
                                .checked(ValueCheck.significantDigits(column.size())))
                .map("real", TypeMapping.of(DataType.FLOAT).checked(ValueCheck.finite()))
                .map("double, float", TypeMapping.of(DataType.DOUBLE).checked(ValueCheck.finite()))
                .map("date", DATE)
                .map("timestamp", column -> timestamp(column.scaleOr(6)))
                .map("time", TypeMapping.driverText().checked(ValueCheck.exactSeconds(0)))
                .map(
                        "char, character",
                        column -> text(DataType.character(column.size()), ValueCheck.maxBytes(column.size())))
                .map("varchar", column -> text(DataType.varchar(column.size()), ValueCheck.maxBytes(column.size())))
                .map(
                        "long varchar",
                        column ->
                                TypeMapping.of(DataType.varchar(column.size())).compared(Comparison.NONE))
                .map("graphic", text(DataType.STRING, ValueCheck.NONE).padded())
                .map(
                        "vargraphic",
                        column -> text(DataType.STRING, ValueCheck.encodable(StandardCharsets.UTF_16BE, column.size())))
                .map("long vargraphic, clob, dbclob, xml", TypeMapping.driverText())
                .map("varchar for bit data, long varchar for bit data, varbinary, blob", TypeMapping.binary())
                .map(
                        "char for bit data, binary",
                        column -> TypeMapping.binary().checked(ValueCheck.exactBytes(column.size())))
                .computed(type -> type.kind() == Kind.DATE
                        ? DATE
                        : type.kind() == Kind.DATETIME ? timestamp(type.precision()) : TypeMapping.of(type))
                .ddl(Kind.LARGEINT, "DECIMAL(" + MAX_DIGITS + ",0)")
                .ddl(
                        Kind.DECIMAL,
                        type -> type.scale() > MAX_DIGITS
                                ? null
                                : "DECIMAL(" + Math.min(type.precision(), MAX_DIGITS) + "," + type.scale() + ")")
                .ddl(Kind.CHAR, Db2Types::varchar)
                .ddl(Kind.VARCHAR, Db2Types::varchar)
                .ddl(Kind.STRING, "CLOB(1G)")
                .build();
    }

    // Db2 ignores trailing spaces, and a database's collation may ignore case too.
    private static TypeMapping text(DataType type, ValueCheck fits) {
        return TypeMapping.of(type).searchedOnly().checked(fits);
    }

    // As text, since the driver takes no java.time value, and passes a Timestamp through the JVM's zone.
    private static TypeMapping timestamp(int digits) {
        TypeMapping mapping = TypeMapping.viaText(DataType.datetime(Math.min(digits, DataType.MAX_DATETIME_DIGITS)))
                .selectedAs("TO_CHAR({0}, 'YYYY-MM-DD HH24:MI:SS" + (digits == 0 ? "" : ".FF" + digits) + "')")
                .insertedAs("CAST(CAST(? AS VARCHAR(32)) AS TIMESTAMP(" + digits + "))");
        if (digits <= DataType.MAX_DATETIME_DIGITS) {
            return mapping;
        }
        return mapping.readBy((row, column, target) -> {
            String text = row.getString(column);
            target.append(text == null ? null : text.replaceFirst("(\\.\\d{9})0+$", "$1"));
        });
    }

    // A length counts bytes, of which a character takes up to four.
    private static String varchar(DataType type) {
        return 4L * type.precision() <= MAX_VARCHAR_BYTES
                ? "VARCHAR(" + Math.max(1, 4 * type.precision()) + ")"
                : "CLOB(1G)";
    }
}
