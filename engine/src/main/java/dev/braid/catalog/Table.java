package dev.braid.catalog;

import dev.braid.spi.TableName;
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
        @Nullable String query) {}
