package dev.braid.function;

import static dev.braid.function.Parameter.ANY;
import static dev.braid.function.Parameter.CONDITION;
import static dev.braid.function.Parameter.INTEGER;
import static dev.braid.function.Parameter.T;
import static dev.braid.spi.data.DataType.BIGINT;
import static dev.braid.spi.data.DataType.BOOLEAN;
import static dev.braid.spi.data.DataType.DOUBLE;

import dev.braid.remote.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/** The functions that need OVER. */
final class WindowFunctions {
    private WindowFunctions() {}

    static void define(Table table) {
        for (String name : List.of("row_number", "rank", "dense_rank")) {
            table.window(name).gives(BIGINT).local(call(name));
        }
        table.window("percent_rank").gives(DOUBLE).local(call("percent_rank"));
        table.window("cume_dist").gives(DOUBLE).local(call("cume_dist"));
        table.window("ntile", INTEGER)
                .arranged(atLeast(1, 0, "The number of groups of ntile"))
                .gives(BIGINT)
                .local(call("ntile"));
        for (String name : List.of("lag", "lead")) {
            table.window(name, T)
                    .optional(INTEGER, T)
                    .arranged(atLeast(0, 1, "The offset of " + name))
                    .local(call(name));
        }
        for (String name : List.of("first_value", "last_value")) {
            table.window(name, ANY)
                    .optional(CONDITION)
                    .arranged(WindowFunctions::withFlagOnlyIfSet)
                    .local(call -> name + (call.operands().size() == 1 ? "({0}) {over}" : "({0} IGNORE NULLS) {over}"));
        }
        table.window("nth_value", ANY, INTEGER)
                .arranged(atLeast(1, 1, "The position of nth_value"))
                .local(call("nth_value"));
    }

    private static String call(String function) {
        return function + "({*}) {over}";
    }

    private static UnaryOperator<List<Expression>> atLeast(int least, int position, String what) {
        return arguments -> {
            if (position < arguments.size()
                    && (Long) Functions.constant(arguments.get(position), BIGINT, what) < least) {
                throw Functions.invalid(what + " must be at least " + least);
            }
            return arguments;
        };
    }

    private static List<Expression> withFlagOnlyIfSet(List<Expression> arguments) {
        boolean ignoresNulls = arguments.size() > 1
                && (Boolean) Functions.constant(arguments.get(1), BOOLEAN, "Whether to ignore NULL");
        return ignoresNulls ? arguments : arguments.subList(0, 1);
    }
}
