package dev.braid.plan.bind;

import dev.braid.function.Functions;
import dev.braid.plan.optimize.Logic;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Aggregation;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.SortKey;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds aggregates. A FILTER becomes NULLs in the arguments, which an aggregate skips and any source can compute. */
final class Aggregations {
    private Aggregations() {}

    static Aggregation of(
            String name,
            List<Expression> arguments,
            boolean distinct,
            List<SortKey> order,
            @Nullable Expression filter) {
        if (filter == null) {
            return Functions.aggregate(name, arguments, distinct, order);
        } else if (name.equals("array_agg") || Functions.role(name).equals(Optional.of(Functions.Role.WINDOW))) {
            throw new BraidException(
                    ErrorCode.NOT_SUPPORTED,
                    name + " does not skip NULL, and so takes no FILTER"
                            + (name.equals("array_agg") ? ". Use collect_list" : ""));
        }
        List<Expression> filtered = new ArrayList<>();
        for (Expression argument : arguments.isEmpty() ? List.of(Literal.of(1)) : arguments) {
            boolean setting = !filtered.isEmpty() && argument instanceof Literal;
            filtered.add(setting ? argument : Logic.caseWhen(List.of(filter, argument)));
        }
        return Functions.aggregate(
                name,
                filtered,
                distinct,
                SortKey.map(order, key -> arguments.contains(key) ? filtered.get(arguments.indexOf(key)) : key));
    }
}
