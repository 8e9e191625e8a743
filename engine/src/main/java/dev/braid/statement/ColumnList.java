package dev.braid.statement;

import dev.braid.catalog.Table;
import dev.braid.catalog.TableColumn;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Cursor;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The names in parentheses that may follow a table's name. With none, it stands for all columns. */
record ColumnList(List<String> names) {
    static ColumnList parse(Cursor in) {
        boolean given = in.sees("(") && !Select.isNext(in);
        return new ColumnList(given ? in.listInParentheses(() -> in.name("a column's name")) : List.of());
    }

    List<TableColumn> of(Table table) {
        Set<TableColumn> columns = new LinkedHashSet<>();
        for (String name : names) {
            if (!columns.add(table.column(name))) {
                throw new BraidException(ErrorCode.INVALID_STATEMENT, "The column '" + name + "' is named twice");
            }
        }
        return names.isEmpty() ? table.columns() : List.copyOf(columns);
    }
}
