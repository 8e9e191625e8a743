package dev.braid.clickhouse;

import static dev.braid.spi.Family.BOOLEAN;
import static dev.braid.spi.Family.DECIMAL;
import static dev.braid.spi.Family.DOUBLE;
import static dev.braid.spi.Family.EXACT_NUMBER;
import static dev.braid.spi.Family.FLOAT;
import static dev.braid.spi.Family.INTEGER;
import static dev.braid.spi.Family.LARGEINT;

import dev.braid.spi.Invocation;
import dev.braid.spi.Pushdown;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The numeric part of the whitelist. The server's arithmetic wraps around, so each result is computed in a type that
 * is wide enough, and is then checked against its Braid type.
 */
final class ClickHouseArithmetic {
    private static final int WIDEST_DIGITS = 76;
    /** It takes ten billion values of this many digits to overflow a sum. */
    private static final int SUMMABLE_DIGITS = 28;

    private static final int MAX_REPEATED_LENGTH = 300;

    private ClickHouseArithmetic() {}

    static void addTo(Pushdown.Builder whitelist) {
        Map.of("add", " + ", "subtract", " - ", "multiply", " * ")
                .forEach((name, operator) -> whitelist
                        .function(name, INTEGER, INTEGER)
                        .as(call -> integer(call, operator + "{1}"))
                        .function(name, EXACT_NUMBER, EXACT_NUMBER)
                        .returning(DECIMAL)
                        .as(call -> decimal(call, operator)));
        whitelist
                .function("negate", INTEGER)
                .as(call -> integer(call, " * -1"))
                .function("abs", INTEGER)
                .as(call -> integer(call, " * sign({0})"))
                .function("negate", DECIMAL)
                .as("negate({0})")
                .function("abs", DECIMAL)
                .as("abs({0})")
                .function("mod", INTEGER, INTEGER)
                .as("toInt64(toInt128({0}) % nullIf(toInt128({1}), 0))")
                .function("mod", INTEGER, INTEGER)
                .when(ClickHouseArithmetic::hasPlainDivisor)
                .as("toInt64({0}) % toInt64({1})")
                .function("int_divide", INTEGER, INTEGER)
                .as(call -> exactly(call, "intDiv(toInt128({0}), nullIf(toInt128({1}), 0))"))
                .function("int_divide", INTEGER, INTEGER)
                .when(ClickHouseArithmetic::hasPlainDivisor)
                .as("intDiv(toInt64({0}), toInt64({1}))")
                .function("divide", EXACT_NUMBER, EXACT_NUMBER)
                .returning(DECIMAL)
                .as(ClickHouseArithmetic::quotient);
        casts(whitelist);
        sums(whitelist);
    }

    private static void casts(Pushdown.Builder whitelist) {
        whitelist
                .function("cast", INTEGER)
                .returning(INTEGER)
                .as(call -> exactly(call, "{0}"))
                .function("cast", DECIMAL)
                .returning(INTEGER)
                .as(call -> exactly(call, "toInt128({0})"))
                .function("cast", EXACT_NUMBER)
                .returning(EXACT_NUMBER)
                .when(Invocation::isWidening)
                .as("CAST({0} AS {type})")
                .function("cast", BOOLEAN)
                .returning(INTEGER)
                .as("toInt8({0})")
                .function("cast", INTEGER)
                .returning(DOUBLE)
                .as("toFloat64({0})")
                .function("cast", FLOAT)
                .returning(DOUBLE)
                .as("toFloat64({0})");
    }

    private static void sums(Pushdown.Builder whitelist) {
        String sum = "sumOrNull({distinct}{0})";
        String wideSum = "sumOrNull({distinct}toInt128({0}))";
        whitelist
                .function("sum", INTEGER)
                .as(call -> exactly(call, wideSum))
                .function("sum", LARGEINT)
                .as(call -> exactly(call, "sumOrNull({distinct}toInt256({0}))"))
                .function("sum", DECIMAL)
                .as(call -> call.type(0).precision() <= SUMMABLE_DIGITS
                        ? call.fill(sum)
                        : narrowed(
                                call,
                                "sumOrNull({distinct}"
                                        + widened("{0}", 256, call.type().scale()) + ")"))
                .function("avg", DECIMAL)
                .when(call -> call.type(0).precision() > SUMMABLE_DIGITS)
                .as(ClickHouseArithmetic::wideMean)
                .function("sum", DOUBLE)
                .as(sum + " + throwIf(isInfinite(" + sum + ") AND isFinite(max(abs({0}))), 'DOUBLE overflow')");
    }

    // The engine divides a narrower sum itself. The server cuts a quotient off, so this has a digit to spare.
    private static @Nullable String wideMean(Invocation call) {
        int scale = call.type().scale();
        String sum = "sumOrNull({distinct}" + widened("{0}", 256, scale + 1) + ")";
        return narrowed(call, "round(" + sum + " / greatest(count({distinct}{0}), 1), " + scale + ")");
    }

    private static boolean hasPlainDivisor(Invocation call) {
        return call.isConstantIn(1, 1, Long.MAX_VALUE);
    }

    /** The first operand, and then the rest of an operation on it. */
    private static @Nullable String integer(Invocation call, String rest) {
        boolean mayOverflow =
                call.operands().stream().anyMatch(operand -> operand.type().kind() == Kind.BIGINT);
        return mayOverflow ? exactly(call, "toInt128({0})" + rest) : call.fill("toInt64({0})" + rest);
    }

    private static @Nullable String decimal(Invocation call, String operator) {
        DataType left = call.type(0);
        DataType right = call.type(1);
        boolean product = operator.contains("*");
        if (left.kind() == Kind.LARGEINT
                || right.kind() == Kind.LARGEINT
                || (product && left.scale() + right.scale() != call.type().scale())) {
            return null;
        }
        boolean capped = call.type().precision() == DataType.MAX_DECIMAL_DIGITS;
        int bits = capped ? 256 : call.type().precision() > 18 ? 128 : 64;
        String result = widened("{0}", bits, left.scale()) + operator + widened("{1}", bits, right.scale());
        return capped ? narrowed(call, result) : call.fill(result);
    }

    // The server cuts a quotient off at the dividend's scale, so it is computed with a digit to spare and then rounded.
    private static @Nullable String quotient(Invocation call) {
        int scale = call.type().scale();
        int working = Math.max(scale + 1, call.type(1).scale()); // It refuses a divisor of a larger scale.
        if (call.type(0).wholeDigits() + working + call.type(1).scale() > WIDEST_DIGITS) {
            return null;
        }
        String divisor = "nullIf(" + widened("{1}", 256, call.type(1).scale()) + ", 0)";
        return narrowed(call, "round(" + widened("{0}", 256, working) + " / " + divisor + ", " + scale + ")");
    }

    private static String widened(String operand, int bits, int scale) {
        return "toDecimal" + bits + "(" + operand + ", " + scale + ")";
    }

    /** An integer in the result's type, or an error. */
    private static @Nullable String exactly(Invocation call, String pattern) {
        return checked(call, pattern, "accurateCast(ifNull(@, 0), '{type}')");
    }

    /**
     * A conversion of a value, which it calls {@code @}, unless that is NULL. The server would otherwise check the number
     * that it keeps under a NULL. A long value is named once, so that nested calls do not double in length each time.
     */
    private static @Nullable String checked(Invocation call, String pattern, String conversion) {
        String guarded = "if(isNull(@), NULL, " + conversion + ")";
        String value = call.fill(pattern);
        return call.fill(
                value != null && value.length() <= MAX_REPEATED_LENGTH
                        ? guarded.replace("@", pattern)
                        : "arrayMap(v -> " + guarded.replace("@", "v") + ", [" + pattern + "])[1]");
    }

    // A cast checks only that the bits fit, and 128 of them hold more than 38 digits.
    private static @Nullable String narrowed(Invocation call, String pattern) {
        String limit = "toDecimal256('1e" + call.type().wholeDigits() + "', 0)";
        return checked(
                call,
                pattern,
                "CAST(ifNull(@, 0) + throwIf(abs(ifNull(@, 0)) >= " + limit + ", 'DECIMAL overflow') AS {type})");
    }
}
