package dev.braid.function;

import static dev.braid.function.Parameter.ARRAY;
import static dev.braid.function.Parameter.ARRAY_OF_T;
import static dev.braid.function.Parameter.INTEGER;
import static dev.braid.function.Parameter.T;
import static dev.braid.function.Parameter.TEXT;
import static dev.braid.spi.data.DataType.BIGINT;
import static dev.braid.spi.data.DataType.BOOLEAN;
import static dev.braid.spi.data.DataType.STRING;

import dev.braid.function.Definition.Trait;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Aggregation;
import dev.braid.remote.Expression.Literal;
import dev.braid.spi.Invocation;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The functions of arrays. Positions count from 1, and from the end if they are negative. */
final class ArrayFunctions {
    private ArrayFunctions() {}

    static void define(Table table) {
        table.scalar("array")
                .optional(T)
                .variadic()
                .with(Trait.TAKES_NULLS)
                .gives(a ->
                        DataType.array(a.isEmpty() ? DataType.NULL : a.get(0).type()))
                .local("[{*}]")
                .java(Arguments::values);
        table.scalar("split_by_string", TEXT, TEXT)
                .gives(DataType.array(STRING))
                .local(
                        "CASE WHEN {0} = '' AND {1} IS NOT NULL THEN [] WHEN {1} IS NOT NULL THEN string_split({0}, {1}) END");
        table.scalar("array_join", ARRAY, TEXT)
                .optional(TEXT)
                .arranged(ArrayFunctions::withTextElements)
                .gives(STRING)
                .java(ArrayFunctions::join);
        searches(table);
        summaries(table);
        changes(table);
    }

    private static void searches(Table table) {
        table.scalar("array_size", ARRAY)
                .alias("size", "cardinality")
                .gives(BIGINT)
                .local("len({0})");
        table.scalar("element_at", ARRAY, INTEGER)
                .gives(ArrayFunctions::element)
                .local("list_extract({0}, {1})");
        table.scalar("array_contains", ARRAY_OF_T, T)
                .with(Trait.TAKES_NULLS)
                .gives(BOOLEAN)
                .local(ofArray("list_position({0}, {1}) IS NOT NULL"));
        table.scalar("array_position", ARRAY_OF_T, T)
                .with(Trait.TAKES_NULLS)
                .gives(BIGINT)
                .local(ofArray("coalesce(list_position({0}, {1}), 0)"));
        table.scalar("arrays_overlap", ARRAY_OF_T, ARRAY_OF_T).gives(BOOLEAN).local("list_has_any({0}, {1})");
    }

    private static void summaries(Table table) {
        table.scalar("array_min", ARRAY).gives(ArrayFunctions::element).local("list_min({0})");
        table.scalar("array_max", ARRAY).gives(ArrayFunctions::element).local("list_max({0})");
        for (String aggregate : List.of("sum", "avg")) {
            table.scalar("array_" + aggregate, ARRAY)
                    .arranged(a -> List.of(Coercions.cast(
                            a.get(0),
                            DataType.array(over(aggregate, a).arguments().get(0).type()))))
                    .gives(a -> over(aggregate, a).type())
                    .java(a -> total(a, aggregate.equals("avg")));
        }
    }

    private static void changes(Table table) {
        table.scalar("array_sort", ARRAY).local("list_sort({0}, 'ASC', 'NULLS FIRST')");
        table.scalar("array_reverse_sort", ARRAY).local("list_sort({0}, 'DESC', 'NULLS LAST')");
        table.scalar("array_distinct", ARRAY).local(distinct("TRUE"));
        table.scalar("array_intersect", ARRAY_OF_T, ARRAY_OF_T)
                .local(ofBoth(distinct("list_position({1}, e) IS NOT NULL")));
        table.scalar("array_except", ARRAY_OF_T, ARRAY_OF_T).local(ofBoth(distinct("list_position({1}, e) IS NULL")));
        table.scalar("array_union", ARRAY_OF_T, ARRAY_OF_T)
                .means((a, environment) -> Functions.call(
                        "array_distinct", List.of(Functions.call("array_concat", a, environment)), environment));
        table.scalar("array_concat", ARRAY_OF_T).variadic().local(call -> LocalForm.each(call, 0, "{}", " || "));
        table.scalar("array_remove", ARRAY_OF_T, T).local(ofBoth("list_filter({0}, lambda e: e IS DISTINCT FROM {1})"));
        table.scalar("array_pushback", ARRAY_OF_T, T)
                .alias("array_append")
                .with(Trait.TAKES_NULLS)
                .local(ofArray("list_append({0}, {1})"));
        table.scalar("array_pushfront", ARRAY_OF_T, T).with(Trait.TAKES_NULLS).local(ofArray("list_prepend({1}, {0})"));
        table.scalar("array_slice", ARRAY, INTEGER).optional(INTEGER).java(ArrayFunctions::slice);
    }

    private static DataType element(List<Expression> arguments) {
        DataType type = arguments.get(0).type();
        return type.kind() == Kind.ARRAY ? type.elementType() : type;
    }

    private static String ofArray(String sql) {
        return "CASE WHEN {0} IS NOT NULL THEN " + sql + " END";
    }

    private static Function<Invocation, String> ofBoth(String sql) {
        return call -> LocalForm.strict(call, sql);
    }

    /** The first of each distinct element {@code e} that passes a test. */
    private static String distinct(String test) {
        return "list_filter({0}, lambda e, i: list_position({0}, e) = i AND " + test + ")";
    }

    private static List<Expression> withTextElements(List<Expression> arguments) {
        List<Expression> all = new ArrayList<>(arguments);
        all.set(0, Coercions.cast(all.get(0), DataType.array(STRING)));
        return all;
    }

    /** An aggregate of an array's elements, for its types. */
    private static Aggregation over(String aggregate, List<Expression> arguments) {
        return Functions.aggregate(aggregate, List.of(new Literal(null, element(arguments))), false, List.of());
    }

    private static List<?> items(Arguments a) {
        return (List<?>) a.value(0);
    }

    private static String join(Arguments a) {
        return items(a).stream()
                .filter(item -> item != null || a.count() > 2)
                .map(item -> item == null ? a.text(2) : (String) item)
                .collect(Collectors.joining(a.text(1)));
    }

    private static @Nullable Object total(Arguments a, boolean mean) {
        DataType type = a.type(0).elementType();
        List<?> numbers = items(a).stream().filter(Objects::nonNull).toList();
        int divisor = mean ? numbers.size() : 1;
        if (numbers.isEmpty()) {
            return null;
        } else if (type.isFloating()) {
            return numbers.stream().map(Double.class::cast).reduce(0.0, Double::sum) / divisor;
        }
        BigDecimal sum =
                numbers.stream().map(number -> Numbers.digits(number, type)).reduce(BigDecimal.ZERO, BigDecimal::add);
        return Numbers.mean(sum, divisor, a.result());
    }

    private static List<?> slice(Arguments a) {
        int size = items(a).size();
        long start = a.integer(1) > 0 ? a.integer(1) - 1 : size + a.integer(1);
        long count = a.integer(2, size);
        return start < 0 || start >= size || count <= 0
                ? List.of()
                : items(a).subList((int) start, (int) (start + Math.min(count, size - start)));
    }
}
