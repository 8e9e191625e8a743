package dev.braid.sqlserver;

import dev.braid.spi.ReadRequest;
import dev.braid.spi.Reads;
import dev.braid.spi.RowStream;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.regex.Pattern;

/** Plain JDBC reads, with a guard on queries that are passed through. */
final class SqlServerReads implements Reads {
    private static final Pattern QUERY = Pattern.compile("(?i)[\\s(]*(SELECT|WITH)\\b");
    /** A digit may come right before a keyword. */
    private static final Pattern ESCAPES_TRANSACTION = Pattern.compile(
            "(?i)(?<![a-z_])(COMMIT|ROLLBACK|EXEC|EXECUTE|OPENQUERY|OPENROWSET|OPENDATASOURCE|DBCC|KILL|SHUTDOWN|USE|SET)\\b");

    // The server has no read-only transaction, and needs no semicolon between statements. What a query writes is rolled
    // back, so it must have no way to end its transaction.
    @Override
    public RowStream open(Connection connection, ReadRequest request) throws SQLException {
        if (request.verbatim()
                && (!QUERY.matcher(request.sql()).lookingAt()
                        || ESCAPES_TRANSACTION.matcher(request.sql()).find())) {
            throw new BraidException(
                    ErrorCode.READ_ONLY,
                    "query() must start with SELECT or WITH, and hold no word such as COMMIT, EXEC or SET, even in a string. Put such a query into a view");
        }
        return Reads.super.open(connection, request);
    }

    // Closing a result would read the rest of it.
    @Override
    public void abandon(Connection connection, Statement statement) throws SQLException {
        statement.cancel();
    }
}
