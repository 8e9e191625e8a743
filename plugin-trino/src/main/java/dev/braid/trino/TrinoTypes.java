package dev.braid.trino;

import static dev.braid.spi.Comparison.BY_VALUE;
import static dev.braid.spi.Comparison.EXACT;
import static dev.braid.spi.Comparison.NONE;

import dev.braid.spi.Syntax;
import dev.braid.spi.TypeMapping;
import dev.braid.spi.TypeMappings;
import dev.braid.spi.ValueCheck;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.Values;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The type table. Every value is written as text, and each mapping's {@code insert} turns that into its own type. */
final class TrinoTypes {
    private static final Pattern NUMBERS = Pattern.compile("\\((\\d+)(?:, ?(\\d+))?\\)");
    private static final Pattern TIMESTAMP = Pattern.compile("(\\S+ [\\d:]+(?:\\.\\d{1,9})?)0*(?: (\\S+))?");
    private static final String ARRAY = "array(";
    private static final String AS_TEXT = "CAST({0} AS VARCHAR)";

    private TrinoTypes() {}

    static TypeMappings of(Syntax syntax) {
        TypeMappings.Builder table = TypeMappings.builder()
                .otherwise(column -> map(column.declaredType().toLowerCase(Locale.ROOT), syntax))
                .computed(type ->
                        type.isTemporal() ? temporal(type) : TypeMapping.of(type.isText() ? DataType.STRING : type));
        for (Kind kind : Kind.values()) {
            table.ddl(kind, syntax::castType);
        }
        return table.build();
    }

    private static TypeMapping map(String declared, Syntax syntax) {
        if (declared.startsWith(ARRAY)) {
            return array(map(declared.substring(ARRAY.length(), declared.length() - 1), syntax));
        }
        Matcher numbers = NUMBERS.matcher(declared);
        Integer size = numbers.find() ? Integer.valueOf(numbers.group(1)) : null;
        String name = NUMBERS.matcher(declared).replaceFirst("");
        int digits = size == null ? TrinoSyntax.MILLISECONDS : size;
        TypeMapping mapping = switch (name) {
            case "boolean" -> TypeMapping.of(DataType.BOOLEAN);
            case "tinyint" -> TypeMapping.of(DataType.TINYINT);
            case "smallint" -> TypeMapping.of(DataType.SMALLINT);
            case "integer" -> TypeMapping.of(DataType.INT);
            case "bigint" -> TypeMapping.of(DataType.BIGINT);
            case "decimal" -> TypeMapping.decimal(digits, Integer.parseInt(numbers.group(2)));
            case "real" -> floating(DataType.FLOAT);
            case "double" -> floating(DataType.DOUBLE);
            case "date" -> temporal(DataType.DATE);
            case "timestamp" -> timestamp(digits);
            case "timestamp with time zone" -> instant(timestamp(digits), syntax);
            case "varchar" ->
                TypeMapping.of(DataType.STRING)
                        .compared(EXACT)
                        .checked(size == null ? ValueCheck.NONE : ValueCheck.maxCharacters(size));
            case "char" ->
                TypeMapping.of(DataType.character(digits))
                        .compared(BY_VALUE)
                        .valuedAs("regexp_replace(" + AS_TEXT + ", ' +\\z', '')");
            case "varbinary" -> TypeMapping.binary().checked(TrinoTypes::checkHex);
            case "json" -> TypeMapping.driverText();
            case "uuid", "ipaddress" ->
                TypeMapping.of(DataType.STRING).selectedAs(AS_TEXT).valuedAs(AS_TEXT);
            case "time", "time with time zone" -> TypeMapping.driverText().checked(ValueCheck.exactSeconds(digits));
            default -> TypeMapping.unsupported();
        };
        return mapping.insertedAs(
                switch (name) {
                    case "varbinary" -> "from_hex(substr(?, 3))";
                    case "json" -> "json_parse(?)";
                    default -> "CAST(? AS " + declared + ")";
                });
    }

    // GROUP BY may tell -0 from 0, and adding 0 makes them one.
    private static TypeMapping floating(DataType type) {
        return TypeMapping.of(type).valuedAs("({0} + 0)");
    }

    private static TypeMapping temporal(DataType type) {
        return TypeMapping.of(type).readBy((row, column, target) -> append(row.getString(column), target));
    }

    private static TypeMapping timestamp(int digits) {
        boolean fits = digits <= DataType.MAX_DATETIME_DIGITS;
        return temporal(DataType.datetime(fits ? digits : DataType.MAX_DATETIME_DIGITS))
                .compared(fits ? EXACT : NONE);
    }

    // Converted by the server, since a time in a named zone does not say which of a repeated hour it is in.
    private static TypeMapping instant(TypeMapping timestamp, Syntax syntax) {
        String type = timestamp.comparison() == NONE ? "TIMESTAMP(12)" : syntax.castType(timestamp.type());
        String inUtc = "CAST({0} AT TIME ZONE 'UTC' AS " + type + ")";
        return timestamp.asInstant().selectedAs(inUtc).valuedAs(inUtc);
    }

    private static TypeMapping array(TypeMapping element) {
        DataType type = element.type();
        if (type.kind() == Kind.ARRAY || type.kind() == Kind.UNSUPPORTED) {
            return TypeMapping.unsupported();
        }
        String selected = element.select().replace("{0}", "e");
        TypeMapping array = TypeMapping.of(DataType.array(type))
                .readBy(TrinoTypes::readArray)
                .checked(ValueCheck.eachElement(element.check()))
                .insertedAs("transform(?, e -> " + element.insert().replace("?", "e") + ")");
        // Inside an array, the driver would pass a date through the JVM's zone and the Julian calendar.
        if (type.isTemporal() || element.insert().contains(" time")) {
            array = array.selectedAs("transform({0}, e -> CAST(" + selected + " AS VARCHAR))");
        }
        return element.isInstant() ? array.asInstant() : array;
    }

    private static void readArray(ResultSet row, int column, ColumnVector target) throws SQLException {
        Array array = row.getArray(column);
        if (array == null) {
            target.appendNull();
            return;
        }
        for (Object element : (Object[]) array.getArray()) {
            append(element, target.elements());
        }
        target.endArray();
    }

    private static void append(@Nullable Object value, ColumnVector target) {
        if (value instanceof java.util.Date) {
            throw new BraidException(
                    ErrorCode.UNSUPPORTED_TYPE, "the driver shifts dates in arrays. CAST them to VARCHAR in the query");
        } else if (value instanceof String text && target.type().kind() == Kind.CHAR) {
            target.append(text.replaceFirst(" +\\z", ""));
        } else if (value instanceof String text && target.type().kind() == Kind.DATETIME) {
            target.append(time(text, target.type()));
        } else {
            target.append(value);
        }
    }

    /** The time in UTC. Digits past the nanoseconds must be zeros. */
    private static Object time(String text, DataType type) {
        Matcher parts = TIMESTAMP.matcher(text);
        if (!parts.matches()) {
            return text;
        }
        LocalDateTime time = (LocalDateTime) Values.convert(parts.group(1), type);
        if (parts.group(2) == null) {
            return time;
        }
        List<ZoneOffset> offsets = ZoneId.of(parts.group(2)).getRules().getValidOffsets(time);
        if (offsets.size() != 1) {
            throw new BraidException(
                    ErrorCode.INVALID_VALUE, text + " is not one instant. Select it AT TIME ZONE 'UTC' in the query");
        }
        return time.minusSeconds(offsets.get(0).getTotalSeconds());
    }

    private static @Nullable String checkHex(ColumnVector values, int row) {
        Values.fromHex(values.getString(row));
        return null;
    }
}
