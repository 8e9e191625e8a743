package dev.braid.doris;

import dev.braid.mysql.MySqlMetadata;
import dev.braid.spi.Rows;
import dev.braid.spi.SourceColumn;
import dev.braid.spi.TableName;
import dev.braid.spi.TableStatistics;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** Takes columns from SHOW, since information_schema and the driver give them MySQL's types. */
final class DorisMetadata extends MySqlMetadata {
    @Override
    public boolean isSystemDatabase(String database) {
        return List.of("information_schema", "mysql", "__internal_schema").contains(database);
    }

    @Override
    public List<SourceColumn> columns(Connection connection, TableName table) throws SQLException {
        // Doris gives one error code for a missing table and for most other faults.
        String name = "SELECT TABLE_NAME FROM information_schema.TABLES";
        if (!about(connection, table, name, "", row -> row.getString(1)).contains(table.table())) {
            return List.of();
        }
        return Rows.query(
                connection,
                "SHOW FULL COLUMNS FROM " + new DorisSyntax().table(table),
                row -> DorisTypes.column(
                        row.getString("Field"),
                        row.getString("Type"),
                        !row.getString("Null").equalsIgnoreCase("NO")));
    }

    /** The key of a Doris table may repeat. */
    @Override
    public List<String> primaryKey(Connection connection, TableName table) {
        return List.of();
    }

    @Override
    public TableStatistics statistics(Connection connection, TableName table) throws SQLException {
        return new TableStatistics(estimatedRows(connection, table), Map.of());
    }
}
