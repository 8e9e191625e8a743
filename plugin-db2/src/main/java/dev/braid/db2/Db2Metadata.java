package dev.braid.db2;

import dev.braid.spi.Metadata;
import dev.braid.spi.TableName;
import dev.braid.spi.TableStatistics;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A database is a schema. Db2 pads the names of schemas with spaces. */
final class Db2Metadata implements Metadata {
    private static final Set<String> SYSTEM = Set.of(
            "SYSCAT",
            "SYSFUN",
            "SYSIBM",
            "SYSIBMADM",
            "SYSIBMINTERNAL",
            "SYSIBMTS",
            "SYSPROC",
            "SYSPUBLIC",
            "SYSSTAT",
            "SYSTOOLS",
            "SQLJ",
            "NULLID");

    @Override
    public boolean isSystemDatabase(String database) {
        return SYSTEM.contains(database);
    }

    @Override
    public List<String> databases(Connection connection) throws SQLException {
        return Metadata.super.databases(connection).stream()
                .map(String::stripTrailing)
                .toList();
    }

    @Override
    public Optional<String> defaultDatabase(Connection connection) throws SQLException {
        return Metadata.super.defaultDatabase(connection).map(String::stripTrailing);
    }

    @Override
    public TableStatistics statistics(Connection connection, TableName table) throws SQLException {
        return TableStatistics.ofRows(
                connection, "SELECT CARD FROM SYSCAT.TABLES WHERE TABSCHEMA = ? AND TABNAME = ?", table);
    }
}
