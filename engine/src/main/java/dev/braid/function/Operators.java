package dev.braid.function;

import static dev.braid.function.Parameter.ANY;
import static dev.braid.function.Parameter.CONDITION;
import static dev.braid.function.Parameter.EXACT;
import static dev.braid.function.Parameter.REAL;
import static dev.braid.function.Parameter.TEXT;
import static dev.braid.function.Parameter.WHOLE;
import static dev.braid.spi.data.DataType.BIGINT;
import static dev.braid.spi.data.DataType.BOOLEAN;
import static dev.braid.spi.data.DataType.DOUBLE;
import static dev.braid.spi.data.DataType.LARGEINT;
import static dev.braid.spi.data.DataType.STRING;

import dev.braid.function.Definition.Trait;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Literal;
import dev.braid.spi.Invocation;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;

/** The functions that SQL writes as operators: arithmetic, casts and pattern matches. */
final class Operators {
    /** DuckDB multiplies decimals of up to this many digits in 64 bits, even if the product needs more. */
    private static final int SHORT_DECIMAL_DIGITS = 18;

    private Operators() {}

    static void define(Table table) {
        arithmetic(table);
        division(table);
        bits(table);
        table.scalar("cast", ANY)
                .with(Trait.INTERNAL)
                .local(LocalCasts::cast)
                .java(a -> Casts.convert(a.value(0), a.type(0), a.result()));
        table.scalar("try_cast", ANY)
                .with(Trait.INTERNAL)
                .local(LocalCasts::tryCast)
                .java(a -> Casts.convertOrNull(a.value(0), a.type(0), a.result()));

        table.scalar("fail", TEXT, TEXT).with(Trait.INTERNAL).java(a -> {
            throw new BraidException(ErrorCode.valueOf(a.text(0)), a.text(1));
        });

        table.scalar("like", TEXT, TEXT)
                .arranged(LikePatterns::tidyConstant)
                .gives(BOOLEAN)
                .local(LikePatterns::local);
        table.scalar("like", TEXT, TEXT, TEXT).means(LikePatterns::withEscape);
        table.scalar("like_pattern", TEXT, TEXT)
                .with(Trait.INTERNAL)
                .gives(STRING)
                .java(a -> LikePatterns.withBackslashes(a.text(0), a.text(1)));
        table.scalar("regexp", TEXT, TEXT)
                .alias("rlike", "regexp_like")
                .gives(BOOLEAN)
                .local("regexp_matches({0}, {1})");
    }

    private static void arithmetic(Table table) {
        exact(table, "add", Numbers::sum)
                .local(call -> sum(call, "+"))
                .java(a -> a.decimal(0).add(a.decimal(1)));
        real(table, "add", "{0} + {1}", Double::sum);
        exact(table, "subtract", Numbers::sum)
                .local(call -> sum(call, "-"))
                .java(a -> a.decimal(0).subtract(a.decimal(1)));
        real(table, "subtract", "{0} - {1}", (x, y) -> x - y);
        exact(table, "multiply", Numbers::product)
                .local(Operators::multiply)
                .java(a -> a.decimal(0).multiply(a.decimal(1)));
        real(table, "multiply", "{0} * {1}", (x, y) -> x * y);

        table.scalar("negate", EXACT)
                .alias("negative")
                .gives(arguments -> negated(arguments.get(0)))
                .local("-CAST({0} AS {type})")
                .java(a -> a.decimal(0).negate());
        table.scalar("negate", REAL).local("-({0})").java(a -> -a.real(0));
    }

    private static void division(Table table) {
        table.scalar("divide", WHOLE, WHOLE)
                .means((arguments, environment) -> Functions.call(
                        "divide", List.of(Coercions.cast(arguments.get(0), DOUBLE), arguments.get(1)), environment));
        exact(table, "divide", Numbers::quotient)
                .with(Trait.DIVIDES)
                .local(Operators::divide)
                .java(a -> a.decimal(0).divide(a.decimal(1), a.result().scale(), RoundingMode.HALF_UP));
        table.scalar("divide", REAL, REAL)
                .with(Trait.DIVIDES)
                .local(unlessInfinite("{0} / nullif({1}, 0)"))
                .java(a -> Numbers.finite(a.real(0) / a.real(1), a.real(0), a.real(1)));

        exact(table, "int_divide", (left, right) -> left.equals(LARGEINT) || right.equals(LARGEINT) ? LARGEINT : BIGINT)
                .with(Trait.DIVIDES)
                .local(call -> Numbers.isWhole(call.type(0)) && Numbers.isWhole(call.type(1))
                        ? "CAST({0} AS {type}) // nullif({1}, 0)"
                        : LocalForm.JAVA)
                .java(a -> a.decimal(0).divide(a.decimal(1), 0, RoundingMode.DOWN));
        table.scalar("int_divide", REAL, REAL)
                .with(Trait.DIVIDES)
                .gives(BIGINT)
                .java(a -> Casts.convert(a.real(0) / a.real(1), DOUBLE, BIGINT));

        exact(table, "mod", Numbers::common)
                .with(Trait.DIVIDES)
                .local(Operators::mod)
                .java(a -> a.decimal(0).remainder(a.decimal(1)));
        table.scalar("mod", REAL, REAL)
                .alias("fmod")
                .with(Trait.DIVIDES)
                .local("{0} % nullif({1}, 0)")
                .java(a -> a.real(0) % a.real(1));
    }

    private static void bits(Table table) {
        bitwise(table, "bitand", "{0} & {1}", BigInteger::and);
        bitwise(table, "bitor", "{0} | {1}", BigInteger::or);
        bitwise(table, "bitxor", "xor({0}, {1})", BigInteger::xor);
        table.scalar("bitnot", WHOLE)
                .local("~({0})")
                .java(a -> a.decimal(0).toBigInteger().not());
        table.scalar("xor", CONDITION, CONDITION)
                .local("{0} <> {1}")
                .java(a -> !a.value(0).equals(a.value(1)));
    }

    /** A pattern for a DOUBLE that leaves it to Java to tell an overflow from an infinite operand. */
    static String unlessInfinite(String sql) {
        return LocalForm.unless("isinf(" + sql + ")", sql);
    }

    private static Definition exact(Table table, String name, BinaryOperator<DataType> type) {
        return table.scalar(name, EXACT, EXACT)
                .gives(arguments ->
                        type.apply(arguments.get(0).type(), arguments.get(1).type()));
    }

    private static void real(Table table, String name, String sql, DoubleBinaryOperator operator) {
        table.scalar(name, REAL, REAL)
                .local(unlessInfinite(sql))
                .java(a -> Numbers.finite(operator.applyAsDouble(a.real(0), a.real(1)), a.real(0), a.real(1)));
    }

    private static void bitwise(Table table, String name, String sql, BinaryOperator<BigInteger> operator) {
        table.scalar(name, WHOLE, WHOLE)
                .gives(arguments -> Coercions.common(Definition.types(arguments)))
                .local(sql)
                .java(a ->
                        operator.apply(a.decimal(0).toBigInteger(), a.decimal(1).toBigInteger()));
    }

    /** A negative literal has the narrowest type, as a positive one does. */
    private static DataType negated(Expression operand) {
        DataType type = operand.type();
        if (operand instanceof Literal literal && literal.value() != null && Numbers.isWhole(type)) {
            BigInteger value = Numbers.digits(literal.value(), type).toBigInteger();
            if (type.equals(Numbers.narrowest(value))) {
                return Objects.requireNonNullElse(Numbers.narrowest(value.negate()), type);
            }
        }
        return Numbers.widened(type);
    }

    private static String inResultType(String operator) {
        return "CAST({0} AS {type}) " + operator + " CAST({1} AS {type})";
    }

    private static boolean resultHoldsOperands(Invocation call) {
        return call.type().holds(call.type(0)) && call.type().holds(call.type(1));
    }

    private static String sum(Invocation call, String operator) {
        if (!resultHoldsOperands(call)) {
            return "coalesce(TRY_CAST({0} AS {type}) " + operator + " TRY_CAST({1} AS {type}), {java})";
        }
        return Numbers.isWhole(call.type()) ? inResultType(operator) : "{0} " + operator + " {1}";
    }

    private static String multiply(Invocation call) {
        DataType left = call.type(0);
        DataType right = call.type(1);
        if (Numbers.isWhole(call.type())) {
            return inResultType("*");
        } else if (call.type().scale() < left.scale() + right.scale()
                || left.equals(LARGEINT)
                || right.equals(LARGEINT)) {
            return LocalForm.JAVA;
        }
        int digits = call.type().precision() > SHORT_DECIMAL_DIGITS ? SHORT_DECIMAL_DIGITS + 1 : 0;
        return LocalForm.cast("{0}", DataType.decimal(Math.max(digits, left.precision()), left.scale())) + " * "
                + LocalForm.cast("{1}", DataType.decimal(right.precision(), right.scale()));
    }

    /** Divides the digits as 128-bit integers, and in Java where the shifted dividend would not fit one. */
    private static String divide(Invocation call) {
        int scale = call.type().scale();
        int shift = scale - call.type(0).scale() + call.type(1).scale();
        if (shift >= Numbers.MAX_DIGITS
                || scale >= Numbers.MAX_DIGITS
                || call.type(1).equals(LARGEINT)) {
            return LocalForm.JAVA;
        }
        String dividend = unscaled("{0}", call.type(0));
        String quotient = "invoke(lambda n, d: (n + sign(n) * (abs(d) // 2)) // nullif(d, 0), %s * %s, %s)"
                .formatted(dividend, powerOfTen(shift), unscaled("{1}", call.type(1)));
        String unit = LocalDialect.SYNTAX.literal(Numbers.decimal(0, scale), BigDecimal.ONE.movePointLeft(scale));
        String result = LocalForm.cast("CAST(" + quotient + " AS DECIMAL(38,0)) * " + unit, call.type());
        String limit = powerOfTen(Numbers.MAX_DIGITS - shift);
        return call.type(0).precision() + shift <= Numbers.MAX_DIGITS
                ? result
                : LocalForm.unless(dividend + " >= " + limit + " OR " + dividend + " <= -" + limit, result);
    }

    private static String unscaled(String operand, DataType type) {
        return LocalForm.cast(type.scale() == 0 ? operand : digitsOf(operand), LARGEINT);
    }

    /** A pattern for the digits of an exact number as text, without the point. */
    static String digitsOf(String operand) {
        return "replace(CAST(" + operand + " AS VARCHAR), '.', '')";
    }

    private static String powerOfTen(int exponent) {
        return LocalForm.cast("'1" + "0".repeat(exponent) + "'", LARGEINT);
    }

    private static String mod(Invocation call) {
        if (!resultHoldsOperands(call)) {
            return LocalForm.JAVA;
        }
        // DuckDB takes the smallest integer % -1 for an overflow.
        return Numbers.isWhole(call.type())
                ? "{0} % CASE WHEN {1} = -1 THEN CAST(1 AS TINYINT) ELSE nullif({1}, 0) END"
                : "CAST({0} AS {type}) % nullif(CAST({1} AS {type}), CAST(0 AS {type}))";
    }
}
