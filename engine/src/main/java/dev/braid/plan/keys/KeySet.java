package dev.braid.plan.keys;

import dev.braid.plan.optimize.Logic;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Operation;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Operator;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.Temporals;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The distinct values of a column, until there are too many; and their range, where they are integers or dates. */
final class KeySet {
    private static final long MAX_TEXT_BYTES = 4 << 20;

    private final DataType type;
    private final int capacity;
    private final Set<Object> values = new HashSet<>();
    private boolean complete = true;
    private long textBytes;
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;

    KeySet(DataType type, int capacity) {
        this.type = type;
        this.capacity = capacity;
    }

    synchronized void add(ColumnVector column) {
        for (int row = 0; row < column.size() && (complete || hasRange()); row++) {
            if (column.isNull(row)) {
                continue;
            }
            if (hasRange()) {
                min = Math.min(min, column.getLong(row));
                max = Math.max(max, column.getLong(row));
            }
            if (complete && values.add(column.get(row))) {
                textBytes += column.holdsBytes() ? column.end(row) - column.start(row) : 0;
                if (values.size() > capacity || textBytes > MAX_TEXT_BYTES) {
                    complete = false;
                    values.clear();
                }
            }
        }
    }

    /** The number of distinct values, or infinity if there were too many to keep. */
    synchronized double size() {
        return complete ? values.size() : Double.POSITIVE_INFINITY;
    }

    /** The test that a column has one of the values; FALSE if its type holds none of them. */
    synchronized Expression list(Symbol column) {
        DataType listed = column.type().isText() ? DataType.STRING : column.type();
        List<Expression> operands = new ArrayList<>(List.of(column));
        // Sorted, so that the statement is the same each time and the source walks its index in order.
        for (Object value : values.stream().sorted().toList()) {
            try {
                operands.add(listed.equals(type) ? new Literal(value, listed) : Literal.of(value, listed));
            } catch (BraidException e) {
                // No value of the column's type equals this one.
            }
        }
        return operands.size() == 1
                ? Literal.FALSE
                : new Operation(operands.size() == 2 ? Operator.EQUAL : Operator.IN, operands, DataType.BOOLEAN);
    }

    /** The test that a column lies between the least and the greatest value. */
    synchronized Optional<Expression> range(Symbol column) {
        if (!hasRange() || min > max) {
            return Optional.empty();
        }
        return Optional.of(Logic.and(List.of(
                Logic.compare(Operator.GREATER_OR_EQUAL, column, bound(min)),
                Logic.compare(Operator.LESS_OR_EQUAL, column, bound(max)))));
    }

    /** The number of values from the least to the greatest. */
    synchronized double span() {
        return (double) max - min + 1;
    }

    private Literal bound(long value) {
        return Literal.of(type.kind() == Kind.DATE ? Temporals.date(value) : (Object) value, type);
    }

    private boolean hasRange() {
        return type.isInteger() || type.kind() == Kind.DATE;
    }
}
