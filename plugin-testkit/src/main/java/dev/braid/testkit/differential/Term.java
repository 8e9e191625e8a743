package dev.braid.testkit.differential;

import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Aggregation;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Symbol;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.Values;
import dev.braid.sql.Quotes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A generated expression.
 *
 * @param pattern its SQL, with {@code {0}} for a child and {@code {b}} for the second table
 * @param meaning what the engine's functions take it for: a constant, a resolved call, or just a type
 */
record Term(String pattern, List<Term> children, Expression meaning) {
    private static final Pattern CHILD = Pattern.compile("\\{(\\d)}");

    static Term of(DataType type, String pattern, Term... children) {
        return new Term(pattern, List.of(children), new Symbol(pattern, type));
    }

    static Term condition(String pattern, Term... children) {
        return of(DataType.BOOLEAN, pattern, children);
    }

    /** A value of a type, spelled as a user would spell it. */
    static Term constant(Object value, DataType type) {
        String text = Values.toText(value, type);
        if (type.isText()) {
            return new Term(Quotes.text(text), List.of(), Literal.of(value));
        } else if (type.isExactNumber()) {
            Literal literal = Literal.of(
                    value, type.isInteger() ? narrowest(((Number) value).longValue()) : Values.typeOf(value));
            return new Term(text, List.of(), literal);
        }
        String sql = type.kind() == Kind.BOOLEAN ? text : "CAST(" + Quotes.text(text) + " AS " + type + ")";
        return new Term(sql, List.of(), new Literal(value, type));
    }

    private static DataType narrowest(long value) {
        if (value == (short) value) {
            return value == (byte) value ? DataType.TINYINT : DataType.SMALLINT;
        }
        return value == (int) value ? DataType.INT : DataType.BIGINT;
    }

    DataType type() {
        return meaning.type();
    }

    String sql() {
        return children.isEmpty()
                ? pattern
                : CHILD.matcher(pattern)
                        .replaceAll(slot -> Matcher.quoteReplacement(
                                children.get(Integer.parseInt(slot.group(1))).sql()));
    }

    boolean isSubquery() {
        return pattern.contains("{b}");
    }

    boolean isAggregate() {
        return meaning instanceof Aggregation;
    }

    /** Whether the order of the rows can change the last digits of this aggregate. */
    boolean isApproximate() {
        return meaning instanceof Aggregation call
                && type().isFloating()
                && !Set.of("min", "max").contains(call.name());
    }

    /** This term and all inside it. */
    Stream<Term> all() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(Term::all));
    }

    /** Simpler terms that can stand where this one does. */
    Stream<Term> smaller() {
        Stream<Term> hoisted = isSubquery() || isAggregate()
                ? Stream.empty()
                : children.stream()
                        .filter(child -> child.type().kind() == type().kind() && !(child.meaning instanceof Literal));
        return Stream.concat(hoisted, smaller(children).map(fewer -> new Term(pattern, fewer, meaning)));
    }

    /** The lists in which one of the terms is simpler. */
    static Stream<List<Term>> smaller(List<Term> terms) {
        return IntStream.range(0, terms.size())
                .boxed()
                .flatMap(at -> terms.get(at).smaller().map(simpler -> {
                    List<Term> changed = new ArrayList<>(terms);
                    changed.set(at, simpler);
                    return changed;
                }));
    }
}
