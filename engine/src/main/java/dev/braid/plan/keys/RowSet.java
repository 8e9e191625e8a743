package dev.braid.plan.keys;

import dev.braid.plan.optimize.Logic;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Trees;
import dev.braid.spi.data.Batch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The rows that the giver of a {@link RowLink} has given, until there are too many. */
final class RowSet {
    private final RowLink link;
    private final int capacity;
    private final List<Batch> batches = new ArrayList<>();
    private long rows;

    RowSet(RowLink link, int capacity) {
        this.link = link;
        this.capacity = capacity;
    }

    RowLink link() {
        return link;
    }

    synchronized void add(Batch batch) {
        rows += batch.rowCount();
        if (rows <= capacity) {
            batches.add(batch);
        }
    }

    /** The condition that the rows put on the taker, unless there are none or too many. */
    synchronized Optional<Expression> condition() {
        if (rows == 0 || rows > capacity) {
            return Optional.empty();
        } else if (link.form() != RowLink.Form.EQUALITY) {
            return Optional.of(Logic.asFilter(Logic.or(forEachRow(link.condition()))));
        }
        List<Expression> sides = link.condition().children();
        return Optional.of(Logic.asFilter(Logic.in(sides.get(0), forEachRow(sides.get(1)))));
    }

    /** The different things that an expression becomes with the values of each row. */
    private List<Expression> forEachRow(Expression expression) {
        List<Symbol> columns = link.from().outputs();
        Set<Symbol> needed = Trees.symbols(expression);
        needed.retainAll(columns);
        Set<Expression> results = new LinkedHashSet<>();
        for (Batch batch : batches) {
            for (int row = 0; row < batch.rowCount(); row++) {
                Map<Symbol, Expression> values = new HashMap<>();
                for (Symbol column : needed) {
                    values.put(
                            column,
                            new Literal(batch.column(columns.indexOf(column)).get(row), column.type()));
                }
                results.add(Logic.folded(Trees.substitute(expression, values)));
            }
        }
        return List.copyOf(results);
    }
}
