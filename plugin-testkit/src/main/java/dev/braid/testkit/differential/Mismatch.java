package dev.braid.testkit.differential;

import java.util.List;

/**
 * A shrunk query whose answer depends on where it runs.
 *
 * @param rows how many rows it takes to show that
 * @param details the columns, the rows, both answers and the SQL that was sent
 */
public record Mismatch(String sql, int rows, List<String> details) {
    @Override
    public String toString() {
        return sql + "\n  " + String.join("\n  ", details);
    }
}
