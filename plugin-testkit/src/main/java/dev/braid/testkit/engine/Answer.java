package dev.braid.testkit.engine;

import dev.braid.Column;
import dev.braid.Result;
import dev.braid.spi.data.BraidException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All that a statement gave.
 *
 * @param rows the rows read before the end or the failure
 */
public record Answer(
        List<Column> columns,
        List<List<Cell>> rows,
        long updateCount,
        @Nullable BraidException failure) {
    /** A value, and the text that the shell prints for it. */
    public record Cell(@Nullable Object value, String text) {
        /** Whether this is that value by SQL's equality, in which the two floating-point zeros are one. */
        public boolean holds(@Nullable Object other) {
            return Objects.equals(unsigned(value), unsigned(other));
        }

        private static @Nullable Object unsigned(@Nullable Object value) {
            if (value instanceof List<?> elements) {
                return Arrays.asList(elements.stream().map(Cell::unsigned).toArray());
            }
            boolean zero = (value instanceof Double || value instanceof Float) && ((Number) value).doubleValue() == 0;
            return zero ? (Object) 0.0 : value;
        }
    }

    /** Opens a result, reads it to its end, and closes it. */
    public static Answer of(Supplier<Result> statement) {
        List<List<Cell>> rows = new ArrayList<>();
        try (Result result = statement.get()) {
            List<Column> columns = result.columns();
            while (result.next()) {
                List<Cell> row = new ArrayList<>();
                for (int column = 0; column < columns.size(); column++) {
                    row.add(new Cell(result.get(column), Objects.requireNonNullElse(result.getString(column), "NULL")));
                }
                rows.add(row);
            }
            return new Answer(columns, rows, result.updateCount(), null);
        } catch (BraidException e) {
            return new Answer(List.of(), rows, 0, e);
        }
    }

    /** This answer, unless it is a failure. */
    public Answer orThrow() {
        if (failure != null) {
            throw failure;
        }
        return this;
    }

    /** Each row as its values joined by {@code ", "}. */
    public List<String> lines() {
        return rows.stream()
                .map(row -> String.join(", ", row.stream().map(Cell::text).toList()))
                .toList();
    }

    /** The texts of one column. */
    public List<String> column(int index) {
        return rows.stream().map(row -> row.get(index).text()).toList();
    }

    /** The column types as SQL spells them. */
    public List<String> types() {
        return columns.stream().map(column -> column.type().toString()).toList();
    }
}
