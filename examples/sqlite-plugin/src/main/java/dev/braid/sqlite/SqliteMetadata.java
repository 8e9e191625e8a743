package dev.braid.sqlite;

import dev.braid.spi.Metadata;
import dev.braid.spi.Rows;
import dev.braid.spi.SourceColumn;
import dev.braid.spi.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Asks SQLite's own tables, since the driver's metadata changes the declared types. */
final class SqliteMetadata implements Metadata {
    private static final String MAIN = "main";
    private static final Pattern SIZE = Pattern.compile("\\(\\s*(\\d{1,9})\\s*(?:,\\s*(\\d{1,9})\\s*)?\\)");
    private static final String TABLES =
            "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'";
    // SQLite enforces the type of a STRICT table's column, and of a key that is the row id, which has no index.
    private static final String COLUMNS = """
            SELECT c.name, c.type, c.`notnull`, t.strict AND c.hidden = 0 OR c.pk = 1 AND t.type = 'table'
                AND NOT EXISTS (SELECT 1 FROM pragma_index_list(t.name) WHERE origin = 'pk')
            FROM pragma_table_list(?1) t, pragma_table_xinfo(t.name) c
            WHERE t.name = ?1 AND t.schema = 'main' AND c.hidden <> 1 ORDER BY c.cid""";

    @Override
    public List<String> databases(Connection connection) {
        return List.of(MAIN);
    }

    @Override
    public Optional<String> defaultDatabase(Connection connection) {
        return Optional.of(MAIN);
    }

    @Override
    public List<String> tables(Connection connection, String database) throws SQLException {
        return Rows.query(connection, TABLES, row -> row.getString(1));
    }

    @Override
    public List<SourceColumn> columns(Connection connection, TableName table) throws SQLException {
        return Rows.query(
                connection,
                COLUMNS,
                row -> column(row.getString(1), row.getString(2), !row.getBoolean(3), row.getBoolean(4)),
                table.table());
    }

    @Override
    public List<String> primaryKey(Connection connection, TableName table) throws SQLException {
        String sql = "SELECT name FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk";
        return Rows.query(connection, sql, row -> row.getString(1), table.table());
    }

    /** Only a query can stand in brackets. The driver calls a computed column NUMERIC, but it has no type. */
    @Override
    public List<SourceColumn> describe(Connection connection, String query) throws SQLException {
        return Metadata.super
                .describe(connection, "SELECT * FROM (" + query.replaceFirst("[;\\s]+$", "") + "\n)")
                .stream()
                .map(found -> found.typeName().equals("NUMERIC") && found.size() == 0
                        ? column(found.name(), "", true, false)
                        : found)
                .toList();
    }

    private static SourceColumn column(String name, String type, boolean nullable, boolean enforced) {
        Matcher size = SIZE.matcher(type);
        int digits = size.find() ? Integer.parseInt(size.group(1)) : 0;
        int scale = digits > 0 && size.group(2) != null ? Integer.parseInt(size.group(2)) : 0;
        String typeName = enforced && type.matches("(?i)INT(EGER)?") ? SqliteTypes.ENFORCED_INTEGER : type;
        return new SourceColumn(name, typeName, type, Types.OTHER, digits, scale, nullable, null);
    }
}
