package dev.braid.plan.bind;

import static dev.braid.plan.bind.Scalars.name;
import static dev.braid.plan.bind.Scalars.operands;

import dev.braid.function.Coercions;
import dev.braid.plan.optimize.Logic;
import dev.braid.remote.Expression;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;

/** Resolves chains of operators, with the markers and intervals that {@link Respelling} left in them. */
final class Arithmetic {
    private static final String INTERVAL = "$interval_";
    private static final Map<String, String> DATE_CALLS =
            Map.of("date_add", "_add", "adddate", "_add", "date_sub", "_sub", "subdate", "_sub");

    private final Scalars scalars;

    Arithmetic(Scalars scalars) {
        this.scalars = scalars;
    }

    /** Terms that were joined by {@code +}, {@code -}, {@code &} and {@code |}. */
    Expression sum(List<RexNode> terms) {
        return split(terms, "bitor", ands -> split(ands, "bitand", this::add));
    }

    /** Terms that were joined by {@code *}, {@code /}, {@code %}, DIV and {@code ^}, each maybe after {@code ~}. */
    Expression product(List<RexNode> terms) {
        Deque<RexNode> rest = new ArrayDeque<>(terms);
        Expression total = factor(rest.remove(), rest);
        while (!rest.isEmpty()) {
            RexNode next = rest.remove();
            total = switch (name(next)) {
                case "$int_divide" -> scalars.function("int_divide", total, factor(rest.remove(), rest));
                case "$divide", "$mod" ->
                    scalars.function(
                            name(next).substring(1),
                            total,
                            factor(operands(next).get(0), rest));
                default -> scalars.function("multiply", total, factor(next, rest));
            };
        }
        return total;
    }

    private Expression factor(RexNode first, Deque<RexNode> rest) {
        Expression value = inverted(first, rest);
        while (!rest.isEmpty() && name(rest.element()).equals("$bitxor")) {
            rest.remove();
            value = scalars.function("bitxor", value, inverted(rest.remove(), rest));
        }
        return value;
    }

    private Expression inverted(RexNode first, Deque<RexNode> rest) {
        return name(first).equals("$bitnot")
                ? scalars.function("bitnot", inverted(rest.remove(), rest))
                : scalars.bind(first);
    }

    /** Terms that were joined by OR, {@code ||} and XOR. */
    Expression or(List<RexNode> terms) {
        List<Expression> alternatives = new ArrayList<>();
        for (int i = 0; i < terms.size(); i++) {
            if (name(terms.get(i)).equals("$xor")) {
                Expression left = alternatives.remove(alternatives.size() - 1);
                alternatives.add(scalars.function("xor", left, scalars.condition(terms.get(++i))));
            } else if (!name(terms.get(i)).equals("$pipes")) {
                Expression term = scalars.bind(terms.get(i));
                boolean piped = (i > 0 && name(terms.get(i - 1)).equals("$pipes"))
                        || (i + 1 < terms.size() && name(terms.get(i + 1)).equals("$pipes"));
                if (piped && term.type().kind() != Kind.BOOLEAN && term.type().kind() != Kind.NULL) {
                    throw new BraidException(
                            ErrorCode.TYPE_MISMATCH,
                            "|| means OR, and takes booleans, not " + term.type() + ". To join text, use CONCAT(a, b)");
                }
                alternatives.add(Coercions.condition(term));
            }
        }
        return Logic.or(alternatives);
    }

    /** A call such as {@code DATE_ADD(x, INTERVAL 1 MONTH)}, or nothing for any other. */
    Optional<Expression> dateCall(String function, List<RexNode> arguments) {
        String direction = DATE_CALLS.get(function);
        if (direction == null || arguments.size() != 2 || !isInterval(arguments.get(1))) {
            return Optional.empty();
        }
        return Optional.of(shift(scalars.bind(arguments.get(0)), arguments.get(1), direction));
    }

    private Expression split(List<RexNode> terms, String function, Function<List<RexNode>, Expression> part) {
        for (int i = terms.size() - 2; i > 0; i--) {
            if (name(terms.get(i)).equals("$" + function)) {
                return scalars.function(
                        function,
                        split(terms.subList(0, i), function, part),
                        part.apply(terms.subList(i + 1, terms.size())));
            }
        }
        return part.apply(terms);
    }

    private Expression add(List<RexNode> terms) {
        boolean intervalFirst = terms.size() > 1 && isInterval(terms.get(0));
        Expression total =
                intervalFirst ? shift(scalars.bind(terms.get(1)), terms.get(0), "_add") : scalars.bind(terms.get(0));
        for (RexNode signed : terms.subList(intervalFirst ? 2 : 1, terms.size())) {
            boolean minus = name(signed).equals("$minus");
            RexNode term = minus ? operands(signed).get(0) : signed;
            total = isInterval(term)
                    ? shift(total, term, minus ? "_sub" : "_add")
                    : scalars.function(minus ? "subtract" : "add", total, scalars.bind(term));
        }
        return total;
    }

    private Expression shift(Expression time, RexNode interval, String direction) {
        return scalars.function(
                name(interval).substring(INTERVAL.length()) + direction,
                time,
                scalars.bind(operands(interval).get(0)));
    }

    private static boolean isInterval(RexNode node) {
        return name(node).startsWith(INTERVAL);
    }
}
