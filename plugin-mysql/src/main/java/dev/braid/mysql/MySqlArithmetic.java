package dev.braid.mysql;

import static dev.braid.spi.Family.BOOLEAN;
import static dev.braid.spi.Family.DECIMAL;
import static dev.braid.spi.Family.DOUBLE;
import static dev.braid.spi.Family.EXACT_NUMBER;
import static dev.braid.spi.Family.FLOAT;
import static dev.braid.spi.Family.INTEGER;

import dev.braid.spi.Invocation;
import dev.braid.spi.Pushdown;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * The numeric part of the whitelist. MySQL computes in BIGINT and DOUBLE, whose overflow is an error, and in DECIMAL of
 * 65 digits. A result that could pass Braid's type and not MySQL's gets a guard.
 */
final class MySqlArithmetic {
    /** Leaves 38 digits before the point, and one to round by after it. */
    private static final int MAX_QUOTIENT_SCALE = 26;

    private static final String WIDE = "CAST({0} AS DECIMAL(65,0))";

    private MySqlArithmetic() {}

    static void addTo(Pushdown.Builder to) {
        exactNumbers(to);
        doubles(to);
        to.function("bitand", INTEGER, INTEGER).as("CAST({0} & {1} AS SIGNED)");
        to.function("bitor", INTEGER, INTEGER).as("CAST({0} | {1} AS SIGNED)");
        to.function("bitxor", INTEGER, INTEGER).as("CAST({0} ^ {1} AS SIGNED)");
        to.function("bitnot", INTEGER).as("CAST(~{0} AS SIGNED)");
    }

    private static void exactNumbers(Pushdown.Builder to) {
        to.function("add", EXACT_NUMBER, EXACT_NUMBER).as(call -> sum(call, " + "));
        to.function("subtract", EXACT_NUMBER, EXACT_NUMBER).as(call -> sum(call, " - "));
        to.function("subtract", INTEGER, INTEGER)
                .when(call -> mayBeLeast(call, 1))
                .as("(" + WIDE + " - {1}) DIV 1");
        to.function("multiply", EXACT_NUMBER, EXACT_NUMBER).as(MySqlArithmetic::product);
        to.function("divide", EXACT_NUMBER, EXACT_NUMBER).as(call -> quotient(call, "{0}", divisor(call)));
        to.function("mod", EXACT_NUMBER, EXACT_NUMBER).as(call -> call.fill("{0} % " + divisor(call)));
        to.function("int_divide", EXACT_NUMBER, EXACT_NUMBER)
                .returning(INTEGER)
                .as(call -> call.fill((mayBeLeast(call, 0) ? WIDE : "{0}") + " DIV " + divisor(call)));
        to.function("negate", EXACT_NUMBER).as(call -> signChanged(call, "-{0}"));
        to.function("abs", EXACT_NUMBER).as(call -> signChanged(call, "ABS({0})"));
        to.function("sign", EXACT_NUMBER).as("SIGN({0})");
        to.function("floor", EXACT_NUMBER).as("FLOOR({0})");
        to.function("ceil", EXACT_NUMBER).as("CEILING({0})");
        to.function("round", EXACT_NUMBER).as("ROUND({0})");
        to.function("round", DECIMAL, INTEGER).as(call -> toPlaces(call, "ROUND"));
        to.function("truncate", DECIMAL, INTEGER).as(call -> toPlaces(call, "TRUNCATE"));
        to.function("cast", EXACT_NUMBER).returning(EXACT_NUMBER).as(MySqlArithmetic::cast);
        to.function("cast", BOOLEAN).returning(INTEGER).as("{0}");
        to.function("cast", EXACT_NUMBER).returning(BOOLEAN).as("{0} <> 0");
        to.function("sum", EXACT_NUMBER).as("SUM({distinct}{0})");
        // The sum is a DECIMAL, which DIV turns into a BIGINT or an error.
        to.function("sum", INTEGER).as("SUM({distinct}{0}) DIV 1");
        to.function("avg", INTEGER).as("(SUM({distinct}{0}) + 0E0) / COUNT({distinct}{0})");
        to.function("avg", DECIMAL).as(call -> quotient(call, "SUM({distinct}{0})", "COUNT({distinct}{0})"));
    }

    // Only what IEEE 754 defines to the last bit.
    private static void doubles(Pushdown.Builder to) {
        to.function("add", DOUBLE, DOUBLE).as("{0} + {1}");
        to.function("subtract", DOUBLE, DOUBLE).as("{0} - {1}");
        to.function("multiply", DOUBLE, DOUBLE).as("{0} * {1}");
        to.function("divide", DOUBLE, DOUBLE).as(call -> call.fill("{0} / " + divisor(call)));
        to.function("mod", DOUBLE, DOUBLE).as(call -> call.fill("{0} % " + divisor(call)));
        to.function("negate", DOUBLE).as("0E0 - {0}");
        to.function("abs", DOUBLE).as("ABS({0})");
        to.function("sign", DOUBLE).as("SIGN({0})");
        to.function("floor", DOUBLE).as("FLOOR({0})");
        to.function("ceil", DOUBLE).as("CEILING({0})");
        to.function("sqrt", DOUBLE).as("SQRT({0})");
        to.function("cast", EXACT_NUMBER).returning(DOUBLE).as("{0} + 0E0");
        to.function("cast", FLOAT).returning(DOUBLE).as("{0}");
        // A sum that has overflowed would print as 0. The addition makes it an error.
        to.function("sum", DOUBLE).as("SUM({distinct}{0}) + 0E0");
        to.function("avg", DOUBLE).as("SUM({distinct}{0}) / COUNT({distinct}{0})");
    }

    private static @Nullable String sum(Invocation call, String operator) {
        int whole = Math.max(call.type(0).wholeDigits(), call.type(1).wholeDigits()) + 1;
        return exact(
                call,
                operator,
                whole,
                Math.max(call.type(0).scale(), call.type(1).scale()));
    }

    private static @Nullable String product(Invocation call) {
        int whole = call.type(0).wholeDigits() + call.type(1).wholeDigits();
        return exact(call, " * ", whole, call.type(0).scale() + call.type(1).scale());
    }

    private static @Nullable String exact(Invocation call, String operator, int wholeDigits, int scale) {
        if (call.type().isInteger()) {
            return call.fill("{0}" + operator + "{1}"); // Braid widens the type, up to BIGINT.
        } else if (scale != call.type().scale() || scale > MySqlSyntax.MAX_SCALE) {
            return null;
        }
        return within(call, wholeDigits, asDecimal(call) + operator + "{1}");
    }

    // MySQL cuts a quotient off, so it is computed with a digit to spare and then rounded.
    private static @Nullable String quotient(Invocation call, String dividend, String divisor) {
        int scale = call.type().scale();
        int whole = call.type(0).wholeDigits()
                + (call.operands().size() == 2 ? call.type(1).scale() : 0);
        String precise = "CAST(" + dividend + " AS DECIMAL(65," + (scale + 1) + ")) / " + divisor;
        return scale > MAX_QUOTIENT_SCALE ? null : within(call, whole, "ROUND(" + precise + ", " + scale + ")");
    }

    private static @Nullable String signChanged(Invocation call, String pattern) {
        return call.type().isInteger()
                ? call.fill(pattern)
                : within(call, call.type(0).wholeDigits(), pattern.replace("{0}", asDecimal(call)));
    }

    private static @Nullable String toPlaces(Invocation call, String function) {
        return call.isConstantIn(1, 0, Long.MAX_VALUE) && call.type().scale() <= MySqlSyntax.MAX_SCALE
                ? call.fill(function + "({0}, " + call.type().scale() + ")")
                : null;
    }

    private static @Nullable String cast(Invocation call) {
        DataType from = call.type(0);
        int scale = call.type().scale();
        int whole = from.wholeDigits();
        if (call.type().kind() != Kind.DECIMAL) {
            String pattern = from.isInteger() ? "{0}" : call.type().isInteger() ? "{0} DIV 1" : "TRUNCATE({0}, 0)";
            return call.isWidening() ? call.fill(pattern) : within(call, whole, pattern);
        } else if (scale > MySqlSyntax.MAX_SCALE || whole + scale > 65) {
            return null;
        } else if (scale < from.scale()) {
            return within(call, whole + 1, "ROUND({0}, " + scale + ")");
        }
        // A cast to Braid's own type would cut a number that is too large down to the largest that fits.
        return within(
                call,
                whole,
                scale == from.scale() ? "{0}" : "CAST({0} AS DECIMAL(" + (whole + scale) + "," + scale + "))");
    }

    /** A result of up to so many whole digits. Outside Braid's type it is an error: 1 is added to the greatest BIGINT. */
    private static @Nullable String within(Invocation call, int wholeDigits, String pattern) {
        DataType type = call.type();
        boolean decimal = type.kind() == Kind.DECIMAL;
        if (type.kind() == Kind.BIGINT || wholeDigits + (decimal ? 0 : 1) <= type.wholeDigits()) {
            return call.fill(pattern);
        }
        BigInteger limit = switch (type.kind()) {
            case TINYINT -> BigInteger.TWO.pow(7);
            case SMALLINT -> BigInteger.TWO.pow(15);
            case INT -> BigInteger.TWO.pow(31);
            case LARGEINT -> BigInteger.TWO.pow(127);
            default -> BigInteger.TEN.pow(type.precision());
        };
        BigDecimal max = new BigDecimal(limit.subtract(BigInteger.ONE), type.scale());
        BigDecimal min = decimal ? max.negate() : new BigDecimal(limit.negate());
        String outside = "(" + pattern + ") NOT BETWEEN " + min.toPlainString() + " AND " + max.toPlainString();
        return call.fill("IF(" + Long.MAX_VALUE + " + (" + outside + "), " + pattern + ", NULL)");
    }

    // A whole DECIMAL may be a BIGINT at the source, where it would overflow too early.
    private static String asDecimal(Invocation call) {
        boolean whole =
                call.operands().stream().allMatch(operand -> operand.type().scale() == 0);
        return whole ? WIDE : "{0}";
    }

    // Older servers refuse to divide the least BIGINT, and subtract it from 0 without an error.
    private static boolean mayBeLeast(Invocation call, int operand) {
        return call.type(operand).kind() == Kind.BIGINT && !call.isConstantIn(operand, -Long.MAX_VALUE, Long.MAX_VALUE);
    }

    // Dividing by zero gives NULL, but with a warning that fails an UPDATE.
    private static String divisor(Invocation call) {
        return call.constant(1) instanceof Number number && number.doubleValue() != 0 ? "{1}" : "NULLIF({1}, 0)";
    }
}
