package dev.braid.sqlserver;

import dev.braid.spi.Comparison;
import dev.braid.spi.SourceColumn;
import dev.braid.spi.TypeMapping;
import dev.braid.spi.TypeMappings;
import dev.braid.spi.ValueCheck;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.Temporals;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.sql.Types;
import java.time.LocalDate;
import java.util.Set;

/** SQL Server's type table. */
final class SqlServerTypes {
    private static final int UTF_8_PAGE = 65_001;
    private static final int MAX_NVARCHAR = 4000;
    private static final TypeMapping TINYINT = TypeMapping.of(DataType.SMALLINT).checked(ValueCheck.between(0, 255));
    private static final TypeMapping UUID_TEXT = TypeMapping.driverText()
            .checked((values, row) -> isUuid(values.getString(row)) ? null : "the column holds a UUID");

    static final TypeMappings TABLE = TypeMappings.builder()
            .map("money", TypeMapping.decimal(19, 4).valuedAs("CAST({0} AS decimal(19,4))"))
            .map("smallmoney", TypeMapping.decimal(10, 4).valuedAs("CAST({0} AS decimal(10,4))"))
            .map("datetime", datetime())
            .map("smalldatetime", smallDatetime())
            .map(
                    "datetimeoffset",
                    column -> TypeMapping.driverText().checked(ValueCheck.exactSeconds(column.scaleOr(7))))
            .map("uniqueidentifier", UUID_TEXT)
            .map("xml", TypeMapping.driverText().national())
            .map("sql_variant, geometry, geography, hierarchyid", TypeMapping.unsupported())
            .otherwise(SqlServerTypes::byCode)
            .ddl(Kind.BOOLEAN, "bit")
            .ddl(Kind.LARGEINT, "decimal(38,0)")
            .ddl(Kind.DOUBLE, "float")
            .ddl(Kind.DATETIME, type -> type.precision() > 7 ? null : "datetime2(" + type.precision() + ")")
            .ddl(Kind.CHAR, SqlServerTypes::nvarchar)
            .ddl(Kind.VARCHAR, SqlServerTypes::nvarchar)
            .ddl(Kind.STRING, "nvarchar(max)")
            .build();

    private SqlServerTypes() {}

    // By code, since an identity column and an alias type have names of their own.
    private static TypeMapping byCode(SourceColumn column) {
        return switch (column.jdbcType()) {
            case Types.BIT -> TypeMapping.of(DataType.BOOLEAN);
            case Types.TINYINT -> TINYINT;
            case Types.SMALLINT -> TypeMapping.of(DataType.SMALLINT);
            case Types.INTEGER -> TypeMapping.of(DataType.INT);
            case Types.BIGINT -> TypeMapping.of(DataType.BIGINT);
            case Types.DECIMAL, Types.NUMERIC -> TypeMapping.decimal(column.size(), column.scaleOr(0));
            case Types.REAL -> TypeMapping.of(DataType.FLOAT).checked(ValueCheck.finite());
            case Types.FLOAT, Types.DOUBLE -> TypeMapping.of(DataType.DOUBLE).checked(ValueCheck.finite());
            case Types.DATE -> writtenAsText(DataType.DATE);
            case Types.TIMESTAMP ->
                column.typeName().equals("datetime2") || column.scaleOr(7) > 3
                        ? writtenAsText(DataType.datetime(column.scaleOr(7)))
                        : column.scaleOr(0) == 3 ? datetime() : smallDatetime();
            case Types.TIME -> TypeMapping.driverText().checked(ValueCheck.exactSeconds(column.scaleOr(7)));
            case Types.VARCHAR -> text(column, codePage(column));
            case Types.NVARCHAR -> text(column, ValueCheck.encodable(StandardCharsets.UTF_16LE, 2L * column.size()));
            case Types.CHAR -> padded(text(column, codePage(column)));
            case Types.NCHAR -> padded(text(column, ValueCheck.NONE));
            case Types.LONGVARCHAR -> TypeMapping.driverText().national().checked(codePage(column));
            case Types.LONGNVARCHAR -> TypeMapping.driverText().national();
            case Types.BINARY -> TypeMapping.binary().checked(ValueCheck.exactBytes(column.size()));
            case Types.VARBINARY, Types.LONGVARBINARY -> TypeMapping.binary();
            default -> TypeMapping.unsupported();
        };
    }

    private static TypeMapping writtenAsText(DataType type) {
        return TypeMapping.of(type).writtenBy(TypeMapping.viaText(type).writer());
    }

    // It counts in 300ths of a second, which a comparison with a finer type does not round as the driver does.
    private static TypeMapping datetime() {
        return writtenAsText(DataType.datetime(3))
                .compared(Comparison.BY_VALUE)
                .valuedAs("CAST({0} AS datetime2(3))")
                .checked(ValueCheck.between(LocalDate.of(1753, 1, 1), LocalDate.of(9999, 12, 31)))
                .checked((values, row) -> Set.of(0, 3, 7).contains(Math.floorMod(values.getLong(row) / 1000, 10))
                        ? null
                        : "the column holds milliseconds that end in 0, 3 or 7");
    }

    private static TypeMapping smallDatetime() {
        return writtenAsText(DataType.datetime(0))
                .checked(ValueCheck.between(LocalDate.of(1900, 1, 1), LocalDate.of(2079, 6, 6)))
                .checked((values, row) -> values.getLong(row) % (60 * Temporals.MICROS_PER_SECOND) == 0
                        ? null
                        : "the column holds whole minutes");
    }

    private static TypeMapping text(SourceColumn column, ValueCheck fits) {
        String value =
                "CAST({0} AS " + (column.size() <= MAX_NVARCHAR ? "nvarchar(" + MAX_NVARCHAR + ")" : "nvarchar(max)")
                        + ") COLLATE " + SqlServerSyntax.BINARY;
        return TypeMapping.of(DataType.STRING)
                .national()
                .compared(Comparison.EQUALITY_IS_SUPERSET)
                .valuedAs(value)
                .checked(fits);
    }

    private static TypeMapping padded(TypeMapping text) {
        return text.padded().valuedAs("RTRIM(" + text.value() + ")");
    }

    // The server stores a question mark for a character that the code page lacks.
    private static ValueCheck codePage(SourceColumn column) {
        int page = SqlServerMetadata.codePage(column);
        String name =
                page == UTF_8_PAGE ? "UTF-8" : Charset.isSupported("windows-" + page) ? "windows-" + page : "cp" + page;
        return ValueCheck.encodable(
                Charset.isSupported(name) ? Charset.forName(name) : StandardCharsets.US_ASCII, column.size());
    }

    // The server cuts longer text down to a UUID.
    private static boolean isUuid(String text) {
        return text.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    }

    // A character outside the basic plane takes two places.
    private static String nvarchar(DataType type) {
        return "nvarchar("
                + (2L * type.precision() <= MAX_NVARCHAR ? Integer.toString(Math.max(1, 2 * type.precision())) : "max")
                + ")";
    }
}
