package dev.braid.spi;

import static dev.braid.spi.Family.DECIMAL;
import static dev.braid.spi.Family.EXACT_NUMBER;
import static dev.braid.spi.Family.INTEGER;

import dev.braid.spi.data.DataType;
import java.util.Map;

/** The arithmetic that is exact wherever DECIMAL is, because it is pushed only where it can neither round nor overflow. */
final class StandardArithmetic {
    /** The digits that a sum gains over a hundred billion rows. */
    private static final int SUM_DIGITS = 11;

    private StandardArithmetic() {}

    static void addTo(Pushdown.Builder whitelist, int maxDigits) {
        whitelist
                .function("cast", EXACT_NUMBER)
                .returning(EXACT_NUMBER)
                .when(Invocation::isWidening)
                .as("CAST({0} AS {type})");
        Map.of("add", "+", "subtract", "-", "multiply", "*").forEach((name, operator) -> {
            whitelist
                    .function(name, INTEGER, INTEGER)
                    .when(Invocation::hasNoBigint)
                    .as("CAST({0} AS {type}) " + operator + " {1}");
            whitelist
                    .function(name, EXACT_NUMBER, EXACT_NUMBER)
                    .returning(DECIMAL)
                    .when(call -> call.type(0).precision() + call.type(1).precision() < maxDigits)
                    .as("CAST({0} " + operator + " {1} AS {type})");
        });
        whitelist.function("negate", INTEGER).when(Invocation::hasNoBigint).as("0 - CAST({0} AS {type})");
        whitelist.function("negate", DECIMAL).as("0 - {0}");
        whitelist
                .function("sum", INTEGER)
                .as("CAST(SUM({distinct}CAST({0} AS DECIMAL(" + maxDigits + ",0))) AS {type})");
        whitelist
                .function("sum", DECIMAL)
                .when(call ->
                        maxDigits == DataType.MAX_DECIMAL_DIGITS || call.type(0).precision() + SUM_DIGITS <= maxDigits)
                .as(call -> call.fill("SUM({distinct}CAST({0} AS DECIMAL(" + maxDigits + ","
                        + call.type().scale() + ")))"));
    }
}
