package dev.braid.hana;

import dev.braid.spi.Metadata;
import dev.braid.spi.TableName;
import dev.braid.spi.TableStatistics;
import java.sql.Connection;
import java.sql.SQLException;

/** A database is a schema. Calculation views are listed like any view; most are in {@code _SYS_BIC}. */
final class HanaMetadata implements Metadata {
    @Override
    public boolean isSystemDatabase(String database) {
        return database.equals("SYS")
                || database.equals("SYS_DATABASES")
                || (database.startsWith("_SYS_") && !database.equals("_SYS_BIC"));
    }

    @Override
    public TableStatistics statistics(Connection connection, TableName table) throws SQLException {
        return TableStatistics.ofRows(
                connection, "SELECT RECORD_COUNT FROM SYS.M_TABLES WHERE SCHEMA_NAME = ? AND TABLE_NAME = ?", table);
    }
}
