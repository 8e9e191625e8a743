package dev.braid.function;

import static dev.braid.function.Parameter.ANY;
import static dev.braid.function.Parameter.CONDITION;
import static dev.braid.function.Parameter.T;
import static dev.braid.spi.data.DataType.BOOLEAN;

import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Operation;
import dev.braid.remote.Operator;
import java.util.ArrayList;
import java.util.List;

/** The functions that choose one of their arguments. */
final class ConditionalFunctions {
    private ConditionalFunctions() {}

    static void define(Table table) {
        table.scalar("if", CONDITION, T, T).means((a, environment) -> choice(a.get(0), a.get(1), a.get(2)));
        table.scalar("coalesce", T).variadic().means((a, environment) -> coalesce(a));
        table.scalar("ifnull", T, T).alias("nvl").means((a, environment) -> coalesce(a));
        table.scalar("nullif", ANY, ANY).means((a, environment) -> {
            Operation equal = new Operation(Operator.EQUAL, Coercions.comparable(a), BOOLEAN);
            return choice(equal, new Literal(null, a.get(0).type()), a.get(0));
        });
        table.scalar("isnull", ANY).means((a, environment) -> Operation.test(Operator.IS_NULL, a.get(0)));
        for (String name : List.of("greatest", "least")) {
            table.scalar(name, T)
                    .variadic()
                    .arranged(Coercions::comparable)
                    .local(call -> LocalForm.strict(call, name + "({*})"));
        }
    }

    private static Expression choice(Expression condition, Expression then, Expression otherwise) {
        if (condition instanceof Literal known) {
            return known.equals(Literal.TRUE) ? then : otherwise;
        }
        return new Operation(Operator.CASE, List.of(condition, then, otherwise), then.type());
    }

    private static Expression coalesce(List<Expression> arguments) {
        List<Expression> candidates = new ArrayList<>();
        for (Expression argument : arguments) {
            if (!(argument instanceof Literal literal)) {
                candidates.add(argument);
            } else if (literal.value() != null) {
                candidates.add(argument);
                break;
            }
        }
        return switch (candidates.size()) {
            case 0 -> arguments.get(0);
            case 1 -> candidates.get(0);
            default ->
                new Operation(
                        Operator.COALESCE,
                        List.copyOf(candidates),
                        arguments.get(0).type());
        };
    }
}
