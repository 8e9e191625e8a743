package dev.braid.postgresql;

import dev.braid.spi.ReadRequest;
import dev.braid.spi.Reads;
import dev.braid.spi.RowStream;
import dev.braid.spi.Rows;
import dev.braid.spi.Split;
import dev.braid.spi.Syntax;
import dev.braid.spi.TableName;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.QueryExecutor;

/** Chooses between a statement and binary COPY, and cuts big tables into ranges of pages under one snapshot. */
final class PostgresqlReads implements Reads {
    /** 4 MB at the usual page size. A smaller part would not repay its connection. */
    private static final long MIN_PAGES = 512;

    private static final String PAGES = """
            SELECT pg_relation_size(c.oid) / current_setting('block_size')::int FROM %s
            JOIN pg_catalog.pg_am m ON m.oid = c.relam AND m.amname = 'heap'
            WHERE c.relkind = 'r' AND NOT c.relhassubclass AND has_table_privilege(c.oid, 'SELECT')""".formatted(PostgresqlMetadata.TABLE);

    // The parts are the parallelism, so the server's own would only scan other parts' pages.
    private static final String BEGIN_PART = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY;"
            + " SET LOCAL max_parallel_workers_per_gather = 0; ";

    private final Server server;
    private final Syntax syntax;

    PostgresqlReads(Server server, Syntax syntax) {
        this.server = server;
        this.syntax = syntax;
    }

    /** Refuses text that the driver would run as several statements, since one could end the read-only transaction. */
    static void requireOneStatement(Connection connection, String query) throws SQLException {
        QueryExecutor protocol = connection.unwrap(BaseConnection.class).getQueryExecutor();
        if (protocol.createQuery(query, true, false).query.getSubqueries() != null) {
            throw new BraidException(ErrorCode.INVALID_STATEMENT, "A query for PostgreSQL must be one statement");
        }
    }

    /** Makes a connection see a split's rows. One that is in a transaction is the one that made the snapshot. */
    static void joinSnapshot(Connection connection, Split split) throws SQLException {
        if (connection.getAutoCommit()) {
            connection.setAutoCommit(false);
            // DDL that waits for the first connection's lock would hold this one up, and so the first, for ever.
            String snapshot = Syntax.enclose(split.snapshot(), "'", "'");
            Rows.execute(
                    connection,
                    BEGIN_PART + "SET TRANSACTION SNAPSHOT " + snapshot + "; SET LOCAL lock_timeout = '30s'");
        }
    }

    @Override
    public RowStream open(Connection connection, ReadRequest request) throws SQLException {
        if (request.verbatim()) {
            requireOneStatement(connection, request.sql());
        }
        boolean plain = request.verbatim() || (request.small() && request.split() == null);
        return plain ? Reads.super.open(connection, request) : new PostgresqlReader(connection, request);
    }

    // The driver uses a cursor only in a transaction.
    @Override
    public void stream(Connection connection, Statement statement) throws SQLException {
        connection.setAutoCommit(false);
        statement.setFetchSize(1024);
    }

    // Said in SQL, since the driver can be told to ignore setReadOnly.
    @Override
    public void beginReadOnly(Connection connection) throws SQLException {
        connection.setAutoCommit(false);
        Rows.execute(connection, "SET TRANSACTION READ ONLY");
    }

    @Override
    public List<Split> split(Connection connection, TableName table, int parts) throws SQLException {
        long pages = server.scansPageRanges() ? pages(connection, table) : 0;
        long count = Math.min(parts, pages / MIN_PAGES);
        if (count < 2) {
            return List.of();
        }
        connection.setAutoCommit(false);
        // The lock keeps TRUNCATE and VACUUM FULL from moving rows between one part and the next.
        Rows.execute(connection, BEGIN_PART + "LOCK TABLE " + syntax.table(table) + " IN ACCESS SHARE MODE");
        String snapshot = Rows.query(connection, "SELECT pg_export_snapshot()", row -> row.getString(1))
                .get(0);
        List<Split> splits = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            // The last part has no end, since the table may have grown.
            String end = i == count - 1 ? "" : " AND ctid < '(" + pages * (i + 1) / count + ",0)'";
            splits.add(new Split("ctid >= '(" + pages * i / count + ",0)'" + end, snapshot));
        }
        return splits;
    }

    private static long pages(Connection connection, TableName table) throws SQLException {
        List<Long> pages = Rows.query(connection, PAGES, row -> row.getLong(1), table.database(), table.table());
        return pages.isEmpty() ? 0 : pages.get(0);
    }
}
