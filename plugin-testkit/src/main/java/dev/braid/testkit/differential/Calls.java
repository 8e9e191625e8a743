package dev.braid.testkit.differential;

import dev.braid.function.Coercions;
import dev.braid.function.Environment;
import dev.braid.function.Functions;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Aggregation;
import dev.braid.remote.Expression.Call;
import dev.braid.remote.Expression.Literal;
import dev.braid.spi.Family;
import dev.braid.spi.Invocation;
import dev.braid.spi.Pushdown;
import dev.braid.spi.Pushdown.Entry;
import dev.braid.spi.Syntax;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Spells calls of whitelist entries, and types them as the engine would. */
final class Calls {
    /** Calls that every source meets, whether or not it takes them. */
    static final List<Entry> EVERYDAY = everyday();

    private static final Environment ENVIRONMENT = new Environment(ZoneOffset.UTC, Instant.EPOCH, "tester", null, null);
    private static final Map<String, String> OPERATORS = Map.of(
            "add", "({0} + {1})",
            "subtract", "({0} - {1})",
            "multiply", "({0} * {1})",
            "divide", "({0} / {1})",
            "int_divide", "({0} DIV {1})",
            "mod", "({0} % {1})",
            "negate", "(- {0})",
            "like", "({0} LIKE {1})",
            "regexp", "({0} REGEXP {1})",
            "xor", "({0} XOR {1})");
    private static final Set<String> GIVEN_THE_ZONE = Set.of("from_unixtime", "unix_timestamp");
    private static final Set<String> CASTS = Set.of("cast", "try_cast");
    private static final Set<String> ORDER_DEPENDENT =
            Set.of("any_value", "min_by", "max_by", "group_concat", "collect_list", "collect_set", "array_agg");
    private static final List<DataType> CAST_TARGETS = List.of(
            DataType.BOOLEAN,
            DataType.TINYINT,
            DataType.SMALLINT,
            DataType.INT,
            DataType.BIGINT,
            DataType.LARGEINT,
            DataType.FLOAT,
            DataType.DOUBLE,
            DataType.decimal(5, 1),
            DataType.decimal(20, 0),
            DataType.decimal(30, 8),
            DataType.decimal(38, 10),
            DataType.DATE,
            DataType.datetime(0),
            DataType.datetime(3),
            DataType.datetime(6),
            DataType.varchar(2),
            DataType.varchar(40),
            DataType.STRING);

    private Calls() {}

    private static List<Entry> everyday() {
        Pushdown.Builder calls = Pushdown.standard();
        for (String name : List.of("add", "subtract", "multiply", "divide", "mod")) {
            calls.function(name, Family.EXACT_NUMBER, Family.EXACT_NUMBER).as(name);
        }
        for (String name : List.of("sum", "avg", "abs")) {
            calls.function(name, Family.EXACT_NUMBER).as(name);
        }
        for (String name : List.of("min", "max")) {
            calls.function(name, Family.ANY).as(name);
        }
        calls.function("cast", Family.EXACT_NUMBER)
                .returning(Family.EXACT_NUMBER)
                .as("cast");
        calls.function("cast", Family.TEMPORAL).returning(Family.TEMPORAL).as("cast");
        calls.function("cast", Family.TEXT).returning(Family.TEXT).as("cast");
        calls.function("length", Family.TEXT).as("length");
        calls.function("upper", Family.TEXT).as("upper");
        calls.function("concat", Family.TEXT, Family.TEXT).as("concat");
        calls.function("like", Family.TEXT, Family.TEXT).as("like");
        calls.function("year", Family.TEMPORAL).as("year");
        return calls.build().entries();
    }

    static Term countOfRows() {
        return new Term("count(*)", List.of(), Functions.aggregate("count", List.of(), false, List.of()));
    }

    static boolean isAggregate(Entry entry) {
        return Functions.role(entry.name()).equals(Optional.of(Functions.Role.AGGREGATE));
    }

    /** Whether the entry is a function of Braid whose answer does not depend on the order of the rows. */
    static boolean isRepeatable(Entry entry) {
        return isKnown(entry)
                && !ORDER_DEPENDENT.contains(entry.name())
                && !Functions.role(entry.name()).equals(Optional.of(Functions.Role.WINDOW));
    }

    static boolean isKnown(Entry entry) {
        return CASTS.contains(entry.name()) || Functions.role(entry.name()).isPresent();
    }

    /** The parameters that a query gives, which leaves out the time zone that the engine adds. */
    static List<Family> parameters(Entry entry, Dice dice) {
        List<Family> parameters = new ArrayList<>(entry.parameters());
        if (GIVEN_THE_ZONE.contains(entry.name()) && !parameters.isEmpty()) {
            parameters.remove(parameters.size() - 1);
        } else if (entry.variadic()) {
            parameters.addAll(Collections.nCopies(1 + dice.below(2), parameters.get(parameters.size() - 1)));
        }
        return parameters;
    }

    /** The call, unless Braid refuses these arguments or can answer without reading a row. */
    static Optional<Term> of(Entry entry, List<Term> arguments, Dice dice) {
        try {
            Term call = CASTS.contains(entry.name())
                    ? cast(entry, arguments.get(0), dice)
                    : function(entry, arguments, dice);
            boolean varies = call.meaning() instanceof Call resolved && !Functions.isDeterministic(resolved);
            return varies || call.meaning() instanceof Literal ? Optional.empty() : Optional.of(call);
        } catch (BraidException refused) {
            return Optional.empty();
        }
    }

    /** Whether the source would get this call by way of this entry. */
    static boolean reaches(Term call, Entry entry, Syntax syntax) {
        Expression meaning = call.meaning();
        String name =
                meaning instanceof Call scalar ? scalar.name() : meaning instanceof Aggregation many ? many.name() : "";
        List<Invocation.Operand> operands = meaning.children().stream()
                .map(child -> new Invocation.Operand(
                        "x", child.type(), child instanceof Literal given ? given.value() : null))
                .toList();
        Invocation invocation = new Invocation(operands, call.type(), syntax.castType(call.type()), Map.of());
        return name.equals(entry.name())
                && entry.accepts(invocation)
                && entry.template().render(invocation) != null;
    }

    private static Term cast(Entry entry, Term value, Dice dice) {
        List<DataType> targets =
                CAST_TARGETS.stream().filter(entry.result()::has).toList();
        DataType target = targets.isEmpty() ? value.type() : dice.pick(targets);
        Expression meaning = entry.name().equals("cast")
                ? Coercions.cast(value.meaning(), target)
                : Coercions.tryCast(value.meaning(), target);
        return new Term(entry.name() + "({0} AS " + target + ")", List.of(value), meaning);
    }

    private static Term function(Entry entry, List<Term> arguments, Dice dice) {
        List<Expression> meanings = arguments.stream().map(Term::meaning).toList();
        String slots = IntStream.range(0, arguments.size())
                .mapToObj(at -> "{" + at + "}")
                .collect(Collectors.joining(", "));
        if (isAggregate(entry)) {
            boolean distinct = arguments.size() == 1 && dice.chance(30);
            String inside = arguments.isEmpty() ? "*" : (distinct ? "DISTINCT " : "") + slots;
            return new Term(
                    entry.name() + "(" + inside + ")",
                    arguments,
                    Functions.aggregate(entry.name(), meanings, distinct, List.of()));
        }
        String pattern = OPERATORS.getOrDefault(entry.name(), entry.name() + "(" + slots + ")");
        return new Term(pattern, arguments, Functions.call(entry.name(), meanings, ENVIRONMENT));
    }
}
