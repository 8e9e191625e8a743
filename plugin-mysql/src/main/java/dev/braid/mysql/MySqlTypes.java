package dev.braid.mysql;

import static dev.braid.spi.Comparison.BY_VALUE;
import static dev.braid.spi.Comparison.EQUALITY_IS_SUPERSET;
import static dev.braid.spi.Comparison.EXACT;
import static dev.braid.spi.Comparison.NONE;
import static dev.braid.spi.Comparison.SUPERSET;

import dev.braid.spi.SourceColumn;
import dev.braid.spi.TypeMapping;
import dev.braid.spi.TypeMappings;
import dev.braid.spi.ValueCheck;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.TextBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** MySQL's type table. */
public final class MySqlTypes {
    /** The most characters of a column that is sorted at the source: a quarter of what the session's sort key holds. */
    private static final int MAX_SORTED = 1024;

    private static final Set<String> CODE_POINT_COLLATIONS = Set.of("utf8mb4_0900_bin", "utf8mb4_nopad_bin");
    private static final String SIGNED = "CAST({0} AS SIGNED)";
    private static final String WIDENED = "{0} + 0E0";

    private final MySqlServer server;

    private MySqlTypes(MySqlServer server) {
        this.server = server;
    }

    static TypeMappings.Builder of(MySqlServer server) {
        return new MySqlTypes(server).table();
    }

    /** The standard mapping of a type, read from the server's text. */
    public static TypeMapping wire(DataType type) {
        return TypeMapping.of(type).readBy(WireReader.of(type));
    }

    /** A DECIMAL, or a STRING where that needs more than 38 digits. */
    public static TypeMapping decimal(int precision, int scale) {
        TypeMapping mapping = TypeMapping.decimal(precision, scale);
        return mapping.readBy(WireReader.of(mapping.type()));
    }

    private TypeMappings.Builder table() {
        return TypeMappings.builder()
                .map("tinyint", wire(DataType.TINYINT))
                .map("smallint", wire(DataType.SMALLINT))
                .map("mediumint", wire(DataType.INT).checked(ValueCheck.between(-(1 << 23), (1 << 23) - 1)))
                .map("int, integer", wire(DataType.INT))
                .map("bigint", wire(DataType.BIGINT))
                .map("tinyint unsigned", unsigned(DataType.SMALLINT, 8))
                .map("smallint unsigned", unsigned(DataType.INT, 16))
                .map("mediumint unsigned", unsigned(DataType.INT, 24))
                .map("int unsigned, integer unsigned", unsigned(DataType.BIGINT, 32))
                .map(
                        "bigint unsigned",
                        wire(DataType.LARGEINT)
                                .valuedAs("CAST({0} AS DECIMAL(20,0))")
                                .checked(MySqlChecks.UNSIGNED_LONG))
                .map("decimal", column -> decimal(column.size(), column.scaleOr(0)))
                .map("decimal unsigned", MySqlTypes::unsignedDecimal)
                .map("float, float unsigned", column -> floating(DataType.FLOAT, column))
                .map("double, double unsigned", column -> floating(DataType.DOUBLE, column))
                .map("bit", column -> column.size() == 1 ? flag() : bits(column.size()))
                .map("date", temporal(DataType.DATE, constant -> true))
                .map("datetime", column -> datetime(column, 1, 9999))
                .map("timestamp", column -> datetime(column, 1971, 2037).asInstant())
                .map("year", year())
                .map("time", column -> opaqueText().checked(MySqlChecks.time(column.scaleOr(0))))
                .map("char", column -> text(DataType.character(column.size()), column))
                .map("varchar", column -> text(DataType.varchar(column.size()), column))
                .map(
                        "tinytext, text, mediumtext, longtext",
                        column -> text(DataType.STRING, column).checked(MySqlChecks.textSize(column)))
                .map("enum", column -> text(DataType.STRING, column).checked(MySqlChecks.oneMember(column)))
                .map("set", column -> text(DataType.STRING, column).checked(MySqlChecks.someMembers(column)))
                .map(
                        "json",
                        wire(DataType.STRING)
                                .valuedAs("CONVERT({0} USING utf8mb4)")
                                .unsortable())
                .map("binary", column -> binary(column.size(), column.size()))
                .map("varbinary, tinyblob, blob, mediumblob, longblob", column -> binary(0, column.size()))
                .map("uuid, inet4, inet6", opaqueText())
                .computed(MySqlTypes::wire)
                .ddl(Kind.BOOLEAN, "BIT(1)")
                .ddl(Kind.TINYINT, "TINYINT")
                .ddl(Kind.FLOAT, "FLOAT")
                .ddl(Kind.DECIMAL, type -> type.scale() <= server.maxScale() ? type.toString() : null)
                .ddl(
                        Kind.DATETIME,
                        type -> type.precision() <= MySqlSyntax.MAX_FRACTION_DIGITS ? type.toString() : null)
                .ddl(Kind.CHAR, type -> type.precision() <= 255 ? type.toString() : "LONGTEXT")
                .ddl(Kind.VARCHAR, type -> type.precision() <= MAX_SORTED ? type.toString() : "LONGTEXT")
                .ddl(Kind.STRING, "LONGTEXT");
    }

    // An unsigned operand makes the result unsigned, and a negative result an error.
    private static TypeMapping unsigned(DataType type, int bits) {
        return wire(type).valuedAs(SIGNED).checked(ValueCheck.between(0, (1L << bits) - 1));
    }

    private static TypeMapping unsignedDecimal(SourceColumn column) {
        String signed = "CAST({0} AS DECIMAL(" + column.size() + "," + column.scaleOr(0) + "))";
        TypeMapping mapping = decimal(column.size() + 1, column.scaleOr(0)).valuedAs(signed);
        return column.declaredType().endsWith("zerofill") ? mapping.selectedAs(signed) : mapping;
    }

    // The server prints a FLOAT with six digits. It stores a DOUBLE(m,d) a little off, and prints it as it was meant.
    private TypeMapping floating(DataType type, SourceColumn column) {
        TypeMapping mapping = wire(type).checked(ValueCheck.finite());
        TypeMapping widened =
                type.kind() == Kind.FLOAT ? mapping.selectedAs(WIDENED).valuedAs(WIDENED) : mapping;
        if (column.scale() == null) {
            return widened.compared(server.splitsZero() ? SUPERSET : EXACT);
        }
        return (type.kind() == Kind.FLOAT ? widened : mapping.valuedAs("CONCAT({0}) + 0E0"))
                .checked(MySqlChecks.places(column.scaleOr(0)));
    }

    // A bare BIT arrives as bytes from a table, and as digits from some temporary tables.
    private static TypeMapping flag() {
        return wire(DataType.BOOLEAN).selectedAs("{0} + 0").valuedAs(SIGNED).compared(BY_VALUE);
    }

    private static TypeMapping bits(int count) {
        String hex = "CONCAT('0x', LPAD(HEX({0} + 0), " + (count + 7) / 8 * 2 + ", '0'))";
        return wire(DataType.STRING).selectedAs(hex).valuedAs(hex).checked(MySqlChecks.bits(count));
    }

    // The server takes 1 to 99 for years of two digits, in comparisons too.
    private static TypeMapping year() {
        return wire(DataType.SMALLINT)
                .valuedAs(SIGNED)
                .compared(SUPERSET, constant -> constant instanceof Integer year && MySqlChecks.isYear(year))
                .checked(MySqlChecks.YEAR);
    }

    // An index lookup turns the constant into the column's type, so the constant must fit that type.
    private static TypeMapping datetime(SourceColumn column, int firstYear, int lastYear) {
        long unit = TextBuffer.powerOfTen(9 - column.scaleOr(0));
        return temporal(
                DataType.datetime(column.scaleOr(0)),
                constant -> constant instanceof LocalDateTime time
                        && time.getYear() >= firstYear
                        && time.getYear() <= lastYear
                        && time.getNano() % unit == 0);
    }

    private static TypeMapping temporal(DataType type, Predicate<Object> nativeConstants) {
        return wire(type)
                .addingNulls()
                .valuedAs("IF(MONTH({0}) * DAY({0}), {0}, NULL)")
                .compared(SUPERSET, nativeConstants)
                .checkedOnly(ValueCheck.between(LocalDate.of(0, 1, 1), LocalDate.of(9999, 12, 31)));
    }

    private TypeMapping text(DataType type, SourceColumn column) {
        String collation = Objects.requireNonNullElse(column.collation(), "");
        // These two are numbers in arithmetic and sort by their place in the list.
        boolean listed = column.typeName().equals("enum") || column.typeName().equals("set");
        boolean sortable = listed || (column.size() > 0 && column.size() <= MAX_SORTED);
        TypeMapping mapping = wire(type)
                .compared(
                        CODE_POINT_COLLATIONS.contains(collation) && !listed ? EXACT : EQUALITY_IS_SUPERSET,
                        constant -> isInCharset((String) constant, collation))
                // With one collation for all operands, none can meet another in an illegal mix.
                .valuedAs(collation.equals(server.collation()) && !listed ? "{0}" : "CONVERT({0} USING utf8mb4)");
        return sortable ? mapping : mapping.unsortable();
    }

    // Comparing a column with text that its charset lacks is an error.
    private static boolean isInCharset(String text, String collation) {
        if (collation.startsWith("utf8mb4")) {
            return true;
        } else if (collation.startsWith("utf8")) {
            return text.codePoints().allMatch(Character::isBmpCodePoint);
        }
        return !collation.startsWith("swe7") && text.chars().allMatch(c -> c >= ' ' && c < '~' && c != '\\');
    }

    private static TypeMapping opaqueText() {
        return wire(DataType.STRING).compared(NONE);
    }

    private static TypeMapping binary(int minBytes, int maxBytes) {
        TypeMapping mapping =
                TypeMapping.binary().readBy(WireReader.BINARY).checked(MySqlChecks.bytes(minBytes, maxBytes));
        return maxBytes > 0 && maxBytes <= MAX_SORTED
                ? mapping.compared(BY_VALUE).valuedAs("CONCAT('0x', HEX({0}))")
                : mapping;
    }
}
