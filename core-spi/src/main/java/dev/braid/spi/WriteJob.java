package dev.braid.spi;

import java.util.List;
import java.util.Map;

/**
 * Where a job file's rows go.
 *
 * @param catalog the properties of a catalog that lives as long as the job, and is never stored
 * @param columns the columns written, in the order of the query's; none means all
 * @param overwrite whether the rows replace the table's, as in INSERT OVERWRITE
 */
public record WriteJob(Map<String, String> catalog, TableName table, List<String> columns, boolean overwrite) {
    /** Leaves out the catalog's properties, which may hold secrets. */
    @Override
    public String toString() {
        return "WriteJob[" + table + "]";
    }
}
