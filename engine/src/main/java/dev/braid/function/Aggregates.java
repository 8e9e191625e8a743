package dev.braid.function;

import static dev.braid.function.Parameter.ANY;
import static dev.braid.function.Parameter.CONDITION;
import static dev.braid.function.Parameter.EXACT;
import static dev.braid.function.Parameter.INTEGER;
import static dev.braid.function.Parameter.REAL;
import static dev.braid.function.Parameter.TEXT;
import static dev.braid.function.Parameter.WHOLE;
import static dev.braid.spi.data.DataType.BIGINT;
import static dev.braid.spi.data.DataType.DOUBLE;
import static dev.braid.spi.data.DataType.LARGEINT;
import static dev.braid.spi.data.DataType.STRING;

import dev.braid.function.Definition.Trait;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Aggregation;
import dev.braid.remote.Expression.Literal;
import dev.braid.spi.Invocation;
import dev.braid.spi.Invocation.Operand;
import dev.braid.spi.data.DataType;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The aggregates. All skip NULL but {@code array_agg}, and all can have OVER but {@code grouping}. */
final class Aggregates {
    private static final int MIN_AVERAGE_SCALE = 4;

    private static final String VALUES = "list({distinct} {0} {order}) FILTER (WHERE {0} IS NOT NULL) {over}";

    private Aggregates() {}

    static void define(Table table) {
        table.aggregate("count").gives(BIGINT).local("count(*) {over}");
        table.aggregate("count", ANY).variadic().gives(BIGINT).local(Aggregates::count);
        table.aggregate("sum", EXACT)
                .gives(arguments -> total(arguments.get(0).type()))
                .local(Aggregates::sum);
        table.aggregate("sum", REAL).local(call -> finite("sum"));
        table.aggregate("avg", EXACT)
                .gives(arguments -> mean(arguments.get(0).type()))
                .local(Aggregates::average);
        table.aggregate("avg", REAL).local(call -> finite("avg"));
        table.scalar("finite_aggregate", REAL, REAL)
                .with(Trait.INTERNAL)
                .local(Operators.unlessInfinite("{0}"))
                .java(a -> Numbers.finite(a.real(0), a.real(1)));
        table.scalar("mean_of_digits", TEXT, INTEGER)
                .with(Trait.INTERNAL)
                .java(a -> Numbers.mean(new BigDecimal(a.text(0)), a.integer(1), a.result()));

        for (String name : List.of("min", "max", "any_value")) {
            table.aggregate(name, ANY).with(Trait.IGNORES_DUPLICATES).local(call(name));
        }
        table.aggregate("min_by", ANY, ANY).with(Trait.IGNORES_DUPLICATES).local(call("arg_min_null"));
        table.aggregate("max_by", ANY, ANY).with(Trait.IGNORES_DUPLICATES).local(call("arg_max_null"));
        table.aggregate("count_if", CONDITION).gives(BIGINT).local("count({distinct} nullif({0}, FALSE)) {over}");
        table.aggregate("approx_count_distinct", ANY)
                .alias("ndv", "multi_distinct_count")
                .with(Trait.DISTINCT)
                .gives(BIGINT)
                .local(call("count"));
        table.aggregate("bool_and", CONDITION).local(call("bool_and"));
        table.aggregate("bool_or", CONDITION).local(call("bool_or"));
        table.aggregate("group_bit_and", WHOLE).local(call("bit_and"));
        table.aggregate("group_bit_or", WHOLE).local(call("bit_or"));
        table.aggregate("group_bit_xor", WHOLE).local(call("bit_xor"));
        table.aggregate("grouping", ANY)
                .variadic()
                .alias("grouping_id")
                .gives(BIGINT)
                .local("grouping({*})");
        statistics(table);
        collections(table);
    }

    private static void statistics(Table table) {
        table.aggregate("stddev", REAL).alias("stddev_pop", "std").local(call -> finite("stddev_pop"));
        table.aggregate("stddev_samp", REAL).local(call -> finite("stddev_samp"));
        table.aggregate("variance", REAL).alias("var_pop", "variance_pop").local(call -> finite("var_pop"));
        table.aggregate("var_samp", REAL).alias("variance_samp").local(call -> finite("var_samp"));
        table.aggregate("covar", REAL, REAL).alias("covar_pop").local(call("covar_pop"));
        table.aggregate("covar_samp", REAL, REAL).local(call("covar_samp"));
        table.aggregate("corr", REAL, REAL).local("nullif(" + call("corr") + ", CAST('NaN' AS DOUBLE))");
        table.aggregate("median", REAL).local(call("median"));
        table.aggregate("percentile", REAL, REAL)
                .alias("percentile_approx")
                .arranged(Aggregates::withFraction)
                .local(call("quantile_cont"));
    }

    private static void collections(Table table) {
        table.aggregate("group_concat", ANY)
                .optional(TEXT)
                .with(Trait.ORDERED)
                .arranged(Aggregates::withSeparator)
                .gives(STRING)
                .local(Aggregates::concatenation);
        list(table, "collect_list").alias("group_array").local("coalesce(" + VALUES + ", [])");
        list(table, "collect_set")
                .alias("group_uniq_array")
                .with(Trait.DISTINCT)
                .local("coalesce(" + VALUES + ", [])");
        list(table, "array_agg").local("coalesce(list({distinct} {0} {order}) {over}, [])");
    }

    /** Refuses the calls that fit a signature and yet have no meaning. */
    static Aggregation checked(Aggregation call) {
        if (call.name().equals("count") && call.arguments().size() > 1 && !call.distinct()) {
            throw Functions.invalid("count takes several arguments only with DISTINCT");
        }
        if (call.distinct()
                && !call.order().stream().allMatch(key -> call.arguments().contains(key.value()))) {
            throw Functions.invalid(call.name() + " with DISTINCT can be ordered only by its argument");
        }
        return call;
    }

    private static String call(String function) {
        return function + "({distinct} {*}) {over}";
    }

    private static Definition list(Table table, String name) {
        return table.aggregate(name, ANY)
                .with(Trait.ORDERED)
                .gives(arguments -> DataType.array(arguments.get(0).type()));
    }

    private static DataType total(DataType type) {
        return type.isInteger()
                ? BIGINT
                : type.equals(LARGEINT) ? type : DataType.decimal(Numbers.MAX_DIGITS, type.scale());
    }

    private static DataType mean(DataType type) {
        return Numbers.isWhole(type)
                ? DOUBLE
                : DataType.decimal(Numbers.MAX_DIGITS, Math.max(type.scale(), MIN_AVERAGE_SCALE));
    }

    private static String count(Invocation call) {
        return call.operands().size() == 1
                ? call("count")
                : "count({distinct} invoke(lambda r: CASE WHEN "
                        + IntStream.rangeClosed(1, call.operands().size())
                                .mapToObj(field -> "r[" + field + "] IS NOT NULL")
                                .collect(Collectors.joining(" AND "))
                        + " THEN r END, row({*}))) {over}";
    }

    /** A running total of LARGEINT may overflow where the sum does not, so it has no limit. */
    private static String sum(Invocation call) {
        return call.type().equals(LARGEINT)
                ? LocalForm.of("cast", LARGEINT, new Operand(unlimitedSum(call.type()), STRING, null))
                : call("sum");
    }

    /** A pattern for the text of an exact sum of any size. */
    private static String unlimitedSum(DataType type) {
        String digits = Numbers.isWhole(type) ? "{0}" : Operators.digitsOf("{0}");
        return "(CAST(sum({distinct} CAST(" + digits + " AS BIGNUM)) {over} AS VARCHAR) || 'e-" + type.scale() + "')";
    }

    /** An aggregate of DOUBLE that fails if it is infinite and none of its values is. */
    private static String finite(String function) {
        return LocalForm.of(
                "finite_aggregate",
                DOUBLE,
                new Operand(call(function), DOUBLE, null),
                new Operand("max(abs({0})) {over}", DOUBLE, null));
    }

    /** An exact sum and then one division, so that the order of the rows does not matter. */
    private static String average(Invocation call) {
        DataType type = call.type(0);
        Operand count = new Operand(call("count"), BIGINT, null);
        if (type.isInteger()) {
            return "CAST(" + call("sum") + " AS DOUBLE) / nullif(" + count.sql() + ", 0)";
        } else if (Functions.isSummable(type)) {
            return LocalForm.of("divide", call.type(), new Operand(call("sum"), total(type), null), count);
        }
        return LocalForm.of("mean_of_digits", call.type(), new Operand(unlimitedSum(type), STRING, null), count);
    }

    private static List<Expression> withFraction(List<Expression> arguments) {
        double fraction = (Double) Functions.constant(arguments.get(1), DOUBLE, "The fraction of percentile");
        if (fraction >= 0 && fraction <= 1) {
            return arguments;
        }
        throw Functions.invalid("The fraction of percentile must be from 0 to 1, not " + fraction);
    }

    private static List<Expression> withSeparator(List<Expression> arguments) {
        Object separator = arguments.size() == 1
                ? ","
                : Functions.constant(arguments.get(1), STRING, "The separator of group_concat");
        return List.of(arguments.get(0), Literal.of(separator));
    }

    /** Other values than text are cast after they are collected, so that DISTINCT can go with their own order. */
    private static String concatenation(Invocation call) {
        return call.type(0).isText()
                ? "string_agg({distinct} {0}, {1} {order}) {over}"
                : "array_to_string(list_transform(" + VALUES + ", lambda v: "
                        + LocalForm.of("cast", STRING, new Operand("v", call.type(0), null)) + "), {1})";
    }
}
