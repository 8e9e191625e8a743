package dev.braid.spi;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A write into a table.
 *
 * @param columns the columns written, in the order of each batch; the source gives the others their defaults
 * @param partitions the partitions that an overwrite replaces; none means the whole table
 * @param options the plugin's own catalog properties that this write overrides
 * @param small whether all rows come in one small batch, so that a plain INSERT beats a bulk load
 */
public record WriteRequest(
        TableName table,
        List<Target> columns,
        Mode mode,
        List<String> partitions,
        Map<String, String> options,
        boolean small,
        Syntax syntax) {

    /** What a write does to the table. */
    public enum Mode {
        /** Adds all rows, or none. */
        APPEND,
        /** Replaces the rows, all at once. */
        OVERWRITE,
        /** Adds rows, which become visible as they go. */
        STREAM
    }

    /** A written column. */
    public record Target(SourceColumn source, TypeMapping mapping) {}

    /** Whether one INSERT can do the whole write, which is then all or nothing without a transaction. */
    public boolean isSmallAppend() {
        return small && mode == Mode.APPEND && partitions.isEmpty();
    }

    /** The table's name in SQL. */
    public String tableSql() {
        return syntax.table(table);
    }

    /** The columns' names in SQL, with commas between. */
    public String columnsSql() {
        return columns.stream()
                .map(column -> syntax.quote(column.source().name()))
                .collect(Collectors.joining(", "));
    }

    /** The statement that appends the rows of a staging table, which has the written columns. */
    public String insertFrom(TableName staging) {
        return "INSERT INTO " + tableSql() + " (" + columnsSql() + ") SELECT " + columnsSql() + " FROM "
                + syntax.table(staging);
    }

    /** The same rows, appended to another table. */
    public WriteRequest into(TableName other) {
        return new WriteRequest(other, columns, Mode.APPEND, List.of(), options, small, syntax);
    }
}
