package dev.braid.jdbc;

import static dev.braid.jdbc.SchemaBrowser.like;

import dev.braid.Braid;
import dev.braid.Script;
import dev.braid.jdbc.SchemaBrowser.Field;
import dev.braid.jdbc.SchemaBrowser.Table;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What an engine holds. Its catalogs are JDBC's catalogs, and their databases are JDBC's schemas. A proxy answers the
 * methods that are not written here from the table in {@link Capabilities}.
 */
interface BraidDatabaseMetaData extends DatabaseMetaData, Unwrapping {
    String TABLE = "TABLE";

    /** The widest type of each kind, by JDBC type code and then by how well it matches that. */
    List<DataType> TYPES = List.of(
            DataType.TINYINT,
            DataType.BIGINT,
            DataType.character(Integer.MAX_VALUE),
            DataType.decimal(DataType.MAX_DECIMAL_DIGITS, DataType.MAX_DECIMAL_DIGITS),
            DataType.LARGEINT,
            DataType.INT,
            DataType.SMALLINT,
            DataType.FLOAT,
            DataType.DOUBLE,
            DataType.varchar(Integer.MAX_VALUE),
            DataType.STRING,
            DataType.BOOLEAN,
            DataType.DATE,
            DataType.datetime(DataType.MAX_DATETIME_DIGITS),
            DataType.array(DataType.STRING));

    static DatabaseMetaData of(BraidConnection connection) {
        InvocationHandler answers = (proxy, method, arguments) -> switch (method.getName()) {
            case "owner" -> connection;
            case "toString" -> "The metadata of " + connection.url();
            case "hashCode" -> System.identityHashCode(proxy);
            case "equals" -> proxy == arguments[0];
            default ->
                method.isDefault()
                        ? InvocationHandler.invokeDefault(proxy, method, arguments)
                        : Capabilities.answer(method);
        };
        Class<?>[] types = {BraidDatabaseMetaData.class};
        return (DatabaseMetaData) Proxy.newProxyInstance(types[0].getClassLoader(), types, answers);
    }

    BraidConnection owner();

    private ResultSet list(Listing listing, BiConsumer<SchemaBrowser, Listing.Rows> fill) throws SQLException {
        SchemaBrowser browser = new SchemaBrowser(owner().session());
        Listing.Rows rows = listing.rows();
        Failures.run(() -> fill.accept(browser, rows));
        return rows.result();
    }

    @Override
    default ResultSet getCatalogs() throws SQLException {
        return list(Listing.CATALOGS, (browser, rows) -> browser.catalogs().forEach(rows::add));
    }

    @Override
    default ResultSet getSchemas(@Nullable String catalog, @Nullable String pattern) throws SQLException {
        return list(
                Listing.SCHEMAS,
                (browser, rows) -> browser.schemas(catalog, like(pattern))
                        .forEach(schema -> rows.add(schema.name(), schema.catalog())));
    }

    @Override
    default ResultSet getTables(
            @Nullable String catalog, @Nullable String schemas, @Nullable String tables, String @Nullable [] types)
            throws SQLException {
        if (types != null && !Arrays.asList(types).contains(TABLE)) {
            return Listing.TABLES.empty();
        }
        return list(Listing.TABLES, (browser, rows) -> {
            for (Table table : browser.tables(catalog, like(schemas), like(tables))) {
                rows.add(table.catalog(), table.schema(), table.name(), TABLE);
            }
        });
    }

    @Override
    default ResultSet getColumns(
            @Nullable String catalog, @Nullable String schemas, @Nullable String tables, @Nullable String columns)
            throws SQLException {
        Predicate<String> wanted = like(columns);
        return list(Listing.COLUMNS, (browser, rows) -> {
            for (Table table : browser.tables(catalog, like(schemas), like(tables))) {
                List<Field> fields = browser.fields(table);
                for (int i = 0; i < fields.size(); i++) {
                    if (wanted.test(fields.get(i).name())) {
                        addColumn(rows, table, fields.get(i), i + 1);
                    }
                }
            }
        });
    }

    private static void addColumn(Listing.Rows rows, Table table, Field field, int position) {
        DataType type = field.type();
        rows.add(table.catalog(), table.schema(), table.name(), field.name())
                .with("DATA_TYPE", JdbcTypes.code(type))
                .with("TYPE_NAME", JdbcTypes.name(type))
                .with("COLUMN_SIZE", JdbcTypes.size(type))
                .with("DECIMAL_DIGITS", type.isExactNumber() || type.isTemporal() ? JdbcTypes.scale(type) : null)
                .with("NUM_PREC_RADIX", type.isNumber() ? 10 : null)
                .with("NULLABLE", field.nullable() ? columnNullable : columnNoNulls)
                .with("IS_NULLABLE", field.nullable() ? "YES" : "NO")
                .with("ORDINAL_POSITION", position)
                .with("IS_AUTOINCREMENT", "")
                .with("IS_GENERATEDCOLUMN", "");
    }

    @Override
    default ResultSet getPrimaryKeys(@Nullable String catalog, @Nullable String schema, String name)
            throws SQLException {
        return list(Listing.PRIMARY_KEYS, (browser, rows) -> {
            for (Table table : browser.tables(catalog, each -> schema == null || each.equals(schema), name::equals)) {
                List<String> key = browser.primaryKey(table);
                key.stream()
                        .sorted()
                        .forEach(column ->
                                rows.add(table.catalog(), table.schema(), name, column, key.indexOf(column) + 1));
            }
        });
    }

    @Override
    default ResultSet getFunctions(@Nullable String catalog, @Nullable String schemas, @Nullable String names)
            throws SQLException {
        boolean inNoSchema =
                (catalog == null || catalog.isEmpty()) && like(schemas).test("");
        return list(Listing.FUNCTIONS, (browser, rows) -> {
            for (String name : browser.functions(like(names).and(any -> inNoSchema))) {
                rows.add(null, null, name, null, functionNoTable, name);
            }
        });
    }

    @Override
    default ResultSet getTypeInfo() throws SQLException {
        return list(Listing.TYPES, (browser, rows) -> TYPES.forEach(type -> addType(rows, type)));
    }

    private static void addType(Listing.Rows rows, DataType type) {
        String quote = type.isText() || type.isTemporal() ? "'" : null;
        String parameters = switch (type.kind()) {
            case DECIMAL -> "precision,scale";
            case DATETIME -> "precision";
            case CHAR, VARCHAR -> "length";
            default -> null;
        };
        rows.add(type.kind().name(), JdbcTypes.code(type), JdbcTypes.size(type), quote, quote, parameters, typeNullable)
                .with("CASE_SENSITIVE", type.isText())
                .with("SEARCHABLE", type.isText() ? typeSearchable : typePredBasic)
                .with("UNSIGNED_ATTRIBUTE", false)
                .with("FIXED_PREC_SCALE", type.kind() == Kind.DECIMAL)
                .with("AUTO_INCREMENT", false)
                .with("MINIMUM_SCALE", 0)
                .with("MAXIMUM_SCALE", JdbcTypes.scale(type))
                .with("NUM_PREC_RADIX", 10);
    }

    @Override
    default ResultSet getSchemas() throws SQLException {
        return getSchemas(null, null);
    }

    @Override
    default ResultSet getTableTypes() {
        return Listing.TABLE_TYPES.rows().add(TABLE).result();
    }

    @Override
    default Connection getConnection() {
        return owner();
    }

    @Override
    default String getURL() {
        return owner().url();
    }

    @Override
    default String getUserName() throws SQLException {
        return owner().session().user();
    }

    @Override
    default boolean supportsTransactionIsolationLevel(int level) {
        return level == Connection.TRANSACTION_NONE;
    }

    @Override
    default boolean supportsResultSetType(int type) {
        return type == ResultSet.TYPE_FORWARD_ONLY;
    }

    @Override
    default boolean supportsResultSetConcurrency(int type, int concurrency) {
        return supportsResultSetType(type) && concurrency == ResultSet.CONCUR_READ_ONLY;
    }

    @Override
    default boolean supportsResultSetHoldability(int holdability) throws SQLException {
        return holdability == getResultSetHoldability();
    }

    @Override
    default String getSQLKeywords() {
        return String.join(",", Script.keywords());
    }

    @Override
    default String getDatabaseProductVersion() {
        return Braid.version();
    }

    @Override
    default String getDriverVersion() {
        return Braid.version();
    }

    @Override
    default int getDatabaseMajorVersion() {
        return BraidDriver.versionPart(0);
    }

    @Override
    default int getDatabaseMinorVersion() {
        return BraidDriver.versionPart(1);
    }

    @Override
    default int getDriverMajorVersion() {
        return BraidDriver.versionPart(0);
    }

    @Override
    default int getDriverMinorVersion() {
        return BraidDriver.versionPart(1);
    }
}
