package dev.braid.function;

import static java.util.Objects.requireNonNull;

import dev.braid.function.Functions.Role;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Aggregation;
import dev.braid.remote.Expression.Call;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.SortKey;
import dev.braid.spi.Invocation;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Values;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One form of a function: a row of a {@link Table}, which fills it in before anyone reads it.
 *
 * <p>A form either {@link #means} another expression, or {@link #gives} a type and is computed by its {@link #local}
 * SQL, by its {@link #java} code, or by both. The Java code folds constants, and DuckDB calls it wherever the SQL says
 * {@code {java}} or there is no SQL. The two must agree.
 */
final class Definition {
    /** Where a function differs from most. */
    enum Trait {
        /** It may give a value for a NULL argument. */
        TAKES_NULLS,
        /** It is NULL where its second argument is zero. */
        DIVIDES,
        /** It gives another value at each call. */
        RANDOM,
        /** Its Java code may differ from DuckDB in the last bit, so it only tells overflows and never folds. */
        INEXACT,
        /** Only the engine calls it. */
        INTERNAL,
        /** An aggregate whose result depends on the order of its rows. */
        ORDERED,
        /** An aggregate whose result does not depend on duplicates. */
        IGNORES_DUPLICATES,
        /** An aggregate that takes each distinct value once, unasked. */
        DISTINCT
    }

    /** Longer text is left for the rows, so that a short statement cannot fill the heap while it is planned. */
    private static final int MAX_FOLDED_TEXT = 1 << 16;

    private final String name;
    private final Role role;
    private final List<String> aliases = new ArrayList<>();
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    private Signature signature;
    private UnaryOperator<List<Expression>> arrangement = UnaryOperator.identity();
    private Function<List<Expression>, DataType> result =
            arguments -> arguments.get(0).type();
    private Function<Invocation, String> local = call -> LocalForm.JAVA;
    private @Nullable Function<Arguments, @Nullable Object> java;
    private @Nullable BiFunction<List<Expression>, Environment, Expression> meaning;

    Definition(String name, Role role, List<Parameter> parameters) {
        this.name = name;
        this.role = role;
        this.signature = new Signature(parameters, parameters.size(), false);
    }

    /** Other names for all forms of the function. */
    Definition alias(String... names) {
        aliases.addAll(List.of(names));
        return this;
    }

    Definition optional(Parameter... parameters) {
        signature = signature.withOptional(List.of(parameters));
        return this;
    }

    /** Lets the last parameter repeat. */
    Definition variadic() {
        signature = signature.repeatingTheLast();
        return this;
    }

    Definition with(Trait trait) {
        traits.add(trait);
        return this;
    }

    /** Checks or rewrites the arguments before they are coerced. */
    Definition arranged(UnaryOperator<List<Expression>> change) {
        arrangement = change;
        return this;
    }

    /** The result's type. Without this it is the first argument's. */
    Definition gives(DataType type) {
        return gives(arguments -> type);
    }

    Definition gives(Function<List<Expression>, DataType> rule) {
        result = rule;
        return this;
    }

    /** DuckDB's SQL, as a pattern of {@link LocalForm}. */
    Definition local(String pattern) {
        return local(call -> pattern);
    }

    Definition local(Function<Invocation, String> pattern) {
        local = pattern;
        return this;
    }

    /** The value in Java, of any class that {@link Values#convert} takes to the result's type. */
    Definition java(Function<Arguments, @Nullable Object> code) {
        java = code;
        return this;
    }

    /** Makes this form stand for another expression. */
    Definition means(BiFunction<List<Expression>, Environment, Expression> rewrite) {
        meaning = rewrite;
        return this;
    }

    String name() {
        return name;
    }

    Role role() {
        return role;
    }

    List<String> aliases() {
        return aliases;
    }

    Signature signature() {
        return signature;
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** Whether a resolved expression can hold a call of this form. */
    boolean isComputed() {
        return meaning == null;
    }

    boolean hasJava() {
        return java != null;
    }

    String pattern(Invocation call) {
        return local.apply(call);
    }

    /** A scalar call with arguments that the signature accepts. */
    Expression call(List<Expression> given, Environment environment) {
        return meaning == null ? call(given) : meaning.apply(coerce(given), environment);
    }

    Expression call(List<Expression> given) {
        List<Expression> arguments = coerce(given);
        return fold(new Call(name, arguments, result.apply(arguments)));
    }

    Aggregation aggregate(List<Expression> given, boolean distinct, List<SortKey> order) {
        List<Expression> arguments = coerce(given);
        boolean once = has(Trait.DISTINCT) || (distinct && !has(Trait.IGNORES_DUPLICATES));
        return new Aggregation(name, arguments, once, has(Trait.ORDERED) ? order : List.of(), result.apply(arguments));
    }

    /** The call's value if that is known now, and else the call. */
    Expression fold(Call call) {
        List<@Nullable Object> values = new ArrayList<>(call.children().size());
        for (Expression argument : call.children()) {
            if (argument instanceof Literal literal) {
                values.add(literal.value());
            }
        }
        if ((!has(Trait.TAKES_NULLS) && values.contains(null)) || dividesByZero(call)) {
            return new Literal(null, call.type());
        }
        if (java == null
                || has(Trait.INEXACT)
                || values.size() < call.children().size()) {
            return call;
        }
        try {
            Object value = compute(new Arguments(values, types(call.children()), call.type()));
            // A cast makes no text longer, and a parameter of any length must stay a constant.
            boolean tooLong = value instanceof String text && text.length() > MAX_FOLDED_TEXT && !has(Trait.INTERNAL);
            return tooLong ? call : new Literal(value, call.type());
        } catch (BraidException failure) {
            // The call may be in a branch that no row takes. A source would fail on it all the same, so it stays here.
            List<Expression> cause =
                    List.of(Literal.of(failure.code().name()), new Literal(failure.getMessage(), DataType.STRING));
            return new Call("fail", cause, call.type());
        }
    }

    /** Runs the Java code. */
    @Nullable
    Object compute(Arguments arguments) {
        if ((!has(Trait.TAKES_NULLS) && arguments.values().contains(null))
                || (has(Trait.DIVIDES) && isZero(arguments.values().get(1)))) {
            return null;
        }
        try {
            Object value = requireNonNull(java).apply(arguments);
            return value == null ? null : Values.convert(value, arguments.result());
        } catch (ArithmeticException | DateTimeException e) {
            throw new BraidException(
                    ErrorCode.VALUE_OUT_OF_RANGE,
                    "Overflow: " + name + arguments + " does not fit " + arguments.result());
        }
    }

    static List<DataType> types(List<Expression> expressions) {
        return expressions.stream().map(Expression::type).toList();
    }

    @Override
    public String toString() {
        return name + signature;
    }

    private boolean dividesByZero(Call call) {
        return has(Trait.DIVIDES) && call.children().get(1) instanceof Literal divisor && isZero(divisor.value());
    }

    private static boolean isZero(@Nullable Object value) {
        return value instanceof Number number && number.doubleValue() == 0;
    }

    private List<Expression> coerce(List<Expression> given) {
        return signature.coerce(arrangement.apply(given));
    }
}
