package dev.braid.oracle;

import dev.braid.spi.CatalogContext;
import dev.braid.spi.Comparison;
import dev.braid.spi.SourceColumn;
import dev.braid.spi.TypeMapping;
import dev.braid.spi.TypeMappings;
import dev.braid.spi.ValueCheck;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Objects;

/** Oracle's type table. */
final class OracleTypes {
    private static final int NO_SCALE = -127;
    private static final int NUMBER_DIGITS = 38;
    private static final ValueCheck NOT_EMPTY = (values, row) -> values.end(row) > values.start(row)
            ? null
            : "Oracle would store an empty string as NULL. Write NULLIF(value, '') to say so";
    private static final ValueCheck SOME_BYTES =
            (values, row) -> values.getString(row).equals("0x") ? "Oracle would store no bytes as NULL" : null;
    private static final ValueCheck IN_CALENDAR =
            (values, row) -> ValueCheck.between(LocalDate.of(1582, 10, 5), LocalDate.of(1582, 10, 14))
                                    .refusal(values, row)
                            == null
                    ? "Oracle's calendar skips that day"
                    : null;
    private static final TypeMapping LONG_TEXT = TypeMapping.driverText().checked(NOT_EMPTY);

    private OracleTypes() {}

    static TypeMappings of(CatalogContext catalog, OracleServer server) {
        ValueCheck inCharset = ValueCheck.encodable(server.charset(), Long.MAX_VALUE);
        return TypeMappings.builder()
                .map("number", column -> number(column, catalog))
                .map(
                        "float, real",
                        TypeMapping.of(DataType.DOUBLE)
                                .compared(Comparison.NONE)
                                .checked(ValueCheck.finite()))
                .map("binary_float", TypeMapping.of(DataType.FLOAT))
                .map("binary_double", TypeMapping.of(DataType.DOUBLE))
                .map("boolean", TypeMapping.of(DataType.BOOLEAN).compared(Comparison.NONE))
                .map("date", datetime(0))
                .map("timestamp", column -> datetime(column.scaleOr(6)))
                .map("timestamp with time zone, timestamp with local time zone", column -> instant(column.scaleOr(6)))
                .map("varchar2", column -> varying(column, server).checked(inCharset))
                .map("nvarchar2", column -> searched(column).national())
                .map("char", column -> padded(column).checked(inCharset))
                .map("nchar", column -> padded(column).national())
                .map("long, clob", LONG_TEXT.checked(inCharset))
                .map("nclob", LONG_TEXT.national())
                .map(
                        "interval year to month, interval day to second",
                        column -> LONG_TEXT.checked(ValueCheck.exactSeconds(column.scaleOr(6))))
                .map("raw, long raw, blob", TypeMapping.binary().checked(SOME_BYTES))
                .ddl(Kind.BOOLEAN, "NUMBER(1)")
                .ddl(Kind.TINYINT, OracleSyntax::number)
                .ddl(Kind.SMALLINT, OracleSyntax::number)
                .ddl(Kind.INT, OracleSyntax::number)
                .ddl(Kind.BIGINT, OracleSyntax::number)
                .ddl(Kind.LARGEINT, "NUMBER(38)")
                .ddl(Kind.FLOAT, "BINARY_FLOAT")
                .ddl(Kind.DOUBLE, "BINARY_DOUBLE")
                .ddl(Kind.CHAR, OracleTypes::varchar2)
                .ddl(Kind.VARCHAR, OracleTypes::varchar2)
                .build();
    }

    private static TypeMapping number(SourceColumn column, CatalogContext catalog) {
        int scale = column.scaleOr(NO_SCALE);
        if (column.size() == 0 || scale == NO_SCALE) {
            return TypeMapping.unboundedDecimal(catalog).checked(ValueCheck.significantDigits(NUMBER_DIGITS));
        }
        TypeMapping decimal = TypeMapping.decimal(column.size(), scale);
        int digits = column.size() - scale;
        if (scale > 0 || digits > NUMBER_DIGITS) {
            return decimal;
        }
        DataType wide = digits < 10 ? DataType.INT : digits < 19 ? DataType.BIGINT : DataType.LARGEINT;
        return TypeMapping.of(digits < 3 ? DataType.TINYINT : digits < 5 ? DataType.SMALLINT : wide)
                .checked(decimal.check());
    }

    private static TypeMapping datetime(int digits) {
        return TypeMapping.of(DataType.datetime(digits)).checked(IN_CALENDAR);
    }

    private static TypeMapping instant(int digits) {
        return datetime(digits)
                .asInstant()
                .compared(Comparison.BY_VALUE)
                .valuedAs("SYS_EXTRACT_UTC({0})")
                .readBy((row, column, target) -> {
                    OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
                    target.append(time == null ? null : LocalDateTime.ofInstant(time.toInstant(), ZoneOffset.UTC));
                })
                .writtenBy((statement, at, source, row) -> statement.setObject(
                        at, ((LocalDateTime) Objects.requireNonNull(source.get(row))).atOffset(ZoneOffset.UTC)));
    }

    private static TypeMapping varying(SourceColumn column, OracleServer server) {
        boolean exact = server.isUtf8() && OracleMetadata.BINARY.equals(column.collation());
        return exact
                ? TypeMapping.of(DataType.STRING).compared(Comparison.EXACT).checked(NOT_EMPTY)
                : searched(column);
    }

    private static TypeMapping searched(SourceColumn column) {
        return TypeMapping.of(DataType.STRING)
                .searchedOnly()
                .checked(NOT_EMPTY)
                .checked(ValueCheck.maxCharacters(column.size()));
    }

    // RTRIM would make a blank value NULL, so Oracle has no way to compute with the value that Braid reads.
    private static TypeMapping padded(SourceColumn column) {
        return searched(column).padded();
    }

    // A character takes up to four of a VARCHAR2's 4,000 bytes.
    private static String varchar2(DataType type) {
        return type.precision() <= 1000 ? "VARCHAR2(" + Math.max(1, type.precision()) + " CHAR)" : "CLOB";
    }
}
