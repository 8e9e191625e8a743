package dev.braid.spi;

import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A source's type table, in both directions. */
public final class TypeMappings {
    private static final Pattern PARAMETERS = Pattern.compile("\\s*\\([^()]*\\)");

    private final Map<String, Function<SourceColumn, TypeMapping>> byName;
    private final Function<SourceColumn, TypeMapping> otherwise;
    private final Function<DataType, TypeMapping> computed;
    private final Ddl ddl;

    /** Names the column type that holds a Braid type. */
    @FunctionalInterface
    public interface Ddl {
        /** The type as CREATE TABLE spells it, or null if no column will do. */
        @Nullable
        String columnType(DataType type);
    }

    private TypeMappings(Builder builder) {
        this.byName = Map.copyOf(builder.byName);
        this.otherwise = builder.otherwise;
        this.computed = builder.computed;
        this.ddl = builder.ddl;
    }

    /** An empty table: every type that is not added is UNSUPPORTED. */
    public static Builder builder() {
        return new Builder();
    }

    /** A table that maps every type that is not added by its JDBC type code. */
    public static Builder standard(CatalogContext catalog) {
        return builder().otherwise(column -> byJdbcType(column, catalog));
    }

    /** The mapping of a column, found by its type name in any case and without parameters in brackets. */
    public TypeMapping map(SourceColumn column) {
        String name = PARAMETERS.matcher(column.typeName()).replaceAll("").toLowerCase(Locale.ROOT);
        return byName.getOrDefault(name, otherwise).apply(column);
    }

    /** How to read the result of a pushed expression. */
    public TypeMapping computed(DataType type) {
        return computed.apply(type);
    }

    /** The column type for CREATE TABLE that holds every value of a Braid type, or null if there is none. */
    public @Nullable String ddl(DataType type) {
        return ddl.columnType(type);
    }

    private static TypeMapping byJdbcType(SourceColumn column, CatalogContext catalog) {
        boolean unsigned = column.typeName().toLowerCase(Locale.ROOT).contains("unsigned");
        return switch (column.jdbcType()) {
            case Types.BOOLEAN -> TypeMapping.of(DataType.BOOLEAN).compared(Comparison.NONE);
            case Types.BIT ->
                column.size() > 1
                        ? TypeMapping.driverText()
                        : TypeMapping.of(DataType.BOOLEAN).compared(Comparison.NONE);
            case Types.TINYINT -> TypeMapping.of(unsigned ? DataType.SMALLINT : DataType.TINYINT);
            case Types.SMALLINT -> TypeMapping.of(unsigned ? DataType.INT : DataType.SMALLINT);
            case Types.INTEGER -> TypeMapping.of(unsigned ? DataType.BIGINT : DataType.INT);
            case Types.BIGINT -> TypeMapping.of(unsigned ? DataType.LARGEINT : DataType.BIGINT);
            case Types.REAL -> TypeMapping.of(DataType.FLOAT);
            case Types.FLOAT, Types.DOUBLE -> TypeMapping.of(DataType.DOUBLE);
            case Types.DECIMAL, Types.NUMERIC ->
                column.size() == 0
                                || column.scale() == null
                                || column.typeName().equalsIgnoreCase("decfloat")
                        ? TypeMapping.unboundedDecimal(catalog)
                        : TypeMapping.decimal(column.size(), column.scaleOr(0));
            case Types.DATE -> anyCalendar(DataType.DATE);
            case Types.TIMESTAMP -> anyCalendar(DataType.datetime(Math.min(column.scaleOr(6), 9)));
            case Types.CHAR, Types.NCHAR -> TypeMapping.of(DataType.character(column.size()));
            case Types.VARCHAR, Types.NVARCHAR ->
                TypeMapping.of(
                                column.size() > 0 && column.size() <= 65_535
                                        ? DataType.varchar(column.size())
                                        : DataType.STRING)
                        .compared(Comparison.EQUALITY_IS_SUPERSET, TypeMappings::isPlainAscii);
            case Types.LONGVARCHAR, Types.LONGNVARCHAR, Types.CLOB, Types.NCLOB, Types.TIME -> TypeMapping.driverText();
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> TypeMapping.binary();
            default -> TypeMapping.unsupported();
        };
    }

    // Some drivers count the days before 1582 by the Julian calendar, which shifts a java.time value but not its text.
    private static TypeMapping anyCalendar(DataType type) {
        TypeMapping usual = TypeMapping.of(type).compared(Comparison.NONE);
        TypeMapping text = TypeMapping.viaText(type);
        Class<?> javaClass = type.kind() == Kind.DATE ? LocalDate.class : LocalDateTime.class;
        return usual.readBy((row, column, target) -> {
                    Object value = row.getObject(column, javaClass);
                    target.append(isEarly(value) ? row.getString(column) : value);
                })
                .writtenBy((statement, at, source, row) ->
                        (isEarly(source.get(row)) ? text : usual).writer().write(statement, at, source, row));
    }

    private static boolean isEarly(@Nullable Object value) {
        return value instanceof Temporal day && day.get(ChronoField.YEAR) <= 1582;
    }

    private static boolean isPlainAscii(Object constant) {
        return constant instanceof String text
                && !text.isEmpty()
                && text.chars().allMatch(c -> c >= ' ' && c <= '~');
    }

    private static @Nullable String standardDdl(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN, SMALLINT, BIGINT, DECIMAL, DATE -> type.toString();
            case TINYINT -> "SMALLINT";
            case INT -> "INTEGER";
            case LARGEINT -> "DECIMAL(39,0)";
            case FLOAT -> "REAL";
            case DOUBLE -> "DOUBLE PRECISION";
            case DATETIME -> "TIMESTAMP(" + type.precision() + ")";
            case CHAR, VARCHAR -> "VARCHAR(" + Math.max(1, type.precision()) + ")";
            case STRING -> "CLOB";
            default -> null;
        };
    }

    /** Collects the rows of a type table. A later row replaces an earlier one of the same name. */
    public static final class Builder {
        private final Map<String, Function<SourceColumn, TypeMapping>> byName = new HashMap<>();
        private Function<SourceColumn, TypeMapping> otherwise = column -> TypeMapping.unsupported();
        private Function<DataType, TypeMapping> computed = TypeMapping::of;
        private Ddl ddl = TypeMappings::standardDdl;

        private Builder() {}

        /** Maps type names, in lower case and separated by commas. */
        public Builder map(String typeNames, TypeMapping mapping) {
            return map(typeNames, column -> mapping);
        }

        /** Maps type names, in lower case and separated by commas, by what each column says. */
        public Builder map(String typeNames, Function<SourceColumn, TypeMapping> mapping) {
            for (String name : typeNames.split(",", -1)) {
                byName.put(name.strip(), mapping);
            }
            return this;
        }

        /** Maps the types that no row names. */
        public Builder otherwise(Function<SourceColumn, TypeMapping> mapping) {
            this.otherwise = mapping;
            return this;
        }

        /** Says how the results of pushed expressions are read, where {@link TypeMapping#of} will not do. */
        public Builder computed(Function<DataType, TypeMapping> mapping) {
            this.computed = mapping;
            return this;
        }

        /** Replaces the standard column type for one kind. */
        public Builder ddl(Kind kind, Ddl own) {
            Ddl others = ddl;
            this.ddl = type -> type.kind() == kind ? own.columnType(type) : others.columnType(type);
            return this;
        }

        public Builder ddl(Kind kind, String columnType) {
            return ddl(kind, type -> columnType);
        }

        public TypeMappings build() {
            return new TypeMappings(this);
        }
    }
}
