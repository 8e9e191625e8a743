package dev.braid.mysql;

import dev.braid.spi.Metadata;
import dev.braid.spi.Rows;
import dev.braid.spi.SourceColumn;
import dev.braid.spi.Syntax;
import dev.braid.spi.TableName;
import dev.braid.spi.TableStatistics;
import dev.braid.spi.TableStatistics.ColumnStatistics;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads information_schema, whose answers, unlike the drivers', depend on no driver version or property. */
public class MySqlMetadata implements Metadata {
    private static final Set<String> SYSTEM_DATABASES =
            Set.of("information_schema", "mysql", "performance_schema", "sys");
    private static final Pattern FILE_OUTPUT = Pattern.compile("(?is)INTO\\b.*(OUTFILE|DUMPFILE)\\b");
    private static final Pattern LISTING = Pattern.compile("(?i)\\s*(SHOW|EXPLAIN|DESC|DESCRIBE)\\s");

    /** Selects from the rows that a view of information_schema has for one table. */
    protected static <T> List<T> about(
            Connection connection, TableName table, String select, String rest, Rows.Mapper<T> mapper)
            throws SQLException {
        String sql = select + " WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? " + rest;
        return Rows.query(connection, sql, mapper, table.database(), table.table());
    }

    @Override
    public boolean databasesAreSchemas(Connection connection) {
        return false;
    }

    @Override
    public boolean isSystemDatabase(String database) {
        return SYSTEM_DATABASES.contains(database.toLowerCase(Locale.ROOT));
    }

    @Override
    public List<String> databases(Connection connection) throws SQLException {
        return Rows.query(connection, "SHOW DATABASES", row -> row.getString(1));
    }

    @Override
    public Optional<String> defaultDatabase(Connection connection) throws SQLException {
        return Rows.query(connection, "SELECT DATABASE()", row -> row.getString(1)).stream()
                .filter(name -> !name.isEmpty())
                .findFirst();
    }

    @Override
    public List<String> tables(Connection connection, String database) throws SQLException {
        String sql = "SELECT TABLE_NAME FROM information_schema.TABLES WHERE TABLE_SCHEMA = ?";
        return Rows.query(connection, sql, row -> row.getString(1), database);
    }

    @Override
    public List<SourceColumn> columns(Connection connection, TableName table) throws SQLException {
        return about(
                connection,
                table,
                "SELECT TABLE_NAME, COLUMN_NAME, DATA_TYPE, COLUMN_TYPE, IS_NULLABLE, COLLATION_NAME,"
                        + " COALESCE(CHARACTER_MAXIMUM_LENGTH, NUMERIC_PRECISION, 0) AS SIZE,"
                        + " COALESCE(NUMERIC_SCALE, DATETIME_PRECISION) AS SCALE FROM information_schema.COLUMNS",
                "ORDER BY ORDINAL_POSITION",
                row -> row.getString("TABLE_NAME").equals(table.table()) ? column(row) : null);
    }

    @Override
    public String signature(Connection connection, TableName table, Syntax syntax) throws SQLException {
        return Rows.query(
                        connection,
                        "SHOW FULL COLUMNS FROM " + syntax.table(table),
                        row -> String.join(
                                " ",
                                row.getString("Field"),
                                row.getString("Type"),
                                row.getString("Collation"),
                                row.getString("Null")))
                .toString();
    }

    @Override
    public List<String> primaryKey(Connection connection, TableName table) throws SQLException {
        return about(
                connection,
                table,
                "SELECT COLUMN_NAME FROM information_schema.STATISTICS",
                "AND INDEX_NAME = 'PRIMARY' ORDER BY SEQ_IN_INDEX",
                row -> row.getString(1));
    }

    @Override
    public TableStatistics statistics(Connection connection, TableName table) throws SQLException {
        double rows = estimatedRows(connection, table);
        if (rows < 0) {
            return TableStatistics.UNKNOWN;
        }
        Map<String, ColumnStatistics> columns = new HashMap<>();
        about(
                connection,
                table,
                "SELECT COLUMN_NAME, MAX(CARDINALITY) FROM information_schema.STATISTICS",
                "AND SEQ_IN_INDEX = 1 AND COLUMN_NAME IS NOT NULL AND CARDINALITY > 0 GROUP BY COLUMN_NAME",
                row -> columns.put(
                        row.getString(1), new ColumnStatistics(Math.min(row.getDouble(2), rows), 0, null, null)));
        return new TableStatistics(rows, Map.copyOf(columns));
    }

    /** The server's estimate of a table's rows, or -1. */
    protected static double estimatedRows(Connection connection, TableName table) throws SQLException {
        String select = "SELECT TABLE_ROWS FROM information_schema.TABLES";
        List<Double> rows = about(connection, table, select, "AND TABLE_ROWS > 0", row -> row.getDouble(1));
        return rows.isEmpty() ? -1 : rows.get(0);
    }

    /** The drivers describe a statement by running it. With {@code LIMIT 0} around it, the server does not. */
    @Override
    public List<SourceColumn> describe(Connection connection, String query) throws SQLException {
        if (FILE_OUTPUT.matcher(query).find()) {
            throw new BraidException(ErrorCode.READ_ONLY, "query() only reads, so it cannot name OUTFILE or DUMPFILE");
        }
        String probe = LISTING.matcher(query).lookingAt() ? query : "SELECT * FROM (" + query + "\n) q LIMIT 0";

        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(probe)) {
            ResultSetMetaData result = rows.getMetaData();
            List<SourceColumn> columns = new ArrayList<>();
            for (int i = 1; i <= result.getColumnCount(); i++) {
                columns.add(column(result, i));
            }
            return columns;
        }
    }

    private static SourceColumn column(ResultSet row) throws SQLException {
        String declared = row.getString("COLUMN_TYPE");
        boolean unsigned = declared.endsWith(" unsigned") || declared.endsWith(" zerofill");
        long size = row.getLong("SIZE");
        String scale = row.getString("SCALE");
        return new SourceColumn(
                row.getString("COLUMN_NAME"),
                row.getString("DATA_TYPE") + (unsigned ? " unsigned" : ""),
                declared,
                Types.OTHER,
                size > Integer.MAX_VALUE ? 0 : (int) size,
                scale == null ? null : Integer.valueOf(scale),
                row.getString("IS_NULLABLE").equals("YES"),
                row.getString("COLLATION_NAME"));
    }

    private static SourceColumn column(ResultSetMetaData result, int i) throws SQLException {
        String declared = result.getColumnTypeName(i).toLowerCase(Locale.ROOT);
        String name = result.getColumnLabel(i);
        int type = result.getColumnType(i);
        int size = result.getPrecision(i);
        return switch (declared) {
            // The length that a result gives for text is a guess.
            case "char", "varchar", "enum", "set", "tinytext", "text", "mediumtext", "longtext", "null" ->
                new SourceColumn(name, "text", declared, type, 0, null, true, null);
            case "datetime", "timestamp" -> {
                int digits = Math.min(Math.max(result.getScale(i), size - 20), MySqlSyntax.MAX_FRACTION_DIGITS);
                yield new SourceColumn(name, declared, declared, type, size, digits, true, null);
            }
            default -> new SourceColumn(name, declared, declared, type, size, result.getScale(i), true, null);
        };
    }
}
