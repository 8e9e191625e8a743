package dev.braid.oracle;

import dev.braid.spi.Metadata;
import dev.braid.spi.Rows;
import dev.braid.spi.SourceColumn;
import dev.braid.spi.TableName;
import dev.braid.spi.TableStatistics;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;

/** A database is a user's schema. */
record OracleMetadata(OracleServer server) implements Metadata {
    /** The collation of a column that compares by its bytes. */
    static final String BINARY = "BINARY";

    private static final Set<String> SYSTEM = Set.of(
            "SYS",
            "SYSTEM",
            "CTXSYS",
            "MDSYS",
            "OUTLN",
            "XDB",
            "XS$NULL",
            "FLOWS_FILES",
            "AUDSYS",
            "DBSNMP",
            "DVSYS",
            "GSMADMIN_INTERNAL",
            "LBACSYS",
            "OJVMSYS",
            "OLAPSYS",
            "ORAAUDITOR",
            "ORDDATA",
            "ORDSYS",
            "WMSYS");

    @Override
    public boolean databasesAreSchemas(Connection connection) {
        return true;
    }

    @Override
    public boolean isSystemDatabase(String database) {
        return SYSTEM.contains(database);
    }

    @Override
    public List<SourceColumn> columns(Connection connection, TableName table) throws SQLException {
        // The drivers of other products paste a name into their own query.
        if (server.release() == 0 && table.toString().contains("'")) {
            return List.of();
        }
        List<String> linguistic = server.hasColumnCollations()
                ? Rows.query(
                        connection,
                        "SELECT COLUMN_NAME FROM ALL_TAB_COLS WHERE OWNER = ? AND TABLE_NAME = ? AND COLLATION NOT IN ('BINARY', 'USING_NLS_COMP')",
                        row -> row.getString(1),
                        table.database(),
                        table.table())
                : List.of();
        return Metadata.super.columns(connection, table).stream()
                .map(column -> linguistic.contains(column.name()) ? column : column.withCollation(BINARY))
                .toList();
    }

    @Override
    public TableStatistics statistics(Connection connection, TableName table) throws SQLException {
        return TableStatistics.ofRows(
                connection, "SELECT NUM_ROWS FROM ALL_TABLES WHERE OWNER = ? AND TABLE_NAME = ?", table);
    }
}
