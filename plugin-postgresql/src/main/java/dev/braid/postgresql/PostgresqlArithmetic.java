package dev.braid.postgresql;

import static dev.braid.spi.Family.BOOLEAN;
import static dev.braid.spi.Family.DECIMAL;
import static dev.braid.spi.Family.DOUBLE;
import static dev.braid.spi.Family.EXACT_NUMBER;
import static dev.braid.spi.Family.FLOAT;
import static dev.braid.spi.Family.INTEGER;
import static dev.braid.spi.Family.TEXT;

import dev.braid.spi.Invocation;
import dev.braid.spi.Pushdown;
import dev.braid.spi.Template;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The numeric part of the whitelist. The server's integers overflow with an error, as Braid's do. Its {@code numeric}
 * has no limit, so a result that could pass its Braid type is cast to that type, which checks it.
 */
final class PostgresqlArithmetic {
    /** It takes ten billion values of this many digits to overflow a sum. */
    private static final int SUMMABLE_DIGITS = 28;

    // The server calls it an error when a quotient is too small for a double, so such a dividend is made zero.
    private static final String REAL_QUOTIENT =
            "{0} * CAST(least(abs({0}), 1) * 2^537 > greatest(abs({1}), 1) / 2^538 AS integer) / NULLIF({1}, 0)";

    private PostgresqlArithmetic() {}

    static void addTo(Pushdown.Builder whitelist) {
        operators(whitelist);
        functions(whitelist);
        casts(whitelist);
        aggregates(whitelist);
    }

    private static void operators(Pushdown.Builder whitelist) {
        Map.of("add", " + ", "subtract", " - ", "multiply", " * ")
                .forEach((name, operator) -> whitelist
                        .function(name, INTEGER, INTEGER)
                        .as("CAST({0} AS {type})" + operator + "{1}")
                        .function(name, EXACT_NUMBER, EXACT_NUMBER)
                        .returning(DECIMAL)
                        .when(call -> !name.equals("multiply") || keepsScale(call))
                        .as(call -> decimal(call, "{0}" + operator + "{1}")));
        Map.of("bitand", " & ", "bitor", " | ", "bitxor", " # ")
                .forEach((name, operator) ->
                        whitelist.function(name, INTEGER, INTEGER).as("{0}" + operator + "{1}"));
        whitelist
                .function("divide", EXACT_NUMBER, EXACT_NUMBER)
                .returning(DECIMAL)
                .as(call -> quotient(call, "{0}", "NULLIF({1}, 0)"))
                .function("int_divide", EXACT_NUMBER, EXACT_NUMBER)
                .as(checked("div({0}, NULLIF({1}, 0))"))
                .function("int_divide", INTEGER, INTEGER)
                .as("CAST({0} AS bigint) / NULLIF({1}, 0)")
                .function("mod", INTEGER, INTEGER)
                .as("{0} % NULLIF({1}, 0)")
                .function("mod", EXACT_NUMBER, EXACT_NUMBER)
                .returning(DECIMAL)
                .as(call -> decimal(call, "{0} % NULLIF({1}, 0)"))
                .function("add", DOUBLE, DOUBLE)
                .as("{0} + {1}")
                .function("subtract", DOUBLE, DOUBLE)
                .as("{0} - {1}")
                .function("multiply", DOUBLE, DOUBLE)
                .when(call -> magnifies(call, 0) || magnifies(call, 1))
                .as("{0} * {1}")
                .function("divide", DOUBLE, DOUBLE)
                .as(REAL_QUOTIENT);
    }

    private static void functions(Pushdown.Builder whitelist) {
        Map.of("negate", "-", "abs", "abs")
                .forEach((name, function) -> whitelist
                        .function(name, INTEGER)
                        .as(function + "(CAST({0} AS {type}))")
                        .function(name, DECIMAL)
                        .as(function + "({0})")
                        .function(name, DOUBLE)
                        .as(function + "({0})"));
        Map.of("round", "round", "truncate", "trunc")
                .forEach((name, function) -> whitelist
                        .function(name, DECIMAL)
                        .as(function + "({0})")
                        .function(name, DECIMAL, INTEGER)
                        .when(call -> call.isConstantIn(1, 0, DataType.MAX_DECIMAL_DIGITS))
                        .as(function + "({*})"));
        whitelist
                .function("floor", DECIMAL)
                .as("floor({0})")
                .function("floor", DOUBLE)
                .as("floor({0})")
                .function("ceil", DECIMAL)
                .as("ceil({0})")
                .function("ceil", DOUBLE)
                .as("ceil({0})")
                .function("sign", EXACT_NUMBER)
                .as("CAST(sign({0}) AS smallint)")
                .function("sqrt", DOUBLE)
                .as("CASE WHEN {0} >= 0 THEN sqrt({0}) END");
    }

    private static void casts(Pushdown.Builder whitelist) {
        whitelist
                .function("cast", EXACT_NUMBER)
                .returning(DECIMAL)
                .as("CAST({0} AS {type})")
                .function("cast", INTEGER)
                .returning(EXACT_NUMBER)
                .as(checked("{0}"))
                .function("cast", DECIMAL)
                .returning(INTEGER)
                .as(checked("trunc({0})"))
                .function("cast", BOOLEAN)
                .returning(INTEGER)
                .as("CAST({0} AS integer)")
                .function("cast", EXACT_NUMBER)
                .returning(BOOLEAN)
                .as("{0} <> 0")
                .function("cast", EXACT_NUMBER)
                .returning(DOUBLE)
                .as("CAST({0} AS {type})")
                .function("cast", FLOAT)
                .returning(DOUBLE)
                .as("CAST({0} AS {type})")
                .function("cast", EXACT_NUMBER)
                .returning(TEXT)
                .when(call -> call.type().kind() == Kind.STRING)
                .as(call -> call.fill(
                        call.type(0).isInteger()
                                ? "CAST({0} AS text)"
                                : "CAST(round({0}, " + call.type(0).scale() + ") AS text)"));
    }

    private static void aggregates(Pushdown.Builder whitelist) {
        String sum = "sum({distinct}{0})";
        String count = "count({distinct}{0})";
        whitelist
                .function("sum", INTEGER)
                .as(call -> call.fill(call.type(0).kind() == Kind.BIGINT ? "CAST(" + sum + " AS bigint)" : sum))
                .function("sum", DECIMAL)
                .as(call -> call.fill(call.type(0).precision() > SUMMABLE_DIGITS ? "CAST(" + sum + " AS {type})" : sum))
                .function("sum", DOUBLE)
                .as(sum)
                .function("avg", INTEGER)
                .as("CAST(" + sum + " AS {type}) / " + count)
                .function("avg", DECIMAL)
                .as(call -> quotient(call, sum, count));
    }

    /** Only a result with the most digits that there can be may have had to give some up. */
    private static @Nullable String decimal(Invocation call, String pattern) {
        boolean capped = call.type().precision() == DataType.MAX_DECIMAL_DIGITS;
        return call.fill(capped ? "CAST(" + pattern + " AS {type})" : pattern);
    }

    // The server's own division rounds at a scale of its choice, and rounding twice can be off by one.
    private static @Nullable String quotient(Invocation call, String dividend, String divisor) {
        int digits = call.type().scale() + 1;
        return call.fill(
                "CAST(div(" + dividend + " * 1e" + digits + ", " + divisor + ") * 1e-" + digits + " AS {type})");
    }

    /** A cast that checks the range of the result's type. The server has no types of 8 and 128 bits to check by. */
    private static Template checked(String pattern) {
        return call -> {
            Kind kind = call.type().kind();
            boolean fits = pattern.equals("{0}") && call.isWidening();
            return fits || (kind != Kind.TINYINT && kind != Kind.LARGEINT)
                    ? call.fill("CAST(" + pattern + " AS {type})")
                    : null;
        };
    }

    // Where a product has no room for all its fraction digits, Braid fails and the server would round.
    private static boolean keepsScale(Invocation product) {
        return product.type().scale()
                == product.type(0).scale() + product.type(1).scale();
    }

    // Any other factor could make a product too small for a double, which the server calls an error.
    private static boolean magnifies(Invocation call, int operand) {
        return call.constant(operand) instanceof Double factor && Math.abs(factor) >= 1;
    }
}
