package dev.braid.doris.load;

import dev.braid.spi.Rows;
import dev.braid.spi.Syntax;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What a write needs to know of its table, and the partitions that it adds to it. */
final class DorisTable {
    private static final Pattern PARTITIONED = Pattern.compile("(?m)^(AUTO )?PARTITION BY ");
    private static final Pattern PARTITION = Pattern.compile("(?m)^\\(?PARTITION `?([^`\\s]+)`? (VALUES .*)[,)]$");
    private static final String DYNAMIC = "\"dynamic_partition.enable\" = ";

    private final WriteRequest request;
    private final String definition;

    DorisTable(Connection connection, WriteRequest request) throws SQLException {
        this.request = request;
        this.definition = Rows.query(connection, "SHOW CREATE TABLE " + request.tableSql(), row -> row.getString(2))
                .get(0);
    }

    /** The positions of the written columns that are part of the table's key. */
    static int[] keyColumns(Connection connection, WriteRequest request) throws SQLException {
        List<String> keys = Rows.query(
                connection,
                "SHOW FULL COLUMNS FROM " + request.tableSql(),
                row -> row.getString("Key").matches("(?i)|no|false") ? null : row.getString("Field"));
        return IntStream.range(0, request.columns().size())
                .filter(i -> keys.contains(request.columns().get(i).source().name()))
                .toArray();
    }

    /** Refuses the settings that the table contradicts. */
    void check(LoadOptions options) {
        boolean partitioned = PARTITIONED.matcher(definition).find();
        String fact = request.table() + (partitioned ? " has partitions" : " has no partitions");
        if (options.tableHasPartition.orElse(partitioned) != partitioned) {
            throw JsonText.invalid(
                    "table_has_partition", fact + (partitioned ? ". To replace some, name them in partitions" : ""));
        } else if (!partitioned
                && !(options.partitions().isEmpty() && request.partitions().isEmpty())) {
            throw JsonText.invalid("partitions", fact);
        }
    }

    /** A partition of the table, with its range or list. */
    Partition partition(String name) {
        Matcher partitions = PARTITION.matcher(definition);
        while (partitions.find()) {
            if (partitions.group(1).equalsIgnoreCase(name)) {
                return new Partition(partitions.group(1), partitions.group(2));
            }
        }
        throw new BraidException(
                ErrorCode.INVALID_STATEMENT,
                request.table() + " has no partition '" + name
                        + "'. To create it, give its range in the property partitions");
    }

    void createMissing(Connection connection, List<Partition> partitions) throws SQLException {
        List<String> existing = PARTITION
                .matcher(definition)
                .results()
                .map(found -> found.group(1))
                .toList();
        List<Partition> missing = partitions.stream()
                .filter(partition -> existing.stream().noneMatch(partition.name()::equalsIgnoreCase))
                .toList();
        // Doris takes no partition by hand while it makes them by itself.
        boolean dynamic = !missing.isEmpty() && definition.contains(DYNAMIC + "\"true\"");
        String alter = "ALTER TABLE " + request.tableSql();
        Syntax syntax = request.syntax();
        if (dynamic) {
            Rows.execute(connection, alter + " SET (" + DYNAMIC + "\"false\")");
        }
        try (Undo restore = dynamic ? () -> Rows.execute(connection, alter + " SET (" + DYNAMIC + "\"true\")") : null) {
            for (Partition partition : missing) {
                Rows.execute(
                        connection,
                        alter + " ADD PARTITION IF NOT EXISTS " + syntax.quote(partition.name()) + " "
                                + partition.values());
            }
        }
    }

    private interface Undo extends AutoCloseable {
        @Override
        void close() throws SQLException;
    }
}
