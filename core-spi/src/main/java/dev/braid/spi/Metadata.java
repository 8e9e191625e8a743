package dev.braid.spi;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Lists what a source holds; the defaults ask {@link DatabaseMetaData}. Names are the source's own, in its letter
 * case. The engine owns each connection and caches each answer.
 */
public interface Metadata {
    /** Whether Braid's databases are JDBC schemas. If not, they are JDBC catalogs. */
    default boolean databasesAreSchemas(Connection connection) throws SQLException {
        return connection.getMetaData().supportsSchemasInDataManipulation();
    }

    /** Whether a database is the source's own, and so left out of listings. */
    default boolean isSystemDatabase(String database) {
        return database.equalsIgnoreCase("information_schema");
    }

    /** The databases, system ones included. */
    default List<String> databases(Connection connection) throws SQLException {
        DatabaseMetaData jdbc = connection.getMetaData();
        return Rows.list(
                databasesAreSchemas(connection) ? jdbc.getSchemas() : jdbc.getCatalogs(), row -> row.getString(1));
    }

    /** The database that the URL names, if any. */
    default Optional<String> defaultDatabase(Connection connection) throws SQLException {
        String name = databasesAreSchemas(connection) ? connection.getSchema() : connection.getCatalog();
        return Optional.ofNullable(name).filter(database -> !database.isEmpty());
    }

    /** Whether rows of this TABLE_TYPE can be queried. */
    default boolean isTableType(String tableType) {
        return tableType.endsWith("TABLE") || tableType.endsWith("VIEW");
    }

    /** The tables and views of a database. */
    default List<String> tables(Connection connection, String database) throws SQLException {
        ResultSet rows = connection
                .getMetaData()
                .getTables(jdbcCatalog(connection, database), schemaPattern(connection, database), "%", null);
        return Rows.list(rows, row -> isTableType(row.getString("TABLE_TYPE")) ? row.getString("TABLE_NAME") : null);
    }

    /** The columns, in order, of the table with exactly this name. None means that there is no such table. */
    default List<SourceColumn> columns(Connection connection, TableName table) throws SQLException {
        String database = table.database();
        ResultSet rows = connection
                .getMetaData()
                .getColumns(
                        jdbcCatalog(connection, database),
                        schemaPattern(connection, database),
                        tablePattern(connection, table.table()),
                        "%");
        return Rows.list(rows, row -> row.getString("TABLE_NAME").equals(table.table()) ? column(row) : null);
    }

    /** The columns of the primary key, in order; none if there is no key that the source enforces. */
    default List<String> primaryKey(Connection connection, TableName table) throws SQLException {
        String schema = databasesAreSchemas(connection) ? table.database() : null;
        ResultSet rows = connection
                .getMetaData()
                .getPrimaryKeys(jdbcCatalog(connection, table.database()), schema, table.table());
        return Rows.list(rows, row -> Map.entry(row.getString("COLUMN_NAME"), row.getInt("KEY_SEQ"))).stream()
                .sorted(Comparator.comparing(Map.Entry::getValue))
                .map(Map.Entry::getKey)
                .toList();
    }

    /**
     * A text that changes whenever the table's {@link #columns} do. The engine compares it to check what it has cached,
     * so it should cost one quick round trip. The default describes the result of a query for no rows.
     */
    default String signature(Connection connection, TableName table, Syntax syntax) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet none = statement.executeQuery("SELECT * FROM " + syntax.table(table) + " WHERE 1 = 0")) {
            ResultSetMetaData result = none.getMetaData();
            List<Object> parts = new ArrayList<>();
            for (int i = 1; i <= result.getColumnCount(); i++) {
                parts.add(resultColumn(result, i, result.isNullable(i) != ResultSetMetaData.columnNoNulls));
            }
            return parts.toString();
        }
    }

    /** The source's own estimates. This must be quick, so it never counts rows. */
    default TableStatistics statistics(Connection connection, TableName table) throws SQLException {
        return TableStatistics.UNKNOWN;
    }

    /** The result columns of a query in the source's own SQL, if possible without running it. */
    default List<SourceColumn> describe(Connection connection, String query) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(query)) {
            ResultSetMetaData result = statement.getMetaData();
            List<SourceColumn> columns = new ArrayList<>();
            for (int i = 1; result != null && i <= result.getColumnCount(); i++) {
                columns.add(resultColumn(result, i, true));
            }
            return columns;
        }
    }

    private @Nullable String jdbcCatalog(Connection connection, String database) throws SQLException {
        return databasesAreSchemas(connection) ? connection.getCatalog() : database;
    }

    private @Nullable String schemaPattern(Connection connection, String database) throws SQLException {
        return databasesAreSchemas(connection) ? pattern(connection, database) : null;
    }

    /** Drivers disagree on a doubled backslash, so a wildcard stands for each. The caller checks the names found. */
    private static String tablePattern(Connection connection, String name) throws SQLException {
        return name.contains("\\") ? name.replace('\\', '_') : pattern(connection, name);
    }

    private static String pattern(Connection connection, String name) throws SQLException {
        String escape = connection.getMetaData().getSearchStringEscape();
        if (escape == null || escape.isEmpty()) {
            return name;
        }
        return name.replace(escape, escape + escape).replace("_", escape + "_").replace("%", escape + "%");
    }

    private static SourceColumn resultColumn(ResultSetMetaData result, int at, boolean nullable) throws SQLException {
        return column(
                result.getColumnLabel(at),
                result.getColumnTypeName(at),
                result.getColumnType(at),
                result.getPrecision(at),
                result.getScale(at),
                nullable);
    }

    private static SourceColumn column(ResultSet row) throws SQLException {
        String name = row.getString("COLUMN_NAME");
        int jdbcType = row.getInt("DATA_TYPE");
        String typeName = row.getString("TYPE_NAME");
        int size = row.getInt("COLUMN_SIZE");
        int digits = row.getInt("DECIMAL_DIGITS");
        Integer scale = row.wasNull() ? null : digits;
        if (scale == null && jdbcType == Types.TIMESTAMP && size >= 19 && size <= 29) {
            scale = Math.max(0, size - 20); // The size is that of its text: 19 characters, a point and the fraction.
        }
        return column(name, typeName, jdbcType, size, scale, row.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls);
    }

    private static SourceColumn column(
            String name, String typeName, int jdbcType, int size, @Nullable Integer scale, boolean nullable) {
        String parameters = switch (jdbcType) {
            case Types.DECIMAL, Types.NUMERIC -> scale == null ? "" : "(" + size + "," + scale + ")";
            case Types.CHAR, Types.VARCHAR, Types.NCHAR, Types.NVARCHAR -> "(" + size + ")";
            default -> "";
        };
        String declared = size > 0 && !typeName.contains("(") ? typeName + parameters : typeName;
        return new SourceColumn(name, typeName, declared, jdbcType, size, scale, nullable, null);
    }
}
