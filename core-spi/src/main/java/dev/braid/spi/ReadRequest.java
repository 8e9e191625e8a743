package dev.braid.spi;

import dev.braid.spi.data.BraidException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query to run on a source.
 *
 * @param sql the query; it has {@code ?} markers only if there are parameters
 * @param parameters integers to bind, which only a {@code small} query has
 * @param columns the result's columns, at least one
 * @param small whether few rows are expected, so that one round trip beats streaming
 * @param verbatim whether the user wrote the query, which must then be sent as it is and must not be able to write
 * @param split the part of a table that the query reads; its condition is in the SQL already
 */
public record ReadRequest(
        String sql,
        List<Long> parameters,
        List<Output> columns,
        boolean small,
        boolean verbatim,
        @Nullable Split split) {
    /**
     * A result column.
     *
     * @param name its name in error messages
     * @param source the table column that it selects, or null if it is computed
     */
    public record Output(
            String name, TypeMapping mapping, @Nullable SourceColumn source) {
        /** The failure to read one of this column's values, with the column's name and its mapping's advice. */
        public BraidException unreadable(BraidException failure) {
            String advice = mapping.advice().isEmpty() ? "" : ". " + mapping.advice();
            return new BraidException(failure.code(), "Column " + name + ": " + failure.getMessage() + advice, failure);
        }
    }
}
