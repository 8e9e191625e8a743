package dev.braid.plan;

import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Relation;
import dev.braid.remote.Relation.Project;
import dev.braid.remote.Relation.Rows;
import dev.braid.remote.Relation.Sort;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.ColumnVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives the rows of a query that reads no source and computes nothing, such as {@code SELECT 1}. */
final class ConstantRows {
    private ConstantRows() {}

    /** The rows, or null if there is work to do. */
    static @Nullable List<Batch> of(Relation query) {
        if (query instanceof Rows rows) {
            return rows.batches();
        } else if (query instanceof Sort sort && sort.limit() == 0) {
            return List.of();
        } else if (!(query instanceof Project)) {
            return null;
        }
        Project project = (Project) query;
        List<Batch> input = of(project.input());
        if (input == null || input.isEmpty()) {
            return input;
        }
        boolean plain = !project.columns().isEmpty()
                && project.expressions().stream()
                        .allMatch(value -> value instanceof Literal || value instanceof Symbol);
        return plain ? input.stream().map(batch -> project(project, batch)).toList() : null;
    }

    private static Batch project(Project project, Batch input) {
        return new Batch(project.expressions().stream()
                .map(value -> column(value, project.input().outputs(), input))
                .toArray(ColumnVector[]::new));
    }

    private static ColumnVector column(Expression value, List<Symbol> symbols, Batch input) {
        if (!(value instanceof Literal literal)) {
            return input.column(symbols.indexOf(value));
        }
        ColumnVector column = new ColumnVector(literal.type(), input.rowCount());
        for (int row = 0; row < input.rowCount(); row++) {
            column.append(literal.value());
        }
        return column;
    }
}
