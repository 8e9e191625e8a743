package dev.braid.postgresql;

import dev.braid.spi.Metadata;
import dev.braid.spi.Rows;
import dev.braid.spi.SourceColumn;
import dev.braid.spi.Syntax;
import dev.braid.spi.TableName;
import dev.braid.spi.TableStatistics;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseStatement;
import org.postgresql.core.QueryExecutor;

/**
 * Reads {@code pg_catalog}, with one query for each question. A column's type name is that of the base type under any
 * domains, with {@code []} after it for an array; enums and ranges go by {@code anyenum} and {@code anyrange}.
 */
final class PostgresqlMetadata implements Metadata {
    /** Ends the name of a collation under which different strings can be equal. */
    static final String NONDETERMINISTIC = " (nondeterministic)";
    /** The JDBC type of an array of domains, which the server does not count as an array of their base type. */
    static final int ARRAY_OF_DOMAINS = Types.DISTINCT;
    /** The JDBC type of a column of the user's own query, which comes as text whatever its type. */
    static final int QUERY_RESULT = Types.VARCHAR;
    /** The row of {@code pg_class}, as {@code c}, for a schema and a table that are parameters. */
    static final String TABLE = """
            pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n
                ON n.oid = c.relnamespace AND n.nspname = ? AND c.relname = ? AND c.relkind IN ('r', 'p', 'v', 'm', 'f')
            """;

    private static final String SCHEMAS =
            "SELECT nspname FROM pg_catalog.pg_namespace WHERE has_schema_privilege(oid, 'USAGE')";

    private static final String TABLES = """
            SELECT c.relname FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
            WHERE n.nspname = ? AND c.relkind IN ('r', 'p', 'v', 'm', 'f')""";

    // "path" has a d for each domain and an a for each array on the way down to the base type.
    // NOT NULL is a mere promise on a foreign table, and where the constraint is NOT VALID.
    private static final String COLUMNS = """
            WITH RECURSIVE layer AS (
                SELECT a.attnum, a.attname, a.attcollation, format_type(a.atttypid, a.atttypmod) AS declared,
                       a.attnotnull AND c.relkind <> 'f' AND NOT EXISTS (
                           SELECT FROM pg_catalog.pg_constraint k WHERE k.conrelid = c.oid AND k.contype = 'n'
                               AND NOT k.convalidated AND k.conkey[1] = a.attnum) AS required,
                       a.atttypid AS type, a.atttypmod AS modifier, '' AS path
                FROM %s
                JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
              UNION ALL
                SELECT l.attnum, l.attname, l.attcollation, l.declared, l.required,
                       CASE t.typtype WHEN 'd' THEN t.typbasetype ELSE t.typelem END,
                       CASE t.typtype WHEN 'd' THEN t.typtypmod ELSE l.modifier END,
                       l.path || CASE t.typtype WHEN 'd' THEN 'd' ELSE 'a' END
                FROM layer l JOIN pg_catalog.pg_type t ON t.oid = l.type
                WHERE t.typtype = 'd' OR (t.typelem <> 0 AND t.typarray = 0))
            SELECT DISTINCT ON (l.attnum) l.attname, l.declared, l.required, l.modifier, l.path,
                   CASE t.typtype WHEN 'b' THEN t.typname::text WHEN 'e' THEN 'anyenum'
                       WHEN 'r' THEN 'anyrange' WHEN 'm' THEN 'anyrange' ELSE 'record' END AS base,
                   (SELECT CASE WHEN o.collnamespace = 'pg_catalog'::regnamespace THEN o.collname::text
                               ELSE o.collnamespace::regnamespace || '.' || o.collname END
                           || CASE WHEN o.collisdeterministic THEN '' ELSE '%s' END
                    FROM pg_catalog.pg_collation o WHERE o.oid = l.attcollation) AS collation
            FROM layer l JOIN pg_catalog.pg_type t ON t.oid = l.type
            ORDER BY l.attnum, length(l.path) DESC""".formatted(TABLE, NONDETERMINISTIC);

    private static final String SIGNATURE = """
            SELECT concat_ws(' ', a.attname, a.atttypid, a.atttypmod, a.attnotnull, a.attcollation) FROM %s
            JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
            ORDER BY a.attnum""".formatted(TABLE);

    // A parent's key says nothing of the rows that it inherits from its children.
    private static final String PRIMARY_KEY = """
            SELECT a.attname FROM %s
            JOIN pg_catalog.pg_index i ON i.indrelid = c.oid AND i.indisprimary AND i.indisvalid
            JOIN unnest(i.indkey) WITH ORDINALITY k(attnum, place) ON k.place <= i.indnkeyatts
            JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND a.attnum = k.attnum
            WHERE c.relkind = 'p' OR NOT c.relhassubclass ORDER BY k.place""".formatted(TABLE);

    private static final int HEADER = 4;
    private static final int FULL_FRACTION = 6;

    @Override
    public boolean isSystemDatabase(String database) {
        return database.startsWith("pg_") || Metadata.super.isSystemDatabase(database);
    }

    @Override
    public List<String> databases(Connection connection) throws SQLException {
        return Rows.query(connection, SCHEMAS, row -> row.getString(1));
    }

    @Override
    public List<String> tables(Connection connection, String database) throws SQLException {
        return Rows.query(connection, TABLES, row -> row.getString(1), database);
    }

    @Override
    public List<SourceColumn> columns(Connection connection, TableName table) throws SQLException {
        return Rows.query(connection, COLUMNS, PostgresqlMetadata::column, table.database(), table.table());
    }

    @Override
    public List<String> primaryKey(Connection connection, TableName table) throws SQLException {
        return Rows.query(connection, PRIMARY_KEY, row -> row.getString(1), table.database(), table.table());
    }

    @Override
    public String signature(Connection connection, TableName table, Syntax syntax) throws SQLException {
        return Rows.query(connection, SIGNATURE, row -> row.getString(1), table.database(), table.table())
                .toString();
    }

    @Override
    public TableStatistics statistics(Connection connection, TableName table) throws SQLException {
        return PostgresqlStatistics.of(connection, table);
    }

    // Not through a PreparedStatement, which would take the operator ? for a parameter.
    @Override
    public List<SourceColumn> describe(Connection connection, String query) throws SQLException {
        PostgresqlReads.requireOneStatement(connection, query);
        try (Statement statement = connection.createStatement()) {
            int flags = QueryExecutor.QUERY_DESCRIBE_ONLY | QueryExecutor.QUERY_ONESHOT;
            List<SourceColumn> columns = new ArrayList<>();
            if (statement.unwrap(BaseStatement.class).executeWithFlags(query, flags)) {
                ResultSetMetaData result = statement.getResultSet().getMetaData();
                for (int i = 1; i <= result.getColumnCount(); i++) {
                    columns.add(resultColumn(result, i));
                }
            }
            return columns;
        }
    }

    private static SourceColumn column(ResultSet row) throws SQLException {
        String base = row.getString("base");
        String path = row.getString("path");
        int modifier = row.getInt("modifier");
        String collation = row.getString("collation");
        return new SourceColumn(
                row.getString("attname"),
                base + path.replace("d", "").replace("a", "[]"),
                row.getString("declared"),
                path.contains("ad") ? ARRAY_OF_DOMAINS : Types.OTHER,
                size(base, modifier),
                scale(base, modifier),
                !row.getBoolean("required"),
                // These have an equality of their own, so they must not meet other text natively.
                switch (base) {
                    case "bpchar", "citext" -> base + " " + collation;
                    case "uuid" -> base;
                    default -> collation;
                });
    }

    private static int size(String type, int modifier) {
        return switch (modifier < 0 ? "" : type) {
            case "numeric" -> (modifier - HEADER) >> 16;
            case "bpchar", "varchar" -> modifier - HEADER;
            case "bit", "varbit" -> modifier;
            default -> 0;
        };
    }

    private static @Nullable Integer scale(String type, int modifier) {
        return switch (type) {
            case "numeric" -> modifier < 0 ? null : signedScale(modifier - HEADER);
            case "timestamp", "timestamptz", "time", "timetz", "interval" -> Math.min(modifier & 0xFFFF, FULL_FRACTION);
            default -> null;
        };
    }

    // A scale is 11 bits with a sign.
    private static int signedScale(int bits) {
        return bits << 21 >> 21;
    }

    private static SourceColumn resultColumn(ResultSetMetaData result, int index) throws SQLException {
        String name = result.getColumnTypeName(index);
        String type = name.startsWith("_") ? name.substring(1) + "[]" : name;
        int size = result.getPrecision(index);
        return new SourceColumn(
                result.getColumnLabel(index),
                type,
                type,
                QUERY_RESULT,
                size == Integer.MAX_VALUE ? 0 : size,
                signedScale(result.getScale(index)),
                true,
                null);
    }
}
