package dev.braid.sqlserver;

import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopyOptions;
import dev.braid.spi.RowSink;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.data.Batch;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Sends rows by bulk copy, with all that an INSERT would do switched on: constraints, triggers and NULLs. */
final class BulkCopySink implements RowSink {
    private static final long BYTES_AT_ONCE = 8 << 20;
    private static final Set<String> PLAIN_TYPES = Set.of(
            "bit",
            "tinyint",
            "smallint",
            "int",
            "bigint",
            "decimal",
            "numeric",
            "real",
            "float",
            "date",
            "datetime2",
            "datetime",
            "char",
            "varchar",
            "nchar",
            "nvarchar");

    private final Connection connection;
    private final List<WriteRequest.Target> columns;
    private final SQLServerBulkCopy copy;
    private final List<Batch> waiting = new ArrayList<>();
    private long written;

    BulkCopySink(Connection connection, WriteRequest request, boolean givesIdentity) throws SQLException {
        this.connection = connection;
        this.columns = request.columns();
        this.copy = new SQLServerBulkCopy(connection);
        copy.setBulkCopyOptions(options(givesIdentity));
        copy.setDestinationTableName(request.tableSql());
        for (int i = 0; i < columns.size(); i++) {
            copy.addColumnMapping(i + 1, columns.get(i).source().name());
        }
    }

    static boolean takes(WriteRequest request) {
        return request.columns().stream()
                .allMatch(column ->
                        PLAIN_TYPES.contains(column.source().typeName().split("[ (]", -1)[0]));
    }

    static SQLServerBulkCopyOptions options(boolean givesIdentity) throws SQLException {
        SQLServerBulkCopyOptions options = new SQLServerBulkCopyOptions();
        options.setCheckConstraints(true);
        options.setFireTriggers(true);
        options.setKeepNulls(true);
        options.setKeepIdentity(givesIdentity);
        options.setBulkCopyTimeout(0);
        return options;
    }

    @Override
    public void write(Batch batch) throws SQLException {
        waiting.add(batch);
        if (waiting.stream().mapToLong(Batch::sizeInBytes).sum() >= BYTES_AT_ONCE) {
            finish();
        }
    }

    @Override
    public long finish() throws SQLException {
        if (!waiting.isEmpty()) {
            copy.writeToServer(new BulkRows(
                    columns.stream().map(WriteRequest.Target::source).toList(), waiting));
            written += waiting.stream().mapToLong(Batch::rowCount).sum();
            waiting.clear();
        }
        return written;
    }

    @Override
    public void cancel() throws SQLException {
        connection.abort(Runnable::run);
    }

    @Override
    public void close() {
        copy.close();
    }
}
