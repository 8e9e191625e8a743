package dev.braid.testkit.differential;

import dev.braid.function.Coercions;
import dev.braid.spi.Family;
import dev.braid.spi.Pushdown.Entry;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.Values;
import dev.braid.testkit.source.AwkwardValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Generates expressions over the columns of some of a dataset's tables. */
final class Terms {
    private static final int ATTEMPTS = 15;
    private static final List<Family> COMPARABLE = List.of(
            Family.EXACT_NUMBER,
            Family.INTEGER,
            Family.TEXT,
            Family.TEXT,
            Family.TEMPORAL,
            Family.DOUBLE,
            Family.FLOAT,
            Family.BOOLEAN);
    private static final List<DataType> CONSTANT_TYPES = List.of(
            DataType.BOOLEAN,
            DataType.BIGINT,
            DataType.LARGEINT,
            DataType.decimal(12, 3),
            DataType.FLOAT,
            DataType.DOUBLE,
            DataType.STRING,
            DataType.DATE,
            DataType.datetime(6));
    /** A large integer would make these build gigabytes of text. */
    private static final Set<String> SIZED = Set.of("repeat", "space", "lpad", "rpad", "array_repeat", "array_range");

    private static final List<String> FORMATS =
            List.of("%Y-%m-%d", "%Y%m", "%H:%i:%s", "%Y-%m-%d %T.%f", "%y/%c/%e", "%j %W %M", "%d%%");
    /** Second arguments that mean something to a function. */
    private static final Map<String, List<String>> PATTERNS = Map.of(
            "like",
                    List.of(
                            "a%",
                            "A%", "%b", "%a%", "_", "__", "a_", "a", "a ", "", "%", "%\\%", "a\\_c", "%\\\\%", "[a]",
                            "é%", "_😀_"),
            "regexp", List.of("^a", "b$", "[a-c]+", "^.$", "\\d", "A|B"),
            "date_trunc", List.of("year", "quarter", "month", "week", "day", "hour", "minute", "second"),
            "date_format", FORMATS,
            "from_unixtime", FORMATS);

    private final Dataset data;
    private final List<String> tables;
    private final List<Entry> entries;
    private final Dice dice;

    Terms(Dataset data, List<String> tables, List<Entry> entries, Dice dice) {
        this.data = data;
        this.tables = tables;
        this.entries = entries;
        this.dice = dice;
    }

    /** The same generator over other tables. */
    Terms over(String... others) {
        return new Terms(data, List.of(others), entries, dice);
    }

    /** A family whose members can be compared with each other, and of which the tables have a column. */
    Family comparableFamily() {
        return dice.pick(
                COMPARABLE.stream().filter(family -> !fields(family).isEmpty()).toList());
    }

    /** An expression of a family, with at most so many levels of calls. It reads a column if the family has one. */
    Term value(Family family, int depth) {
        if (depth > 0 && dice.chance(15) && family != Family.ANY && family != Family.ARRAY) {
            return conditional(family, depth - 1);
        }
        for (int attempt = 0; depth > 0 && attempt < ATTEMPTS; attempt++) {
            Entry entry = dice.pick(entries);
            Optional<Term> call = Calls.isAggregate(entry) ? Optional.empty() : call(entry, dice.below(depth));
            if (call.filter(term -> isIn(family, term.type())).isPresent()) {
                return call.orElseThrow();
            }
        }
        List<Dataset.Field> fields = fields(family);
        if (fields.isEmpty()) {
            return family == Family.BOOLEAN
                    ? Term.condition("({0} > 0)", data.smallInteger(dice.pick(tables)))
                    : constant(family);
        }
        return dice.pick(fields).of(dice.pick(tables));
    }

    /** An aggregate whose value, but for the last digits of a mean, does not depend on the order of the rows. */
    Term aggregate() {
        List<Entry> aggregates = entries.stream().filter(Calls::isAggregate).toList();
        return Stream.generate(() -> call(dice.pick(aggregates), dice.below(2)))
                .flatMap(Optional::stream)
                .filter(call -> !call.isApproximate()
                        || (call.pattern().startsWith("avg")
                                && call.children().get(0).type().kind() == Kind.INT))
                .findFirst()
                .orElseThrow();
    }

    /** A call with random arguments, unless Braid refuses them. */
    Optional<Term> call(Entry entry, int depth) {
        List<Term> arguments = new ArrayList<>();
        for (Family parameter : Calls.parameters(entry, dice)) {
            arguments.add(argument(entry, arguments.size(), parameter, depth));
        }
        return Calls.of(entry, arguments, dice);
    }

    private Term argument(Entry entry, int position, Family family, int depth) {
        if (position == 1 && family == Family.TEXT && PATTERNS.containsKey(entry.name())) {
            return Term.constant(dice.pick(PATTERNS.get(entry.name())), DataType.STRING);
        }
        boolean constant = dice.chance(position == 0 ? 0 : 50);
        if (family.has(DataType.INT) && family != Family.ANY && SIZED.contains(entry.name())) {
            return constant ? Term.constant(dice.below(9) - 1, DataType.INT) : data.smallInteger(dice.pick(tables));
        }
        return constant ? constant(family) : value(family, depth);
    }

    Term condition(int depth) {
        if (depth > 0 && dice.chance(35)) {
            return dice.chance(30)
                    ? Term.condition("(NOT {0})", condition(depth - 1))
                    : Term.condition(
                            "({0} " + dice.oneOf("AND", "OR", "OR") + " {1})",
                            condition(depth - 1),
                            condition(depth - 1));
        }
        if (dice.chance(15)) {
            return value(Family.BOOLEAN, 1);
        }
        Family family = comparableFamily();
        return test(value(family, dice.chance(60) ? 0 : depth), family);
    }

    /** A comparison of a value with constants or columns. */
    Term test(Term value, Family family) {
        String not = dice.oneOf("", "", "NOT ");
        return switch (dice.below(10)) {
            case 0 -> Term.condition("({0} IS " + not + "NULL)", value);
            case 1 ->
                Term.condition("({0} " + not + "BETWEEN {1} AND {2})", value, near(value, family), near(value, family));
            case 2, 3 ->
                Term.condition(
                        "({0} " + not + "IN ({1}, {2}" + dice.oneOf("", "", "", ", NULL") + "))",
                        value,
                        near(value, family),
                        near(value, family));
            case 4, 5 -> comparison(value, value(family, 0));
            default -> comparison(value, near(value, family));
        };
    }

    Term comparison(Term left, Term right) {
        return Term.condition("({0} " + dice.oneOf("=", "=", "<>", "<", "<=", ">", ">=", "<=>") + " {1})", left, right);
    }

    private Term conditional(Family family, int depth) {
        Term first = value(family, depth);
        Term second = dice.chance(50) ? constant(family) : value(family, 0);
        DataType type = Coercions.common(List.of(first.type(), second.type()));
        if (!family.has(type)) {
            return first;
        }
        return switch (dice.below(3)) {
            case 0 -> Term.of(type, "coalesce({0}, {1})", first, second);
            case 1 -> Term.of(first.type(), "nullif({0}, {1})", first, second);
            default -> Term.of(type, "CASE WHEN {2} THEN {0} ELSE {1} END", first, second, condition(0));
        };
    }

    /** A constant, most often one that the compared column holds. */
    private Term near(Term value, Family family) {
        List<Dataset.Field> compared = data.fieldsIn(value.sql()).stream()
                .filter(field -> family.has(field.type()) && !field.values().isEmpty())
                .toList();
        if (compared.isEmpty() || dice.chance(30)) {
            return constant(family);
        }
        Dataset.Field field = dice.pick(compared);
        Object held = dice.pick(field.values());
        // Users most often give a date as text, which the comparison converts.
        return family == Family.TEMPORAL && dice.chance(50)
                ? Term.constant(Values.toText(held, field.type()), DataType.STRING)
                : Term.constant(held, field.type());
    }

    private Term constant(Family family) {
        List<DataType> types = CONSTANT_TYPES.stream().filter(family::has).toList();
        if (types.isEmpty()) {
            return Term.of(DataType.array(DataType.TINYINT), "[1, 2]");
        }
        DataType type = dice.pick(types);
        List<Object> extreme = AwkwardValues.extreme(type);
        boolean ordinary = extreme.isEmpty() || dice.chance(type.isText() ? 45 : 70);
        return Term.constant(dice.pick(ordinary ? AwkwardValues.ordinary(type) : extreme), type);
    }

    private List<Dataset.Field> fields(Family family) {
        return data.fields().stream()
                .filter(field -> isIn(family, field.type()))
                .toList();
    }

    /** Few operators take arrays, so they appear only where one is asked for. */
    private static boolean isIn(Family family, DataType type) {
        return family.has(type) && (family == Family.ARRAY || type.kind() != Kind.ARRAY);
    }
}
