package dev.braid.plan.optimize;

import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Operator;
import dev.braid.remote.Relation;
import dev.braid.remote.Trees;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds conditions that follow from others, and that a single table can test. */
final class Inference {
    private Inference() {}

    /** The tests that follow from equal columns: {@code b < 5}, from {@code a = b} and {@code a < 5}. */
    static List<Expression> throughEqualities(List<Expression> conditions) {
        List<Expression> equalities =
                conditions.stream().filter(Logic::equatesSymbols).toList();
        if (equalities.isEmpty()) {
            return List.of();
        }
        List<Expression> tests =
                new ArrayList<>(conditions.stream().filter(Logic::testsSymbol).toList());
        Set<Expression> known = new LinkedHashSet<>(tests);
        int given = tests.size();
        for (int i = 0; i < tests.size(); i++) {
            Expression test = tests.get(i);
            for (Expression equality : equalities) {
                int side = equality.children().indexOf(test.children().get(0));
                if (side >= 0) {
                    Expression other =
                            onOther(test, (Symbol) equality.children().get(1 - side));
                    if (known.add(other)) {
                        tests.add(other);
                    }
                }
            }
        }
        return tests.subList(given, tests.size());
    }

    /** What an OR demands of one relation, whichever of its terms holds; TRUE if nothing. */
    static Expression fromOr(Expression condition, Relation relation) {
        if (Logic.isMovable(condition) && Trees.covers(condition, relation)) {
            return condition;
        }
        boolean and = Logic.is(condition, Operator.AND);
        if (!and && !Logic.is(condition, Operator.OR)) {
            return Expression.Literal.TRUE;
        }
        List<Expression> parts = condition.children().stream()
                .map(term -> fromOr(term, relation))
                .toList();
        return and ? Logic.and(parts) : Logic.or(parts);
    }

    // Two columns that are compared without a cast can each be compared with the other's constants.
    private static Expression onOther(Expression test, Symbol other) {
        return Trees.substitute(test, Map.of((Symbol) test.children().get(0), other));
    }
}
