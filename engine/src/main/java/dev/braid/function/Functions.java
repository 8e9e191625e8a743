package dev.braid.function;

import dev.braid.function.Definition.Trait;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Aggregation;
import dev.braid.remote.Expression.Call;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.SortKey;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Nearest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Resolves a call by name: checks its arguments, coerces them, gives it a type and folds it. Names are lower case. */
public final class Functions {
    /** Where a function can stand. */
    public enum Role {
        SCALAR,
        /** It may also have OVER. */
        AGGREGATE,
        /** It needs OVER. */
        WINDOW
    }

    private Functions() {}

    /** What a name or an alias stands for, if anything. */
    public static Optional<Role> role(String name) {
        return forms(name).stream().findFirst().map(Definition::role);
    }

    /** The names and aliases that a query can call, sorted. */
    public static List<String> names() {
        return Section.all()
                .filter(form -> !form.has(Trait.INTERNAL))
                .flatMap(form -> Stream.concat(Stream.of(form.name()), form.aliases().stream()))
                .distinct()
                .sorted()
                .toList();
    }

    /** The error for a name that has no {@link #role}. */
    public static BraidException unknown(String name) {
        return new BraidException(
                ErrorCode.FUNCTION_NOT_FOUND, "Unknown function '" + name + "'" + Nearest.hint(name, names()));
    }

    /** A scalar call, or a simpler expression with the same value. A call that fails does so only when a row needs it. */
    public static Expression call(String name, List<Expression> arguments, Environment environment) {
        Definition form = form(name, arguments);
        if (form.role() != Role.SCALAR) {
            throw invalid(name + " works on a group of rows, and cannot stand here");
        }
        List<Expression> all = arguments;
        if (form.signature().needsZone()) {
            all = new ArrayList<>(arguments);
            all.add(new Literal(environment.zone().getId(), DataType.STRING));
        }
        return form.call(all, environment);
    }

    /** A call of an aggregate or a window function. DISTINCT and the order are dropped where they change nothing. */
    public static Aggregation aggregate(
            String name, List<Expression> arguments, boolean distinct, List<SortKey> order) {
        Definition form = form(name, arguments);
        if (form.role() == Role.SCALAR) {
            throw invalid(name + " is not an aggregate or a window function");
        }
        if (distinct && (form.role() == Role.WINDOW || arguments.isEmpty())) {
            throw invalid("DISTINCT cannot stand in this call of " + name);
        }
        Aggregation call = form.aggregate(arguments, distinct, order);
        return Aggregates.checked(call);
    }

    /** A resolved call's value if its arguments decide that, and else the call. */
    public static Expression fold(Call call) {
        return formOf(call).fold(call);
    }

    /** Whether equal arguments give an equal result. The arguments themselves are not looked at. */
    public static boolean isDeterministic(Call call) {
        return !formOf(call).has(Trait.RANDOM);
    }

    /** Whether values of a type add up exactly, and it would take ten billion of them to overflow 38 digits. */
    public static boolean isSummable(DataType type) {
        return type.isExactNumber() && type.precision() <= Numbers.MAX_DIGITS - 10;
    }

    /** Whether the result is NULL when any argument is. It may be NULL at other times too. */
    public static boolean isStrict(Call call) {
        return !formOf(call).has(Trait.TAKES_NULLS);
    }

    /** Whether SQL writes this function as an operator: arithmetic, a cast or a pattern match. */
    public static boolean isOperator(String name) {
        return Section.OPERATORS.forms().containsKey(name);
    }

    /** The value of an argument that must be a constant other than NULL. */
    static Object constant(Expression argument, DataType type, String what) {
        if (Coercions.cast(argument, type) instanceof Literal literal && literal.value() != null) {
            return literal.value();
        }
        throw invalid(what + " must be a constant of type " + type);
    }

    static BraidException invalid(String message) {
        return new BraidException(ErrorCode.INVALID_STATEMENT, message);
    }

    private static Definition formOf(Call call) {
        return Section.resolved(call.name(), Definition.types(call.children()));
    }

    private static List<Definition> forms(String name) {
        List<Definition> forms = Section.find(name);
        return forms.isEmpty() || forms.get(0).has(Trait.INTERNAL) ? List.of() : forms;
    }

    private static Definition form(String name, List<Expression> arguments) {
        List<Definition> forms = forms(name);
        if (forms.isEmpty()) {
            throw unknown(name);
        }
        List<DataType> types = Definition.types(arguments);
        for (Definition form : forms) {
            List<DataType> all = form.signature().needsZone()
                    ? Stream.concat(types.stream(), Stream.of(DataType.STRING)).toList()
                    : types;
            if (form.signature().accepts(all)) {
                return form;
            }
        }
        throw new BraidException(
                ErrorCode.TYPE_MISMATCH,
                name + " cannot take "
                        + types.stream().map(DataType::toString).collect(Collectors.joining(", ", "(", ")"))
                        + ". It takes "
                        + forms.stream()
                                .map(form -> form.signature().toString())
                                .collect(Collectors.joining(" or ")));
    }
}
