package dev.braid.sqlserver;

import dev.braid.spi.Metadata;
import dev.braid.spi.Rows;
import dev.braid.spi.SourceColumn;
import dev.braid.spi.TableName;
import dev.braid.spi.TableStatistics;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A database is a schema of the database that the URL names. A column's collation ends with its code page. */
final class SqlServerMetadata implements Metadata {
    private static final Set<String> SYSTEM = Set.of(
            "sys",
            "INFORMATION_SCHEMA",
            "guest",
            "db_owner",
            "db_accessadmin",
            "db_securityadmin",
            "db_ddladmin",
            "db_backupoperator",
            "db_datareader",
            "db_datawriter",
            "db_denydatareader",
            "db_denydatawriter");
    private static final String OF_TABLE =
            " x JOIN sys.objects o ON o.object_id = x.object_id JOIN sys.schemas s ON s.schema_id = o.schema_id WHERE s.name = ? AND o.name = ?";

    /** The code page of a column, or 0 if it is unknown. */
    static int codePage(SourceColumn column) {
        String collation = column.collation();
        return collation == null ? 0 : Integer.parseInt(collation.substring(collation.lastIndexOf('/') + 1));
    }

    static List<String> identityColumns(Connection connection, TableName table) throws SQLException {
        return Rows.query(
                connection,
                "SELECT x.name FROM sys.columns" + OF_TABLE + " AND x.is_identity = 1",
                row -> row.getString(1),
                table.database(),
                table.table());
    }

    @Override
    public boolean databasesAreSchemas(Connection connection) {
        return true;
    }

    @Override
    public boolean isSystemDatabase(String database) {
        return SYSTEM.contains(database);
    }

    // Without a pattern, some drivers leave dbo out.
    @Override
    public List<String> databases(Connection connection) throws SQLException {
        return Rows.list(connection.getMetaData().getSchemas(connection.getCatalog(), "%"), row -> row.getString(1));
    }

    @Override
    public List<SourceColumn> columns(Connection connection, TableName table) throws SQLException {
        Map<String, String> collations = new HashMap<>();
        Rows.query(
                connection,
                "SELECT x.name, x.collation_name, CAST(COLLATIONPROPERTY(x.collation_name, 'CodePage') AS int) FROM sys.columns"
                        + OF_TABLE + " AND x.collation_name IS NOT NULL",
                row -> collations.put(row.getString(1), row.getString(2) + "/" + row.getInt(3)),
                table.database(),
                table.table());
        return Metadata.super.columns(connection, table).stream()
                .map(column -> column.withCollation(collations.get(column.name())))
                .toList();
    }

    @Override
    public TableStatistics statistics(Connection connection, TableName table) throws SQLException {
        return TableStatistics.ofRows(
                connection, "SELECT SUM(x.[rows]) FROM sys.partitions" + OF_TABLE + " AND x.index_id < 2", table);
    }
}
