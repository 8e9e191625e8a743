package dev.braid.function;

import dev.braid.remote.Expression;
import dev.braid.spi.data.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The parameters of one form of a function.
 *
 * @param required how many of them a call must give
 * @param variadic whether the last one may repeat
 */
record Signature(List<Parameter> parameters, int required, boolean variadic) {
    Signature withOptional(List<Parameter> more) {
        return new Signature(Stream.concat(parameters.stream(), more.stream()).toList(), required, variadic);
    }

    Signature repeatingTheLast() {
        return new Signature(parameters, required, true);
    }

    boolean needsZone() {
        return parameters.contains(Parameter.ZONE);
    }

    /** Whether a call can give such arguments. The zone is one of them. */
    boolean accepts(List<DataType> types) {
        if (types.size() < required || (types.size() > parameters.size() && !variadic)) {
            return false;
        }
        for (int i = 0; i < types.size(); i++) {
            if (!parameter(i).accepts(types.get(i))) {
                return false;
            }
        }
        return true;
    }

    /** Accepted arguments, with the casts that the parameters ask for. */
    List<Expression> coerce(List<Expression> arguments) {
        DataType common = DataType.NULL;
        for (int i = 0; i < arguments.size(); i++) {
            common = Coercions.common(
                    common, parameter(i).typeOfT(arguments.get(i).type()));
        }
        List<Expression> coerced = new ArrayList<>(arguments.size());
        for (int i = 0; i < arguments.size(); i++) {
            coerced.add(parameter(i).coerce(arguments.get(i), common));
        }
        return List.copyOf(coerced);
    }

    /** The parameters as the manual lists them, such as {@code (text, integer[, integer])}. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder("(");
        for (int i = 0; i < parameters.size() && parameters.get(i) != Parameter.ZONE; i++) {
            text.append(i < required ? "" : "[").append(i == 0 ? "" : ", ").append(parameters.get(i));
        }
        return text + (variadic ? "..." : "") + "]".repeat(parameters.size() - required) + ")";
    }

    private Parameter parameter(int position) {
        return parameters.get(Math.min(position, parameters.size() - 1));
    }
}
