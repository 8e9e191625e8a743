package dev.braid.remote;

import dev.braid.remote.Expression.Call;
import dev.braid.spi.data.DataType;

/** Tells from its types whether an expression could give a value that does not fit. In doubt, it could. */
final class Overflows {
    private Overflows() {}

    static boolean possibleIn(Expression expression) {
        return Trees.contains(expression, part -> part instanceof Call call && possibleAt(call));
    }

    private static boolean possibleAt(Call call) {
        DataType type = call.type();
        if (call.name().equals("cast")) {
            DataType from = call.children().get(0).type();
            return !type.holds(from) && !type.isText() && !(type.equals(DataType.DOUBLE) && from.isNumber());
        } else if (!type.isExactNumber()) {
            return type.isFloating() || type.isTemporal();
        }
        // An exact result's type is made wide enough for its operands, until there is no wider one.
        return type.precision() >= DataType.MAX_DECIMAL_DIGITS
                || (type.equals(DataType.BIGINT)
                        && call.children().stream().map(Expression::type).anyMatch(Overflows::mayPassInt));
    }

    private static boolean mayPassInt(DataType type) {
        return type.isNumber() && !DataType.INT.holds(type);
    }
}
