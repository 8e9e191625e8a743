package dev.braid.catalog;

import dev.braid.spi.TableName;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Nearest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table or view of a source, or the result of a query that is passed through to it.
 *
 * @param name its catalog, database and table, as users spell them
 * @param remote its name in the source
 * @param primaryKey some of the columns, or none
 * @param query the source's own SQL, if this is the result of a query
 */
public record Table(
        Source source,
        String name,
        TableName remote,
        List<TableColumn> columns,
        List<TableColumn> primaryKey,
        @Nullable String query) {

    /** The column with a name in any letter case, an exact match first. Fails unless there is just one. */
    public TableColumn column(String wanted) {
        List<TableColumn> exact =
                columns.stream().filter(column -> column.name().equals(wanted)).toList();
        List<TableColumn> matches = exact.isEmpty()
                ? columns.stream()
                        .filter(column -> column.name().equalsIgnoreCase(wanted))
                        .toList()
                : exact;
        if (matches.isEmpty()) {
            String hint =
                    Nearest.hint(wanted, columns.stream().map(TableColumn::name).toList());
            throw new BraidException(ErrorCode.COLUMN_NOT_FOUND, "Unknown column '" + wanted + "' in " + name + hint);
        }
        if (matches.size() > 1) {
            List<String> spellings =
                    matches.stream().map(column -> column.source().name()).toList();
            throw NameIndex.ambiguous("column", wanted, spellings).in(name);
        }
        return matches.get(0);
    }
}
