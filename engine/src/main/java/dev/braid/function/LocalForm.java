package dev.braid.function;

import static java.util.Objects.requireNonNull;

import dev.braid.function.Functions.Role;
import dev.braid.spi.Invocation;
import dev.braid.spi.Invocation.Operand;
import dev.braid.spi.data.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes a call for DuckDB from its definition's pattern, and casts it to the result's type.
 *
 * <p>A scalar pattern has {@code {0}}, {@code {*}} and {@code {type}} as in {@link Invocation#fill}, and {@link #JAVA}.
 * It may name an operand many times: the operands are then bound to a lambda's parameters, so that each is written and
 * computed once, however deeply calls nest.
 */
final class LocalForm {
    /** The result of the function's Java code. */
    static final String JAVA = "{java}";

    private static final Pattern OPERAND = Pattern.compile("\\{(\\d+)}");

    private LocalForm() {}

    /** A pattern that is DuckDB's own SQL, and Java for the rare operands that pass a test. */
    static String unless(String test, String sql) {
        return "CASE WHEN " + test + " THEN " + JAVA + " ELSE " + sql + " END";
    }

    /** A pattern whose value is cast to a type. */
    static String cast(String sql, DataType type) {
        return "CAST(" + sql + " AS " + LocalSyntax.nameOf(type) + ")";
    }

    /** A pattern made of one part for each operand from some position on. The part calls its operand {@code {}}. */
    static String each(Invocation call, int from, String part, String separator) {
        return IntStream.range(from, call.operands().size())
                .mapToObj(i -> part.replace("{}", "{" + i + "}"))
                .collect(Collectors.joining(separator));
    }

    /** A pattern that is NULL if any operand is. */
    static String strict(Invocation call, String sql) {
        return "CASE WHEN " + each(call, 0, "{} IS NOT NULL", " AND ") + " THEN " + sql + " END";
    }

    /** The SQL of a scalar function of other SQL. */
    static String of(String name, DataType type, Operand... operands) {
        return render(name, new Invocation(List.of(operands), type, LocalSyntax.nameOf(type), Map.of()));
    }

    static String render(String name, Invocation call) {
        List<DataType> types = call.operands().stream().map(Operand::type).toList();
        Definition form = Section.resolved(name, types);
        if (form.role() != Role.SCALAR) {
            String sql = call.fill(form.pattern(call));
            if (sql == null) {
                throw Functions.invalid(name + " cannot have "
                        + String.join(" with ", new TreeSet<>(call.clauses().keySet()))
                                .toUpperCase(Locale.ROOT));
            }
            return cast(sql, call.type());
        }
        // DuckDB's date functions cannot work on nanoseconds.
        boolean nanos = LocalSyntax.isNanos(call.type()) || types.stream().anyMatch(LocalSyntax::isNanos);
        String pattern = nanos && form.hasJava() ? JAVA : form.pattern(call);
        if (pattern.contains(JAVA)) {
            pattern = pattern.replace(JAVA, JavaCall.pattern(name, types, call.type()));
        }
        pattern = pattern.replace("{*}", each(call, 0, "{}", ", ")).replace("{type}", LocalSyntax.nameOf(call.type()));
        return cast(fill(pattern, call.operands()), call.type());
    }

    private static String fill(String pattern, List<Operand> operands) {
        List<String> texts = new ArrayList<>();
        operands.forEach(operand -> texts.add(requireNonNull(operand.sql())));
        StringJoiner parameters = new StringJoiner(", ");
        StringJoiner bound = new StringJoiner(", ");
        if (repeatsAnOperand(pattern, operands)) {
            for (int i = 0; i < texts.size(); i++) {
                if (operands.get(i).constant() == null) {
                    parameters.add("p" + i);
                    bound.add(texts.set(i, "p" + i));
                }
            }
        }
        String sql = OPERAND.matcher(pattern)
                .replaceAll(operand -> Matcher.quoteReplacement(texts.get(Integer.parseInt(operand.group(1)))));
        return bound.length() == 0 ? sql : "invoke(lambda " + parameters + ": " + sql + ", " + bound + ")";
    }

    private static boolean repeatsAnOperand(String pattern, List<Operand> operands) {
        Set<Integer> seen = new HashSet<>();
        return OPERAND.matcher(pattern)
                .results()
                .map(operand -> Integer.valueOf(operand.group(1)))
                .anyMatch(position -> operands.get(position).constant() == null && !seen.add(position));
    }
}
