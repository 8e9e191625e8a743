package dev.braid.jdbc;

import static java.util.Map.entry;

import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.RowIdLifetime;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The fixed answers of {@link DatabaseMetaData}, by method name. The rest are false, no limit, or empty. */
final class Capabilities {
    private static final Set<String> TRUE = Set.of("""
            nullsAreSortedLow usesLocalFiles supportsMixedCaseIdentifiers supportsMixedCaseQuotedIdentifiers
            supportsColumnAliasing nullPlusNonNullIsNull supportsTableCorrelationNames supportsExpressionsInOrderBy
            supportsOrderByUnrelated supportsGroupBy supportsGroupByUnrelated supportsGroupByBeyondSelect
            supportsLikeEscapeClause supportsOuterJoins supportsFullOuterJoins supportsLimitedOuterJoins
            isCatalogAtStart supportsSchemasInDataManipulation supportsSchemasInTableDefinitions
            supportsCatalogsInDataManipulation supportsCatalogsInTableDefinitions supportsSubqueriesInComparisons
            supportsSubqueriesInExists supportsSubqueriesInIns supportsCorrelatedSubqueries supportsUnion
            supportsUnionAll supportsOpenCursorsAcrossCommit supportsOpenStatementsAcrossCommit supportsBatchUpdates""".split("\\s"));

    private static final Map<String, Object> VALUES = Map.ofEntries(
            entry("getDatabaseProductName", "Braid"),
            entry("getDriverName", "Braid"),
            entry("getIdentifierQuoteString", "`"),
            entry("getSearchStringEscape", "\\"),
            entry("getExtraNameCharacters", "$"),
            entry("getSchemaTerm", "database"),
            entry("getProcedureTerm", "procedure"),
            entry("getCatalogTerm", "catalog"),
            entry("getCatalogSeparator", "."),
            entry("getDefaultTransactionIsolation", Connection.TRANSACTION_NONE),
            entry("getResultSetHoldability", ResultSet.HOLD_CURSORS_OVER_COMMIT),
            entry("getJDBCMajorVersion", 4),
            entry("getJDBCMinorVersion", 3),
            entry("getSQLStateType", DatabaseMetaData.sqlStateSQL),
            entry("getRowIdLifetime", RowIdLifetime.ROWID_UNSUPPORTED));

    private static final Map<String, Listing> EMPTY_LISTINGS = Map.ofEntries(
            entry("getProcedures", Listing.PROCEDURES),
            entry("getProcedureColumns", Listing.PROCEDURE_COLUMNS),
            entry("getFunctionColumns", Listing.FUNCTION_COLUMNS),
            entry("getTablePrivileges", Listing.TABLE_PRIVILEGES),
            entry("getColumnPrivileges", Listing.COLUMN_PRIVILEGES),
            entry("getBestRowIdentifier", Listing.ROW_COLUMNS),
            entry("getVersionColumns", Listing.ROW_COLUMNS),
            entry("getPseudoColumns", Listing.PSEUDO_COLUMNS),
            entry("getImportedKeys", Listing.FOREIGN_KEYS),
            entry("getExportedKeys", Listing.FOREIGN_KEYS),
            entry("getCrossReference", Listing.FOREIGN_KEYS),
            entry("getIndexInfo", Listing.INDEXES),
            entry("getUDTs", Listing.USER_TYPES),
            entry("getSuperTypes", Listing.SUPER_TYPES),
            entry("getSuperTables", Listing.SUPER_TABLES),
            entry("getAttributes", Listing.ATTRIBUTES),
            entry("getClientInfoProperties", Listing.CLIENT_INFO));

    private Capabilities() {}

    static Object answer(Method question) {
        String name = question.getName();
        return switch (question.getReturnType().getSimpleName()) {
            case "boolean" -> TRUE.contains(name);
            case "int" -> VALUES.getOrDefault(name, 0);
            case "ResultSet" ->
                Objects.requireNonNull(EMPTY_LISTINGS.get(name), name).empty();
            default -> VALUES.getOrDefault(name, "");
        };
    }
}
