package dev.braid.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.braid.function.Definition.Trait;
import dev.braid.function.Functions.Role;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Call;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Symbol;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A call has one value, whether Java folds it from constants or DuckDB computes it on columns. */
class JavaAgreesWithDuckDbTest {
    private static final int FAILURES_PER_CALL = 2;

    private final Map<DataType, List<@Nullable Object>> samples =
            Samples.TYPES.stream().collect(Collectors.toMap(type -> type, Samples::of));
    private final Random random = new Random(1);
    private final List<String> differences = new ArrayList<>();
    private LocalDatabase duckdb;

    @BeforeEach
    void open() throws SQLException {
        duckdb = new LocalDatabase();
    }

    @AfterEach
    void findsNoDifference() throws SQLException {
        duckdb.close();
        assertThat(differences).isEmpty();
    }

    @Test
    void onSomeCasts() {
        casts(0.2);
    }

    @Test
    void onEachFunction() {
        functions(2, 25);
    }

    @Test
    @Tag("long")
    void onAllCastsAndManyTypesForEachFunction() {
        casts(1);
        functions(12, 150);
    }

    @Test
    void onTheCaseOfEveryLetterThatBothKnow() {
        int[] letters = IntStream.range(1, 0x2C2F)
                .filter(letter -> Character.isDefined(letter) && letter != 'ß' && letter != 0x19B && letter != 0x264)
                .toArray();
        Literal text = Literal.of(new String(letters, 0, letters.length));
        for (String name : List.of("upper", "lower")) {
            compare(List.of(List.of(text)), Section.resolved(name, List.of(DataType.STRING))::call, 1);
        }
    }

    @Test
    void onDatesWithConstantFormatsZonesAndUnits() {
        Literal utc = Literal.of("UTC");
        Literal format = Literal.of("%y %b %Y/%m/%dT%T.%f");
        for (DataType type : Samples.TYPES) {
            if (type.isTemporal()) {
                withConstants("date_format", type, format);
                withConstants("unix_timestamp", type, utc);
                Stream.of("year", "quarter", "month", "week", "day", "hour", "minute", "second")
                        .forEach(unit -> withConstants("date_trunc", type, Literal.of(unit)));
            } else if (type.isInteger()) {
                withConstants("from_unixtime", type, format, utc);
            }
        }
    }

    @Test
    void onRoundingToConstantDigits() {
        for (DataType type : List.of(DataType.DOUBLE, DataType.decimal(4, 1), DataType.decimal(38, 10), DataType.INT)) {
            for (String name : List.of("round", "truncate", "floor", "ceil")) {
                IntStream.of(-1, 0, 2).forEach(digits -> withConstants(name, type, Literal.of(digits)));
            }
        }
    }

    private void withConstants(String name, DataType type, Literal... constants) {
        List<List<Literal>> rows = samples.get(type).stream()
                .map(value -> Stream.concat(Stream.of(new Literal(value, type)), Stream.of(constants))
                        .toList())
                .toList();
        compare(
                rows,
                arguments -> Section.resolved(name, Definition.types(arguments)).call(arguments),
                1);
    }

    private void casts(double share) {
        for (DataType from : Samples.TYPES) {
            List<List<Literal>> rows = samples.get(from).stream()
                    .map(value -> List.of(new Literal(value, from)))
                    .toList();
            for (DataType to : Samples.TYPES) {
                if (!from.equals(to) && Casts.exists(from, to) && random.nextDouble() < share) {
                    compare(rows, arguments -> Coercions.cast(arguments.get(0), to), 1);
                    compare(rows, arguments -> Coercions.tryCast(arguments.get(0), to), 1);
                }
            }
        }
    }

    private void functions(int typings, int rowCount) {
        Section.all()
                .filter(form ->
                        form.role() == Role.SCALAR && form.isComputed() && form.hasJava() && !form.has(Trait.INTERNAL))
                .filter(form -> !form.has(Trait.INEXACT))
                .forEach(form -> {
                    for (int i = 0; i < typings; i++) {
                        List<DataType> types = types(form);
                        // Every other call has a constant last argument, for which many functions have SQL of their
                        // own.
                        int columns = types.size() > 1 ? types.size() - i % 2 : types.size();
                        List<Literal> first = row(types);
                        List<List<Literal>> rows = Stream.generate(() -> row(types))
                                .map(row -> Stream.concat(
                                                row.stream().limit(columns),
                                                first.stream().skip(columns))
                                        .toList())
                                .limit(rowCount)
                                .toList();
                        compare(rows, form::call, columns);
                    }
                });
    }

    /** Types that select a form, and that it takes without a cast. */
    private List<DataType> types(Definition form) {
        List<Parameter> parameters = form.signature().parameters();
        while (true) {
            int count = random.nextInt(form.signature().required(), parameters.size() + 1);
            List<DataType> types =
                    parameters.stream().limit(count).map(this::type).toList();
            if (Section.resolved(form.name(), types) == form) {
                return types;
            }
        }
    }

    private DataType type(Parameter parameter) {
        return pick(Samples.TYPES.stream()
                .filter(type -> switch (parameter) {
                    case TEXT, ZONE -> type.equals(DataType.STRING);
                    case REAL -> type.equals(DataType.DOUBLE);
                    case CONDITION -> type.equals(DataType.BOOLEAN);
                    case INTEGER -> type.isInteger();
                    case TEMPORAL -> type.isTemporal();
                    default -> parameter.accepts(type) && !type.equals(DataType.BOOLEAN);
                })
                .toList());
    }

    private List<Literal> row(List<DataType> types) {
        return types.stream()
                .map(type -> new Literal(pick(samples.get(type)), type))
                .toList();
    }

    private <T extends @Nullable Object> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    /** Compares a call on rows whose first values are given to DuckDB as columns. */
    private void compare(List<List<Literal>> rows, Function<List<Expression>, Expression> resolve, int columns) {
        List<Expression> arguments = new ArrayList<>(rows.get(0));
        IntStream.range(0, columns)
                .forEach(i ->
                        arguments.set(i, new Symbol("c" + i, arguments.get(i).type())));
        if (!(resolved(resolve, arguments) instanceof Call call)
                || !call.children().equals(arguments)) {
            return;
        }
        Definition form = Section.resolved(call.name(), Definition.types(arguments));
        List<String> answered = new ArrayList<>();
        List<List<Literal>> failing = new ArrayList<>();
        for (List<Literal> row : rows) {
            Expression folded = form.fold(new Call(call.name(), List.copyOf(row), call.type()));
            if (folded instanceof Literal answer) {
                answered.add(values(row, answer));
            } else if (fails(form, row, call.type())) {
                failing.add(row);
            }
        }
        String title = call.name() + Definition.types(arguments) + " as " + call.type();
        if (!answered.isEmpty()) {
            differ(call, answered).stream().limit(3).forEach(difference -> differences.add(title + ": " + difference));
        }
        Collections.shuffle(failing, random);
        for (List<Literal> row : failing.subList(0, Math.min(failing.size(), FAILURES_PER_CALL))) {
            if (differ(call, List.of(values(row, new Literal(null, call.type())))).stream()
                    .noneMatch(text -> text.startsWith("fails"))) {
                differences.add(title + " fails only in Java for "
                        + row.stream().map(Literal::value).toList());
            }
        }
    }

    private static boolean fails(Definition form, List<Literal> row, DataType type) {
        List<@Nullable Object> values = new ArrayList<>();
        row.forEach(literal -> values.add(literal.value()));
        return catchThrowable(() -> form.compute(new Arguments(values, Definition.types(List.copyOf(row)), type)))
                != null;
    }

    private static @Nullable Expression resolved(
            Function<List<Expression>, Expression> resolve, List<Expression> arguments) {
        try {
            return resolve.apply(arguments);
        } catch (BraidException refused) {
            return null;
        }
    }

    private static String values(List<Literal> row, Literal answer) {
        return Stream.concat(Stream.of(answer), row.stream())
                .map(LocalDatabase::sql)
                .collect(Collectors.joining(", ", "(", ")"));
    }

    private List<String> differ(Call call, List<String> rows) {
        String columns = IntStream.range(0, call.children().size())
                .mapToObj(i -> ", c" + i)
                .collect(Collectors.joining());
        try {
            return duckdb.query(
                    "SELECT CAST(t AS VARCHAR) FROM (SELECT %s AS duckdb, * FROM (VALUES %s) v(java%s)) t WHERE duckdb IS DISTINCT FROM java"
                            .formatted(LocalDatabase.sql(call), String.join(", ", rows), columns));
        } catch (BraidException failure) {
            return List.of("fails in DuckDB: " + failure.getMessage());
        } catch (IllegalStateException unknownFailure) {
            return List.of("an unknown failure: " + unknownFailure.getMessage());
        }
    }
}
