package dev.braid.doris.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.spi.Rows;
import dev.braid.spi.TableName;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Loads into temporary partitions or a temporary table, and swaps them in. A temporary's name tells what it replaces,
 * so the next write of the same target drops what a dead one left. It also has a part of its own, so that of two writes
 * at once the first fails, and their rows never mix.
 */
final class BatchReplace implements Delivery {
    private final LoadClient client;
    private final StreamLoads.Connector connector;
    private final WriteRequest request;
    private final List<Partition> partitions;
    private final String id =
            HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    private volatile @Nullable Connection inUse;

    /** With no partitions, the whole table is replaced. */
    BatchReplace(LoadClient client, StreamLoads.Connector connector, WriteRequest request, List<Partition> partitions) {
        this.client = client;
        this.connector = connector;
        this.request = request;
        this.partitions = partitions;
    }

    @Override
    public void begin() throws SQLException {
        try (Connection connection = connect()) {
            if (partitions.isEmpty()) {
                String tables = "SHOW TABLES FROM " + quote(request.table().database());
                for (String left :
                        leftFor(request.table().table(), Rows.query(connection, tables, row -> row.getString(1)))) {
                    Rows.execute(connection, dropTable(left));
                }
                Rows.execute(
                        connection,
                        "CREATE TABLE " + request.syntax().table(temporaryTable()) + " LIKE " + request.tableSql()
                                + " WITH ROLLUP");
                return;
            }
            String show = "SHOW TEMPORARY PARTITIONS FROM " + request.tableSql();
            List<String> temporaries = Rows.query(connection, show, row -> row.getString("PartitionName"));
            for (Partition partition : partitions) {
                for (String left : leftFor(key(partition), temporaries)) {
                    Rows.execute(connection, dropPartition(left));
                }
                Rows.execute(
                        connection,
                        alter("ADD TEMPORARY PARTITION " + temporary(key(partition)) + " " + partition.values()));
            }
        }
    }

    @Override
    public void send(String label, Body body) {
        LoadClient.Loaded loaded = partitions.isEmpty()
                ? client.load(temporaryTable(), label, Map.of(), body)
                : client.load(request.table(), label, Map.of("temporary_partitions", temporaryPartitions()), body);
        loaded.miscount().ifPresent(miscount -> {
            throw LoadClient.failure(ErrorCode.SOURCE_ERROR, label, miscount);
        });
    }

    @Override
    public void publish() {
        String names =
                partitions.stream().map(partition -> quote(partition.name())).collect(Collectors.joining(", "));
        String swap = partitions.isEmpty()
                ? "REPLACE WITH TABLE " + temporaryTable().table() + " PROPERTIES ('swap' = 'false')"
                : "REPLACE PARTITION (" + names + ") WITH TEMPORARY PARTITION (" + temporaryPartitions() + ")";
        boolean asked = false;
        try (Connection connection = connect()) {
            asked = true;
            Rows.execute(connection, alter(swap));
        } catch (SQLException e) {
            boolean unknown = asked && String.valueOf(e.getSQLState()).startsWith("08");
            String outcome = unknown
                    ? "The outcome is unknown: " + request.table()
                            + " has either all its old rows or all the new ones. Running the write again is safe"
                    : "The table's rows are unchanged";
            throw new BraidException(
                    unknown ? ErrorCode.OUTCOME_UNKNOWN : ErrorCode.SOURCE_ERROR,
                    swap + " failed: " + e.getMessage() + ". " + outcome,
                    e);
        }
    }

    @Override
    public void abandon() throws SQLException {
        try (Connection connection = connector.connect()) {
            if (partitions.isEmpty()) {
                Rows.execute(connection, dropTable(temporaryTable().table()));
            }
            for (Partition partition : partitions) {
                Rows.execute(connection, dropPartition(temporary(key(partition))));
            }
        }
    }

    @Override
    public void cancel() throws SQLException {
        Connection connection = inUse;
        if (connection != null && !connection.isClosed()) {
            connection.abort(Runnable::run);
        }
    }

    // A new one each time, since the FE of the last may have died during the loads.
    private Connection connect() throws SQLException {
        Connection connection = connector.connect();
        inUse = connection;
        return connection;
    }

    private TableName temporaryTable() {
        return new TableName(
                request.table().database(), temporary(request.table().table()));
    }

    private String temporaryPartitions() {
        return partitions.stream().map(partition -> temporary(key(partition))).collect(Collectors.joining(","));
    }

    private String temporary(String replaced) {
        return prefix(replaced) + id;
    }

    private static List<String> leftFor(String replaced, List<String> names) {
        return names.stream()
                .filter(name -> name.matches(prefix(replaced) + "[0-9a-f]{16}"))
                .toList();
    }

    // A digest, since the name itself may be too long, or not fit for a header.
    private static String prefix(String replaced) {
        return "braid_tmp_"
                + HexFormat.of()
                        .toHexDigits(
                                UUID.nameUUIDFromBytes(replaced.getBytes(UTF_8)).getLeastSignificantBits()) + "_";
    }

    private static String key(Partition partition) {
        return partition.name().toLowerCase(Locale.ROOT);
    }

    private String dropTable(String name) {
        return "DROP TABLE IF EXISTS "
                + request.syntax().table(new TableName(request.table().database(), name)) + " FORCE";
    }

    private String dropPartition(String name) {
        return alter("DROP TEMPORARY PARTITION IF EXISTS " + name);
    }

    private String alter(String change) {
        return "ALTER TABLE " + request.tableSql() + " " + change;
    }

    private String quote(String name) {
        return request.syntax().quote(name);
    }
}
