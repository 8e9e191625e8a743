package dev.braid.postgresql;

import static dev.braid.spi.Comparison.BY_VALUE;
import static dev.braid.spi.Comparison.EQUALITY_IS_EXACT;
import static dev.braid.spi.Comparison.EQUALITY_IS_SUPERSET;
import static dev.braid.spi.Comparison.EXACT;
import static dev.braid.spi.Comparison.NONE;

import dev.braid.spi.CatalogContext;
import dev.braid.spi.Comparison;
import dev.braid.spi.SourceColumn;
import dev.braid.spi.TypeMapping;
import dev.braid.spi.TypeMappings;
import dev.braid.spi.ValueCheck;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's type table. */
final class PostgresqlTypes {
    private static final String AS_TEXT = "CAST({0} AS text)";
    /** A copy, since a merge join confuses the orders of one column that it compares under two collations. */
    private static final String COPIED = "((CAST({0} AS text) || '') COLLATE \"C\")";

    private static final Set<String> BYTE_ORDERS = Set.of("C", "POSIX", "ucs_basic", "pg_c_utf8", "pg_unicode_fast");
    private static final Pattern UUID = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
    private static final int MAX_NAME_BYTES = 63;

    private final CatalogContext catalog;
    private final Server server;

    private PostgresqlTypes(CatalogContext catalog, Server server) {
        this.catalog = catalog;
        this.server = server;
    }

    static TypeMappings of(CatalogContext catalog, Server server) {
        TypeMappings.Builder table = new PostgresqlTypes(catalog, server).scalars();
        TypeMappings scalars = table.build();
        for (Kind kind : Kind.values()) {
            table.ddl(kind, PostgresqlTypes::ddl);
        }
        return table.otherwise(column -> column.typeName().endsWith("[]") ? array(column, scalars) : other(column))
                .computed(PostgresqlTypes::plain)
                .build();
    }

    private TypeMappings.Builder scalars() {
        return TypeMappings.builder()
                .map("bool", plain(DataType.BOOLEAN))
                .map("int2, smallserial", plain(DataType.SMALLINT))
                .map("int4, serial", plain(DataType.INT))
                .map("int8, bigserial", plain(DataType.BIGINT))
                .map(
                        "oid",
                        converted(DataType.BIGINT, "CAST({0} AS bigint)").checked(ValueCheck.between(0, 0xFFFF_FFFFL)))
                .map("numeric", this::numeric)
                .map(
                        "money",
                        converted(DataType.decimal(19, server.moneyScale()), "CAST({0} AS numeric)")
                                .readBy(PostgresqlValues::readMoney)
                                .insertedAs("CAST(? AS numeric)"))
                .map("float4", plain(DataType.FLOAT))
                .map("float8", plain(DataType.DOUBLE))
                .map("date", plain(DataType.DATE))
                .map("timestamp", PostgresqlTypes::timestamp)
                .map("timestamptz", column -> timestamp(column).asInstant().valuedAs("({0} AT TIME ZONE 'UTC')"))
                .map("text, varchar", this::text)
                .map(
                        "name",
                        column -> text(column)
                                .compared(BY_VALUE)
                                .valuedAs(AS_TEXT)
                                .checked(ValueCheck.maxBytes(MAX_NAME_BYTES)))
                .map("bpchar", this::padded)
                .map(
                        "citext",
                        plain(DataType.STRING).compared(EQUALITY_IS_SUPERSET).valuedAs(COPIED))
                .map("char", printed().checked(ValueCheck.maxBytes(1)))
                .map(
                        "uuid",
                        printed()
                                .compared(
                                        EXACT,
                                        constant -> UUID.matcher(constant.toString())
                                                .matches()))
                .map("bytea", TypeMapping.binary())
                .map("bit", column -> column.size() == 1 ? converted(DataType.BOOLEAN, "({0} = B'1')") : printed())
                .map(
                        "time, timetz, interval",
                        column -> printed()
                                .checked(ValueCheck.exactSeconds(column.scaleOr(PostgresqlSyntax.MAX_FRACTION_DIGITS))))
                .map("inet", converted(DataType.STRING, "abbrev({0})"))
                .map("anyenum, anyrange, json, jsonb, xml, hstore, ltree, varbit, cidr, macaddr, macaddr8", printed())
                .map("point, line, lseg, box, path, polygon, circle", printed())
                .otherwise(PostgresqlTypes::other);
    }

    /** A type whose values and operators are Braid's. */
    private static TypeMapping plain(DataType type) {
        TypeMapping mapping = TypeMapping.of(type).readBy(PostgresqlValues.reader(type));
        return written(mapping.checkedOnly(type.isTemporal() ? PostgresqlValues::checkDate : ValueCheck.NONE))
                .compared(EXACT);
    }

    /** A type that the server turns into one of Braid's. */
    private static TypeMapping converted(DataType type, String template) {
        return plain(type).selectedAs(template).valuedAs(template).compared(BY_VALUE);
    }

    private static TypeMapping printed() {
        return converted(DataType.STRING, AS_TEXT);
    }

    private static TypeMapping written(TypeMapping mapping) {
        return mapping.writtenBy(PostgresqlValues.writer(false));
    }

    private static TypeMapping other(SourceColumn column) {
        return column.jdbcType() == PostgresqlMetadata.QUERY_RESULT
                ? TypeMapping.driverText()
                : TypeMapping.unsupported();
    }

    // A number is either read exactly or is an error, so the server's operators are right for a DECIMAL.
    private TypeMapping numeric(SourceColumn column) {
        TypeMapping mapping = column.size() == 0
                ? TypeMapping.unboundedDecimal(catalog)
                : TypeMapping.decimal(column.size(), column.scaleOr(0));
        DataType type = mapping.type();
        boolean decimal = type.kind() == Kind.DECIMAL;
        return written(mapping).readBy(PostgresqlValues.reader(type)).compared(decimal ? EXACT : NONE);
    }

    private static TypeMapping timestamp(SourceColumn column) {
        return plain(DataType.datetime(column.scaleOr(PostgresqlSyntax.MAX_FRACTION_DIGITS)));
    }

    // The server would cut spaces past the limit without a word.
    private TypeMapping text(SourceColumn column) {
        String collation = String.valueOf(column.collation());
        TypeMapping mapping =
                plain(DataType.STRING).compared(comparison(collation)).valuedAs(operand(collation, "{0}"));
        return column.size() > 0 ? mapping.checked(ValueCheck.maxCharacters(column.size())) : mapping;
    }

    private TypeMapping padded(SourceColumn column) {
        String collation = String.valueOf(column.collation()).replaceFirst("^bpchar ", "");
        return plain(column.size() > 0 ? DataType.character(column.size()) : DataType.STRING)
                .padded()
                .compared(
                        comparison(collation), constant -> !constant.toString().endsWith(" "))
                .valuedAs(operand(collation, AS_TEXT));
    }

    private Comparison comparison(String collation) {
        if (collation.endsWith(PostgresqlMetadata.NONDETERMINISTIC)) {
            return EQUALITY_IS_SUPERSET;
        }
        boolean bytes = collation.equals("default") ? server.sortsBytes() : BYTE_ORDERS.contains(collation);
        return bytes && server.utf8() ? EXACT : EQUALITY_IS_EXACT;
    }

    // Operands are in the default collation or in "C". Those two never conflict, and both are deterministic.
    private static String operand(String collation, String text) {
        if (collation.endsWith(PostgresqlMetadata.NONDETERMINISTIC)) {
            return COPIED;
        }
        return collation.equals("default") ? text : "(" + text + " COLLATE \"C\")";
    }

    private static TypeMapping array(SourceColumn column, TypeMappings scalars) {
        String base = column.typeName().substring(0, column.typeName().length() - "[]".length());
        TypeMapping element = scalars.map(new SourceColumn(
                column.name(), base, base, column.jdbcType(), column.size(), column.scale(), true, column.collation()));
        boolean converted = !element.select().equals("{0}");
        // Boxes have a separator of their own, and only text has a cast that suits a whole array.
        if (element.type().kind() == Kind.UNSUPPORTED
                || base.equals("box")
                || (converted && !element.type().isText())) {
            return other(column);
        }
        Wire wire = Wire.named(base);
        TypeMapping array = TypeMapping.of(DataType.array(element.type()))
                .readBy(PostgresqlValues.arrayReader(element.reader()))
                .writtenBy(PostgresqlValues.writer(wire == Wire.BYTEA))
                .checked(ValueCheck.eachElement(element.check()))
                .advising(element.advice());
        if (wire == null) {
            return array.selectedAs("CAST(CAST({0} AS text) AS text[])");
        }
        boolean ofDomains = column.jdbcType() == PostgresqlMetadata.ARRAY_OF_DOMAINS;
        TypeMapping selected = ofDomains ? array.selectedAs("CAST({0} AS " + base + "[])") : array;
        return element.isInstant() ? selected.asInstant() : selected;
    }

    private static @Nullable String ddl(DataType type) {
        return switch (type.kind()) {
            case CHAR, VARCHAR -> "varchar(" + Math.max(1, type.precision()) + ")";
            case ARRAY -> {
                String element = type.elementType().kind() == Kind.ARRAY ? null : ddl(type.elementType());
                yield element == null ? null : element + "[]";
            }
            default -> PostgresqlSyntax.typeName(type);
        };
    }
}
