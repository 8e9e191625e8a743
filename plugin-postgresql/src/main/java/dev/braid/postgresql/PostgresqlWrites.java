package dev.braid.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.spi.Metadata;
import dev.braid.spi.RowSink;
import dev.braid.spi.Rows;
import dev.braid.spi.Syntax;
import dev.braid.spi.TableName;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.Writes;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Writes by COPY wherever that does what INSERT would. */
final class PostgresqlWrites implements Writes {
    // COPY refuses views and row-level security, ignores rules, and overrides GENERATED ALWAYS AS IDENTITY.
    private static final String TAKES_COPY = """
            SELECT ARRAY(SELECT a.attname::text FROM pg_catalog.pg_attribute a WHERE a.attrelid = c.oid AND a.attidentity = 'a')
            FROM %s WHERE c.relkind IN ('r', 'p') AND NOT c.relhasrules AND NOT row_security_active(c.oid)""".formatted(PostgresqlMetadata.TABLE);

    private static final int MAX_NAME_BYTES = 63;

    private final Metadata metadata;

    PostgresqlWrites(Metadata metadata) {
        this.metadata = metadata;
    }

    @Override
    public RowSink open(Connection connection, WriteRequest request) throws SQLException {
        return request.small() || !takesCopy(connection, request)
                ? Writes.super.open(connection, request)
                : new PostgresqlWriter(connection, request, metadata);
    }

    @Override
    public boolean renamesTables() {
        return true;
    }

    /** The server would cut a long name short, with only a notice. */
    @Override
    public String renameTable(TableName from, TableName to, Syntax syntax) {
        if (to.table().getBytes(UTF_8).length > MAX_NAME_BYTES) {
            throw new BraidException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "PostgreSQL keeps " + MAX_NAME_BYTES + " bytes of a name. Shorten '" + to.table() + "'");
        }
        return Writes.super.renameTable(from, to, syntax);
    }

    /** Unlogged, so that the rows go through the write-ahead log once, when they are published. */
    @Override
    public void createStaging(Connection connection, WriteRequest request, TableName staging) throws SQLException {
        String table = request.syntax().table(staging);
        StringBuilder sql =
                new StringBuilder("CREATE UNLOGGED TABLE " + table + " WITH (autovacuum_enabled = false) AS SELECT "
                        + request.columnsSql() + " FROM " + request.tableSql() + " WITH NO DATA");
        for (WriteRequest.Target column : request.columns()) {
            if (!column.source().nullable()) {
                sql.append("; ALTER TABLE " + table + " ALTER "
                        + request.syntax().quote(column.source().name()) + " SET NOT NULL");
            }
        }
        Rows.execute(connection, sql.toString());
    }

    private static boolean takesCopy(Connection connection, WriteRequest request) throws SQLException {
        TableName table = request.table();
        List<List<String>> identities = Rows.query(
                connection,
                TAKES_COPY,
                row -> List.of((String[]) row.getArray(1).getArray()),
                table.database(),
                table.table());
        return !identities.isEmpty()
                && request.columns().stream()
                        .noneMatch(column ->
                                identities.get(0).contains(column.source().name())
                                        || !column.mapping().insert().equals("?"));
    }
}
