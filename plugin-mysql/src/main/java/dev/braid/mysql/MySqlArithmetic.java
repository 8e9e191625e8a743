package dev.braid.mysql;

import static dev.braid.spi.Family.DECIMAL;
import static dev.braid.spi.Family.DOUBLE;
import static dev.braid.spi.Family.EXACT_NUMBER;
import static dev.braid.spi.Family.FLOAT;
import static dev.braid.spi.Family.INTEGER;

import dev.braid.spi.Family;
import dev.braid.spi.Invocation;
import dev.braid.spi.Pushdown;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * The numeric part of the whitelist. MySQL computes in BIGINT, whose overflow is an error, and in DECIMAL of 65 digits,
 * so a result that could pass Braid's type and not MySQL's gets a guard.
 */
final class MySqlArithmetic {
    /** Leaves 38 digits before the point, and one to round by after it. */
    private static final int MAX_QUOTIENT_SCALE = 26;

    private MySqlArithmetic() {}

    static Pushdown.Builder addTo(Pushdown.Builder whitelist) {
        return whitelist
                .function("add", EXACT_NUMBER, EXACT_NUMBER)
                .as(call -> sum(call, " + "))
                .function("subtract", EXACT_NUMBER, EXACT_NUMBER)
                .as(call -> sum(call, " - "))
                .function("multiply", EXACT_NUMBER, EXACT_NUMBER)
                .as(MySqlArithmetic::product)
                .function("divide", EXACT_NUMBER, EXACT_NUMBER)
                .returning(DECIMAL)
                .as(call -> quotient(call, "{0}", divisor(call)))
                .function("mod", EXACT_NUMBER, EXACT_NUMBER)
                .as(call -> call.fill("{0} % " + divisor(call)))
                .function("int_divide", EXACT_NUMBER, EXACT_NUMBER)
                .returning(INTEGER)
                .as(call -> guarded(call, "{0} DIV " + divisor(call)))
                .function("negate", EXACT_NUMBER)
                .as(call -> signChanged(call, "0 - {0}"))
                .function("abs", EXACT_NUMBER)
                .as(call -> signChanged(call, "ABS({0})"))
                .function("cast", EXACT_NUMBER)
                .returning(EXACT_NUMBER)
                .as(MySqlArithmetic::cast)
                .function("cast", Family.BOOLEAN)
                .returning(INTEGER)
                .as("{0}")
                .function("cast", EXACT_NUMBER)
                .returning(DOUBLE)
                .as(call -> isShort(call.type(0)) ? call.fill("{0} + 0E0") : null)
                .function("cast", FLOAT)
                .returning(DOUBLE)
                .as("{0}")
                .function("sum", EXACT_NUMBER)
                .as("SUM({distinct}{0})")
                // The sum is a DECIMAL, which DIV turns into a BIGINT or an error.
                .function("sum", INTEGER)
                .returning(INTEGER)
                .as("SUM({distinct}{0}) DIV 1")
                .function("avg", DECIMAL)
                .as(call -> quotient(call, "SUM({distinct}{0})", "COUNT({distinct}{0})"));
    }

    private static @Nullable String sum(Invocation call, String operator) {
        int whole = Math.max(wholeDigits(call.type(0)), wholeDigits(call.type(1))) + 1;
        return exact(
                call,
                operator,
                whole,
                Math.max(call.type(0).scale(), call.type(1).scale()));
    }

    private static @Nullable String product(Invocation call) {
        int whole = wholeDigits(call.type(0)) + wholeDigits(call.type(1));
        return exact(call, " * ", whole, call.type(0).scale() + call.type(1).scale());
    }

    private static @Nullable String exact(Invocation call, String operator, int wholeDigits, int scale) {
        if (call.type().isInteger()) {
            return call.fill("{0}" + operator + "{1}"); // Braid widens the type, up to BIGINT.
        } else if (scale != call.type().scale() || scale > MySqlSyntax.MAX_SCALE) {
            return null;
        }
        String pattern = asDecimal(call) + operator + "{1}";
        return wholeDigits <= wholeDigits(call.type()) && call.type().kind() == Kind.DECIMAL
                ? call.fill(pattern)
                : guarded(call, pattern);
    }

    // MySQL cuts a quotient off, so it is computed with a digit to spare and then rounded.
    private static @Nullable String quotient(Invocation call, String dividend, String divisor) {
        int scale = call.type().scale();
        if (scale > MAX_QUOTIENT_SCALE || scale < call.type(0).scale()) {
            return null;
        }
        String pattern =
                "ROUND(CAST(" + dividend + " AS DECIMAL(65," + (scale + 1) + ")) / " + divisor + ", " + scale + ")";
        int growth = call.operands().size() == 2 ? call.type(1).scale() : 0;
        return wholeDigits(call.type(0)) + growth <= wholeDigits(call.type())
                ? call.fill(pattern)
                : guarded(call, pattern);
    }

    private static @Nullable String signChanged(Invocation call, String pattern) {
        boolean safe = call.type().kind() == Kind.DECIMAL
                || call.type().precision() > call.type(0).precision();
        String widened = call.type().isInteger() ? pattern : pattern.replace("{0}", asDecimal(call));
        return safe ? call.fill(widened) : guarded(call, widened);
    }

    private static @Nullable String cast(Invocation call) {
        DataType from = call.type(0);
        DataType to = call.type();
        boolean fits = to.kind() == Kind.DECIMAL
                ? wholeDigits(from) <= wholeDigits(to)
                : from.kind() == Kind.DECIMAL ? wholeDigits(from) < to.precision() : from.precision() <= to.precision();
        if (to.isInteger()) {
            String pattern = from.isInteger() ? "{0}" : "{0} DIV 1";
            return fits ? call.fill(pattern) : guarded(call, pattern);
        } else if (from.scale() > to.scale()) {
            return null;
        }
        // CAST would cut a number that is too large down to the largest that fits.
        return fits ? call.fill(from.scale() == to.scale() ? "{0}" : "CAST({0} AS {type})") : null;
    }

    /** Makes a result outside Braid's type an error, by adding 1 to the greatest BIGINT. */
    private static @Nullable String guarded(Invocation call, String pattern) {
        DataType type = call.type();
        if (type.kind() == Kind.BIGINT) {
            return call.fill(pattern);
        }
        BigDecimal max = switch (type.kind()) {
            case TINYINT -> BigDecimal.valueOf(Byte.MAX_VALUE);
            case SMALLINT -> BigDecimal.valueOf(Short.MAX_VALUE);
            case INT -> BigDecimal.valueOf(Integer.MAX_VALUE);
            case LARGEINT -> new BigDecimal(BigInteger.TWO.pow(127).subtract(BigInteger.ONE));
            default -> new BigDecimal(BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE), type.scale());
        };
        BigDecimal min =
                type.kind() == Kind.DECIMAL ? max.negate() : max.negate().subtract(BigDecimal.ONE);
        String outside = "(" + pattern + ") NOT BETWEEN " + min.toPlainString() + " AND " + max.toPlainString();
        return call.fill("IF(" + Long.MAX_VALUE + " + (" + outside + "), " + pattern + ", NULL)");
    }

    // A whole DECIMAL may be a BIGINT at the source, where it would overflow too early.
    private static String asDecimal(Invocation call) {
        boolean whole =
                call.operands().stream().allMatch(operand -> operand.type().scale() == 0);
        return whole ? "CAST({0} AS DECIMAL(65,0))" : "{0}";
    }

    // Dividing by zero gives NULL, but with a warning that fails an UPDATE.
    private static String divisor(Invocation call) {
        return call.constant(1) instanceof Number number && number.doubleValue() != 0 ? "{1}" : "NULLIF({1}, 0)";
    }

    private static boolean isShort(DataType type) {
        return type.isInteger() || type.precision() <= 15;
    }

    private static int wholeDigits(DataType type) {
        return type.precision() - type.scale();
    }
}
