package dev.braid.clickhouse;

import static dev.braid.spi.Comparison.EQUALITY_IS_EXACT;
import static dev.braid.spi.Comparison.EXACT;
import static dev.braid.spi.Comparison.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.spi.TypeMapping;
import dev.braid.spi.TypeMappings;
import dev.braid.spi.ValueCheck;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.Temporals;
import dev.braid.spi.data.TextBuffer;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** ClickHouse's type table. The server wraps or clamps a value that does not fit, so every range is checked here. */
final class ClickHouseTypes {
    private static final LocalDate EPOCH = LocalDate.of(1970, 1, 1);
    private static final String AS_TEXT = "toString({0})";

    private final Server server;

    private ClickHouseTypes(Server server) {
        this.server = server;
    }

    static TypeMappings of(Server server) {
        ClickHouseTypes types = new ClickHouseTypes(server);
        TypeMappings.Builder table =
                TypeMappings.builder().otherwise(column -> types.map(ColumnType.parse(column.declaredType())));
        for (Kind kind : Kind.values()) {
            table.ddl(kind, ClickHouseSyntax::typeName);
        }
        return table.build();
    }

    private TypeMapping map(ColumnType type) {
        return switch (type.name()) {
            case "Bool" -> TypeMapping.of(DataType.BOOLEAN);
            case "Int8" -> integer(DataType.TINYINT);
            case "Int16" -> integer(DataType.SMALLINT);
            case "Int32" -> integer(DataType.INT);
            case "Int64" -> integer(DataType.BIGINT);
            case "Int128" -> integer(DataType.LARGEINT);
            case "UInt8" -> integer(DataType.SMALLINT).checked(ValueCheck.between(0, 0xFF));
            case "UInt16" -> integer(DataType.INT).checked(ValueCheck.between(0, 0xFFFF));
            case "UInt32" -> integer(DataType.BIGINT).checked(ValueCheck.between(0, 0xFFFF_FFFFL));
            case "UInt64" ->
                integer(DataType.LARGEINT)
                        .valuedAs("toInt128({0})")
                        .checked((values, row) ->
                                values.getHigh(row) == 0 ? null : "the column holds 0 to " + Long.toUnsignedString(-1));
            case "Decimal" -> decimal(type);
            case "Float32" -> floating(DataType.FLOAT);
            case "Float64" -> floating(DataType.DOUBLE);
            case "Date" ->
                temporal(DataType.DATE, EPOCH, LocalDate.of(2149, 6, 6)).valuedAs("toDate32({0})");
            case "Date32" -> temporal(DataType.DATE, Server.FIRST_DAY, Server.LAST_DAY);
            case "DateTime" -> instant(0, EPOCH, LocalDate.of(2106, 2, 6)).checkedOnly(ClickHouseTypes::checkSeconds);
            case "DateTime64" -> instant(type.scale(), server.firstDay(type.scale()), server.lastDay(type.scale()));
            case "String" -> TypeMapping.of(DataType.STRING).compared(EXACT);
            case "FixedString" -> fixedString(type.number(0));
            case "JSON" -> TypeMapping.driverText().selectedAs("toJSONString({0})");
            case "Enum8", "Enum16", "UUID", "IPv4", "IPv6", "UInt128", "Int256", "UInt256" -> printed(type);
            case "Array" -> array(map(type.element()));
            default -> TypeMapping.unsupported();
        };
    }

    // The server's own comparison of numbers at two scales can overflow.
    private static TypeMapping integer(DataType type) {
        return TypeMapping.of(type).compared(EXACT, constant -> !(constant instanceof BigDecimal));
    }

    private static TypeMapping decimal(ColumnType type) {
        int precision = type.number(0);
        if (precision > DataType.MAX_DECIMAL_DIGITS) {
            return printed(type).compared(NONE);
        }
        return TypeMapping.of(DataType.decimal(precision, type.scale()))
                .compared(
                        EXACT,
                        constant -> constant instanceof BigDecimal number
                                && number.scale() == type.scale()
                                && number.precision() <= precision);
    }

    // GROUP BY goes by the bits, so every NaN is made the same one, and -0 is made 0.
    private static TypeMapping floating(DataType type) {
        return TypeMapping.of(type).valuedAs("if(isNaN({0}), nan, {0} + 0)");
    }

    private static TypeMapping temporal(DataType type, LocalDate first, LocalDate last) {
        return TypeMapping.of(type).checkedOnly(ValueCheck.between(first, last)).compared(EXACT, constant -> {
            LocalDate date = constant instanceof LocalDateTime time ? time.toLocalDate() : (LocalDate) constant;
            boolean fine = constant instanceof LocalDateTime time
                    && time.getNano() % TextBuffer.powerOfTen(9 - type.precision()) != 0;
            return !fine && !date.isBefore(first) && !date.isAfter(last);
        });
    }

    private static TypeMapping instant(int digits, LocalDate first, LocalDate last) {
        return temporal(DataType.datetime(digits), first, last)
                .asInstant()
                .valuedAs("toDateTime64({0}, " + digits + ", 'UTC')");
    }

    private static @Nullable String checkSeconds(ColumnVector values, int row) {
        long seconds = values.getLong(row) / Temporals.MICROS_PER_SECOND;
        return seconds >> Integer.SIZE == 0
                ? null
                : "the column holds 1970-01-01 00:00:00 to 2106-02-07 06:28:15 in UTC";
    }

    private static TypeMapping fixedString(int width) {
        return TypeMapping.of(DataType.STRING)
                .valuedAs(AS_TEXT)
                .compared(
                        EQUALITY_IS_EXACT,
                        constant -> constant.toString().getBytes(UTF_8).length <= width
                                && !constant.toString().endsWith("\0"))
                .checked(ValueCheck.maxBytes(width))
                .checked(
                        (values, row) -> values.end(row) > values.start(row) && values.bytes()[values.end(row) - 1] == 0
                                ? "the column would drop its trailing NULs"
                                : null);
    }

    /** A type that is read as text. The server converts a constant that is such a text, and so can use its index. */
    private static TypeMapping printed(ColumnType type) {
        TextCodec codec = Objects.requireNonNull(TextCodec.of(type));
        String refusal = "the column holds only " + type;
        return TypeMapping.of(DataType.STRING)
                .valuedAs(AS_TEXT)
                .compared(EQUALITY_IS_EXACT, constant -> constant.equals(codec.canonical(constant.toString())))
                .checked((values, row) -> codec.canonical(values.getString(row)) == null ? refusal : null);
    }

    private static TypeMapping array(TypeMapping element) {
        Kind kind = element.type().kind();
        if (kind == Kind.ARRAY || kind == Kind.UNSUPPORTED || !element.select().equals("{0}")) {
            return TypeMapping.unsupported();
        }
        TypeMapping array =
                TypeMapping.of(DataType.array(element.type())).checked(ValueCheck.eachElement(element.check()));
        return element.isInstant() ? array.asInstant() : array;
    }
}
