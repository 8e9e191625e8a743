package dev.braid.sqlserver;

import com.microsoft.sqlserver.jdbc.ISQLServerConnection;
import dev.braid.spi.RowSink;
import dev.braid.spi.Rows;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.Writes;
import dev.braid.spi.data.Batch;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Writes by bulk copy where every column's type allows it, and lets a write give the values of an identity column. */
final class SqlServerWrites implements Writes {
    @Override
    public RowSink open(Connection connection, WriteRequest request) throws SQLException {
        List<String> identities = SqlServerMetadata.identityColumns(connection, request.table());
        boolean givesIdentity = request.columns().stream()
                .anyMatch(column -> identities.contains(column.source().name()));
        if (!request.small() && connection instanceof ISQLServerConnection && BulkCopySink.takes(request)) {
            return new BulkCopySink(connection, request, givesIdentity);
        }
        RowSink inserts = Writes.super.open(connection, request);
        return givesIdentity ? new WithIdentity(connection, request.tableSql(), inserts) : inserts;
    }

    private record WithIdentity(Connection connection, String table, RowSink inserts) implements RowSink {
        @Override
        public void write(Batch batch) throws SQLException {
            Rows.execute(connection, "SET IDENTITY_INSERT " + table + " ON");
            inserts.write(batch);
        }

        @Override
        public long finish() throws SQLException {
            return inserts.finish();
        }

        @Override
        public void cancel() throws SQLException {
            inserts.cancel();
        }

        @Override
        public void close() throws SQLException {
            try (inserts) {
                Rows.execute(connection, "SET IDENTITY_INSERT " + table + " OFF");
            }
        }
    }
}
