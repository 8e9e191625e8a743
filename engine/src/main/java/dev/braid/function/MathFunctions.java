package dev.braid.function;

import static dev.braid.function.Parameter.EXACT;
import static dev.braid.function.Parameter.INTEGER;
import static dev.braid.function.Parameter.REAL;
import static dev.braid.spi.data.DataType.DOUBLE;
import static dev.braid.spi.data.DataType.TINYINT;

import dev.braid.function.Definition.Trait;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Literal;
import dev.braid.spi.Invocation;
import dev.braid.spi.data.DataType;
import java.math.RoundingMode;
import java.util.List;

/** The functions of numbers. Outside its domain a function gives NULL. */
final class MathFunctions {
    private MathFunctions() {}

    static void define(Table table) {
        table.scalar("abs", EXACT)
                .gives(a -> Numbers.widened(a.get(0).type()))
                .local("abs(CAST({0} AS {type}))")
                .java(a -> a.decimal(0).abs());
        table.scalar("abs", REAL).local("abs({0})").java(a -> Math.abs(a.real(0)));
        for (Parameter number : List.of(EXACT, REAL)) {
            table.scalar("sign", number).gives(TINYINT).local("CASE WHEN {0} > 0 THEN 1 ELSE sign({0}) END");
            table.scalar("positive", number).means((a, environment) -> a.get(0));
            table.scalar("pmod", number, number).means(MathFunctions::positiveMod);
        }
        rounding(table, "round", "round", RoundingMode.HALF_UP).alias("dround");
        rounding(table, "round_bankers", "", RoundingMode.HALF_EVEN);
        rounding(table, "truncate", "trunc", RoundingMode.DOWN);
        rounding(table, "floor", "floor", RoundingMode.FLOOR).alias("dfloor");
        rounding(table, "ceil", "ceil", RoundingMode.CEILING).alias("ceiling", "dceil");
        powers(table);
        angles(table);
        table.scalar("rand").alias("random").with(Trait.RANDOM).gives(DOUBLE).local("random()");
    }

    private static void powers(Table table) {
        table.scalar("pow", REAL, REAL)
                .alias("power")
                .with(Trait.INEXACT)
                .local(Operators.unlessInfinite("pow({0}, {1})"))
                .java(a -> Numbers.finite(Math.pow(a.real(0), a.real(1)), a.real(0), a.real(1)));
        table.scalar("exp", REAL)
                .with(Trait.INEXACT)
                .local(Operators.unlessInfinite("exp({0})"))
                .java(a -> Numbers.finite(Math.exp(a.real(0)), a.real(0)));
        table.scalar("sqrt", REAL).local("CASE WHEN {0} >= 0 THEN sqrt({0}) END");
        table.scalar("cbrt", REAL).local("cbrt({0})");
        for (String name : List.of("ln", "log2", "log10")) {
            table.scalar(name, REAL).local("CASE WHEN {0} > 0 THEN " + name + "({0}) END");
        }
        table.scalar("log", REAL).means((a, environment) -> Functions.call("ln", a, environment));
        table.scalar("log", REAL, REAL).local("CASE WHEN {0} > 0 AND {0} <> 1 AND {1} > 0 THEN ln({1}) / ln({0}) END");
        table.scalar("e").means((a, environment) -> Literal.of(Math.E));
    }

    private static void angles(Table table) {
        table.scalar("pi").means((a, environment) -> Literal.of(Math.PI));
        for (String name : List.of("sin", "cos", "tan", "atan", "sinh", "cosh", "tanh", "degrees", "radians")) {
            table.scalar(name, REAL).local(name + "({0})");
        }
        for (String name : List.of("asin", "acos")) {
            table.scalar(name, REAL).local("CASE WHEN abs({0}) <= 1 THEN " + name + "({0}) END");
        }
        table.scalar("cot", REAL).local("cot(nullif({0}, 0))");
        table.scalar("atan2", REAL, REAL).local("atan2({0}, {1})");
    }

    /** Defines a way to round, which DuckDB has under some name or, if that is empty, lacks. */
    private static Definition rounding(Table table, String name, String local, RoundingMode mode) {
        table.scalar(name, EXACT)
                .optional(INTEGER)
                .gives(a -> roundedType(a, mode))
                .local(call -> roundExact(call, local))
                .java(a -> Numbers.rounded(a.decimal(0), a.integer(1, 0), mode));
        return table.scalar(name, REAL)
                .optional(INTEGER)
                .local(call -> roundReal(call, local))
                .java(a -> roundReal(a.real(0), a.integer(1, 0), mode));
    }

    private static DataType roundedType(List<Expression> arguments, RoundingMode mode) {
        DataType type = arguments.get(0).type();
        int carry = mode == RoundingMode.DOWN ? 0 : 1;
        if (Numbers.isWhole(type)) {
            return arguments.size() == 1 || carry == 0 ? type : Numbers.widened(type);
        }
        long digits = type.scale();
        if (arguments.size() == 1) {
            digits = 0;
        } else if (arguments.get(1) instanceof Literal literal && literal.value() instanceof Number constant) {
            digits = Math.max(0, Math.min(digits, constant.longValue()));
        }
        return Numbers.decimal(type.wholeDigits() + carry, (int) digits);
    }

    private static String roundExact(Invocation call, String function) {
        long digits = digits(call);
        if (digits >= call.type(0).scale() || (digits >= 0 && function.equals("round"))) {
            // A cast to a smaller scale rounds half away from zero.
            return "{0}";
        }
        return digits == 0 && !function.isEmpty() ? function + "({0})" : LocalForm.JAVA;
    }

    private static String roundReal(Invocation call, String function) {
        long digits = digits(call);
        if (digits == 0 && !function.isEmpty()) {
            return function + "({0})";
        } else if (digits > 0 && digits <= 10 && function.equals("round")) {
            // Away from a tie, the error of the multiplication cannot change the way that a number is rounded.
            String shifted = "{0} * 1e" + digits;
            return LocalForm.unless(
                    "abs(%1$s) > 1e12 OR abs(%1$s - round(%1$s)) > 0.49".formatted(shifted),
                    "round(" + shifted + ") / 1e" + digits);
        }
        return LocalForm.JAVA;
    }

    private static double roundReal(double number, long digits, RoundingMode mode) {
        return Double.isFinite(number)
                ? Numbers.finite(Numbers.rounded(Numbers.digits(number, DOUBLE), digits, mode)
                        .doubleValue())
                : number;
    }

    /** The digits to round to, or -1 if they are not constant. */
    private static long digits(Invocation call) {
        return call.operands().size() == 1 ? 0 : call.constant(1) instanceof Number digits ? digits.longValue() : -1;
    }

    private static Expression positiveMod(List<Expression> arguments, Environment environment) {
        Expression divisor = arguments.get(1);
        Expression remainder = Functions.call("mod", arguments, environment);
        Expression shifted = Functions.call("add", List.of(remainder, divisor), environment);
        return Functions.call("mod", List.of(shifted, divisor), environment);
    }
}
