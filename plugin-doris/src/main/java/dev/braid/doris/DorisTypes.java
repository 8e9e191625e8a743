package dev.braid.doris;

import static dev.braid.mysql.MySqlTypes.decimal;
import static dev.braid.mysql.MySqlTypes.wire;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.mysql.WireReader;
import dev.braid.spi.Comparison;
import dev.braid.spi.SourceColumn;
import dev.braid.spi.TypeMapping;
import dev.braid.spi.TypeMappings;
import dev.braid.spi.ValueCheck;
import dev.braid.spi.ValueWriter;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.TextBuffer;
import dev.braid.spi.data.Values;
import java.sql.Types;
import java.time.LocalDate;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Doris's type table. */
final class DorisTypes {
    private static final Pattern DECLARED = Pattern.compile("(\\w+)\\s*(?:\\((\\d+)(?:,\\s*(\\d+))?\\))?");
    private static final Pattern ARRAY = Pattern.compile("(?i)array<(.*?)(?: not null)?>");
    private static final ValueWriter AS_TEXT = (statement, at, values, row) ->
            statement.setString(at, new TextBuffer().append(values, row).toString());

    static final TypeMappings TABLE = TypeMappings.builder()
            .map("boolean, bool", wire(DataType.BOOLEAN))
            .map("tinyint", column -> wire(column.declaredType().endsWith("(1)") ? DataType.BOOLEAN : DataType.TINYINT))
            .map("smallint", wire(DataType.SMALLINT))
            .map("int, integer", wire(DataType.INT))
            .map("bigint", wire(DataType.BIGINT))
            .map("largeint, bigint unsigned", wire(DataType.LARGEINT))
            .map("float", floating(DataType.FLOAT).readBy((WireReader) DorisTypes::readFloat))
            .map("double", floating(DataType.DOUBLE))
            .map("decimal, decimalv2, decimalv3", column -> decimal(column.size(), column.scaleOr(0)))
            .map("date, datev2", temporal(DataType.DATE))
            .map("datetime, datetimev2", column -> temporal(DataType.datetime(column.scaleOr(0))))
            .map("char", column -> text(DataType.character(column.size())).checked(ValueCheck.maxBytes(column.size())))
            .map("varchar", DorisTypes::varchar)
            .map("string, text, blob, mediumblob, longblob", text(DataType.STRING))
            .map("json, jsonb, ipv4, ipv6", wire(DataType.STRING).compared(Comparison.NONE))
            .map("hll", sketch(DataType.HLL))
            .map("bitmap", sketch(DataType.BITMAP))
            .map("array", DorisTypes::array)
            .computed(type -> wire(type))
            .ddl(Kind.TINYINT, "TINYINT")
            .ddl(Kind.INT, "INT")
            .ddl(Kind.LARGEINT, "LARGEINT")
            .ddl(Kind.FLOAT, "FLOAT")
            .ddl(Kind.DOUBLE, "DOUBLE")
            .ddl(Kind.DATETIME, type -> type.precision() <= 6 ? type.toString() : null)
            .ddl(Kind.CHAR, DorisTypes::textDdl)
            .ddl(Kind.VARCHAR, DorisTypes::textDdl)
            .ddl(Kind.STRING, "STRING")
            .ddl(Kind.ARRAY, DorisTypes::arrayDdl)
            .build();

    private DorisTypes() {}

    /** A column with a type as SHOW COLUMNS spells it. */
    static SourceColumn column(String name, String declared, boolean nullable) {
        Matcher parts = DECLARED.matcher(declared);
        String typeName = parts.lookingAt() ? parts.group(1).toLowerCase(Locale.ROOT) : declared;
        int size = parts.matches() && parts.group(2) != null ? Integer.parseInt(parts.group(2)) : 0;
        int scale = parts.matches() && parts.group(3) != null ? Integer.parseInt(parts.group(3)) : 0;
        return new SourceColumn(
                name,
                typeName,
                declared,
                Types.OTHER,
                size,
                typeName.startsWith("datetime") ? size : scale,
                nullable,
                null);
    }

    private static TypeMapping floating(DataType type) {
        return wire(type).checked(ValueCheck.finite());
    }

    private static void readFloat(byte[] bytes, int start, int end, ColumnVector target) {
        String text = new String(bytes, start, end - start, UTF_8);
        target.append(Character.isDigit(bytes[end - 1]) ? Float.valueOf(text) : text);
    }

    // As text, which keeps the driver's zone and calendar out.
    private static TypeMapping temporal(DataType type) {
        return wire(type)
                .writtenBy(AS_TEXT)
                .checkedOnly(ValueCheck.between(LocalDate.of(0, 1, 1), LocalDate.of(9999, 12, 31)));
    }

    private static TypeMapping text(DataType type) {
        // A CHAR keeps the spaces that it was given, and Braid reads a CHAR without them.
        return type.kind() == Kind.CHAR
                ? wire(type).selectedAs("RTRIM({0})").valuedAs("RTRIM({0})").compared(Comparison.BY_VALUE)
                : wire(type).compared(Comparison.EXACT);
    }

    private static TypeMapping varchar(SourceColumn column) {
        return column.size() == 0
                ? text(DataType.STRING)
                : text(DataType.varchar(column.size())).checked(ValueCheck.maxBytes(column.size()));
    }

    private static TypeMapping sketch(DataType type) {
        return wire(type)
                .insertedAs(type + "_FROM_BASE64(?)")
                .writtenBy((statement, at, values, row) -> statement.setString(
                        at, Base64.getEncoder().encodeToString(Values.fromHex(values.getString(row)))));
    }

    // Doris neither prints nor parses the escapes in an array's strings reliably. So they are read as hex digits, and
    // those that would need an escape are not written.
    private static TypeMapping array(SourceColumn column) {
        Matcher declared = ARRAY.matcher(column.declaredType());
        TypeMapping element = declared.matches()
                ? TABLE.map(column(column.name(), declared.group(1), true))
                : TypeMapping.unsupported();
        DataType type = element.type();
        if (element.comparison() == Comparison.NONE) {
            return TypeMapping.unsupported();
        }
        WireReader reader = type.isText() ? DorisTypes::readHexText : (WireReader) element.reader();
        TypeMapping mapping = TypeMapping.of(DataType.array(type))
                .readBy((WireReader) (bytes, start, end, target) ->
                        readArray(new String(bytes, start, end - start, UTF_8), reader, target))
                .writtenBy(AS_TEXT)
                .checked(ValueCheck.eachElement(element.check()));
        return type.isText()
                ? mapping.selectedAs("ARRAY_MAP(x -> HEX(" + element.select().replace("{0}", "x") + "), {0})")
                        .checked(
                                ValueCheck.eachElement(
                                        (values, row) -> values.getString(row).matches("[^\\x00-\\x1F\"\\\\]*")
                                                ? null
                                                : "Doris cannot load a quote, a backslash or a control character inside an array"))
                : mapping;
    }

    private static void readArray(String text, WireReader element, ColumnVector target) {
        String items = text.substring(1, text.length() - 1);
        for (String item : items.isBlank() ? new String[0] : items.split(",", -1)) {
            byte[] value = item.strip().replaceAll("^[\"']|[\"']$", "").getBytes(UTF_8);
            if (item.strip().equalsIgnoreCase("null")) {
                target.elements().appendNull();
            } else {
                element.decode(value, 0, value.length, target.elements());
            }
        }
        target.endArray();
    }

    private static void readHexText(byte[] digits, int start, int end, ColumnVector target) {
        byte[] text = HexFormat.of().parseHex(new String(digits, start, end - start, UTF_8));
        target.appendBytes(text, 0, text.length);
    }

    // Doris counts bytes, and a character has up to four.
    private static String textDdl(DataType type) {
        return type.precision() <= 65_533 / 4 ? "VARCHAR(" + Math.max(1, 4 * type.precision()) + ")" : "STRING";
    }

    private static @Nullable String arrayDdl(DataType type) {
        String element = type.elementType().kind() == Kind.ARRAY ? null : TABLE.ddl(type.elementType());
        return element == null ? null : "ARRAY<" + element + ">";
    }
}
