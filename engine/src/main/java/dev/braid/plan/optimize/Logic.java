package dev.braid.plan.optimize;

import dev.braid.function.Coercions;
import dev.braid.function.Functions;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Call;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Operation;
import dev.braid.remote.Expression.Subquery;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Expression.Window;
import dev.braid.remote.Operator;
import dev.braid.remote.Relation;
import dev.braid.remote.Relation.Project;
import dev.braid.remote.Trees;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Builds conditions in a normal form: flat, with NOT moved inwards, and with constants on the right. */
public final class Logic {
    private Logic() {}

    public static Expression and(Collection<Expression> terms) {
        return connect(Operator.AND, terms, Literal.TRUE, Literal.FALSE);
    }

    /** An OR, with what all its terms demand moved out in front of it. */
    public static Expression or(Collection<Expression> terms) {
        Expression flat = connect(Operator.OR, terms, Literal.FALSE, Literal.TRUE);
        if (!is(flat, Operator.OR)) {
            return flat;
        }
        List<Expression> shared =
                new ArrayList<>(Trees.conjuncts(flat.children().get(0)));
        shared.removeIf(term -> !isMovable(term));
        flat.children().forEach(term -> shared.retainAll(Trees.conjuncts(term)));
        if (shared.isEmpty()) {
            return asList(flat);
        }
        List<Expression> rests = flat.children().stream()
                .map(term -> and(Trees.conjuncts(term).stream()
                        .filter(part -> !shared.contains(part))
                        .toList()))
                .toList();
        shared.add(or(rests));
        return and(shared);
    }

    public static Expression not(Expression condition) {
        if (condition instanceof Literal literal) {
            return literal.value() == null
                    ? literal
                    : Literal.of(literal.value().equals(false));
        } else if (condition instanceof Operation operation) {
            List<Expression> operands = operation.children();
            if (operation.operator().isComparison()) {
                return new Operation(operation.operator().negated(), operands, DataType.BOOLEAN);
            } else if (operation.operator() == Operator.NOT) {
                return operands.get(0);
            } else if (operation.operator() == Operator.AND || operation.operator() == Operator.OR) {
                List<Expression> opposites = operands.stream().map(Logic::not).toList();
                return operation.operator() == Operator.AND ? or(opposites) : and(opposites);
            }
        }
        return Operation.test(Operator.NOT, condition);
    }

    public static Expression isNull(Expression value) {
        return value instanceof Literal literal
                ? Literal.of(literal.value() == null)
                : Operation.test(Operator.IS_NULL, value);
    }

    public static Expression compare(Operator operator, Expression first, Expression second) {
        if (first instanceof Literal && !(second instanceof Literal)) {
            return compare(operator.mirrored(), second, first);
        }
        List<Expression> pair = Coercions.comparable(List.of(first, second));
        if (pair.get(1) instanceof Literal right) {
            if (right.value() == null) {
                return operator == Operator.SAME ? isNull(first) : new Literal(null, DataType.BOOLEAN);
            }
            if (operator.isRange()
                    && !(first instanceof Literal)
                    && first.type().equals(DataType.DATE)
                    && right.value() instanceof LocalDateTime time) {
                // The time is inside a day. Comparing with that day leaves the column bare for its index.
                boolean before = operator == Operator.LESS || operator == Operator.LESS_OR_EQUAL;
                return compare(
                        before ? Operator.LESS_OR_EQUAL : Operator.GREATER, first, Literal.of(time.toLocalDate()));
            }
            if (pair.get(0) instanceof Literal left
                    && left.value() != null
                    && left.type().isExactNumber()) {
                return Literal.of(holds(
                        operator,
                        new BigDecimal(left.value().toString())
                                .compareTo(new BigDecimal(right.value().toString()))));
            }
        }
        return new Operation(operator, pair, DataType.BOOLEAN);
    }

    /** Compares two rows of values, the first ones first. */
    public static Expression compareRows(Operator operator, List<Expression> left, List<Expression> right) {
        if (left.size() != right.size()) {
            throw new BraidException(
                    ErrorCode.TYPE_MISMATCH,
                    "A row of " + left.size() + " values is compared with one of " + right.size());
        }
        Expression head = compare(operator, left.get(0), right.get(0));
        if (left.size() == 1) {
            return head;
        }
        Expression tail = compareRows(operator, left.subList(1, left.size()), right.subList(1, right.size()));
        if (!operator.isRange()) {
            return operator == Operator.NOT_EQUAL ? or(List.of(head, tail)) : and(List.of(head, tail));
        }
        Operator strict =
                operator == Operator.LESS || operator == Operator.LESS_OR_EQUAL ? Operator.LESS : Operator.GREATER;
        Expression tie = compare(Operator.EQUAL, left.get(0), right.get(0));
        return or(List.of(compare(strict, left.get(0), right.get(0)), and(List.of(tie, tail))));
    }

    public static Expression in(Expression value, List<Expression> list) {
        if (list.size() == 1) {
            return compare(Operator.EQUAL, value, list.get(0));
        }
        List<Expression> operands = new ArrayList<>(List.of(value));
        list.stream().filter(item -> !isNullLiteral(item)).forEach(operands::add);
        if (operands.size() <= list.size()) {
            Expression rest = operands.size() == 1 ? Literal.FALSE : in(value, operands.subList(1, operands.size()));
            return or(List.of(rest, new Literal(null, DataType.BOOLEAN)));
        }
        // An integer equals no fraction, and some sources refuse a list that has both.
        List<Expression> whole = value.type().isInteger()
                ? list.stream().filter(item -> !isFraction(item)).toList()
                : list;
        return whole.size() < list.size()
                ? in(value, whole.isEmpty() ? list.subList(0, 1) : whole)
                : new Operation(Operator.IN, Coercions.comparable(operands), DataType.BOOLEAN);
    }

    private static boolean isFraction(Expression item) {
        return item instanceof Literal literal
                && literal.value() instanceof BigDecimal number
                && number.stripTrailingZeros().scale() > 0;
    }

    /** A CASE of pairs of condition and result, and maybe an ELSE. */
    public static Expression caseWhen(List<Expression> parts) {
        List<Expression> operands = new ArrayList<>(parts);
        if (operands.size() % 2 == 0) {
            operands.add(Literal.of(null));
        }
        int last = operands.size() - 1;
        List<DataType> results = new ArrayList<>();
        for (int i = 0; i <= last; i++) {
            if (i % 2 == 1 || i == last) {
                results.add(operands.get(i).type());
            }
        }
        DataType type = Coercions.common(results);
        for (int i = 0; i <= last; i++) {
            operands.set(
                    i,
                    i % 2 == 1 || i == last
                            ? Coercions.cast(operands.get(i), type)
                            : asFilter(Coercions.condition(operands.get(i))));
        }
        return new Operation(Operator.CASE, List.copyOf(operands), type);
    }

    /** A condition that keeps the same rows, and need not tell FALSE from NULL. */
    public static Expression asFilter(Expression condition) {
        if (is(condition, Operator.AND) || is(condition, Operator.OR)) {
            List<Expression> terms =
                    condition.children().stream().map(Logic::asFilter).toList();
            return is(condition, Operator.AND) ? and(terms) : or(terms);
        } else if (is(condition, Operator.SAME) && condition.children().get(1) instanceof Literal constant) {
            return constant.equals(Literal.TRUE)
                    ? condition.children().get(0)
                    : new Operation(Operator.EQUAL, condition.children(), DataType.BOOLEAN);
        }
        return isNullLiteral(condition) ? Literal.FALSE : condition;
    }

    /** An expression in normal form again, after constants have taken the place of some of its columns. */
    public static Expression folded(Expression expression) {
        Expression changed = expression.map(Logic::folded);
        if (!(changed instanceof Operation operation)) {
            return changed instanceof Call call ? Functions.fold(call) : changed;
        }
        List<Expression> operands = operation.children();
        return switch (operation.operator()) {
            case AND -> and(operands);
            case OR -> or(operands);
            case NOT -> not(operands.get(0));
            case IS_NULL -> isNull(operands.get(0));
            case COALESCE ->
                operands.stream()
                        .filter(operand -> !isNullLiteral(operand))
                        .findFirst()
                        .filter(Literal.class::isInstance)
                        .orElse(operation);
            case IN -> in(operands.get(0), operands.subList(1, operands.size()));
            case CASE, COVER -> operation;
            default -> compare(operation.operator(), operands.get(0), operands.get(1));
        };
    }

    /** The columns of a projection on which a condition can as well be tested below it: it drops whole windows only. */
    public static Map<Symbol, Expression> openColumns(Project project) {
        Map<Symbol, Expression> open = new HashMap<>(project.columns());
        open.values().removeIf(value -> !isMovable(value));
        for (Expression column : project.expressions()) {
            Trees.parts(column, Window.class).forEach(window -> open.values().retainAll(window.partition()));
        }
        return open;
    }

    /** A relation's rows that meet all of some conditions. */
    public static Relation filter(Relation input, Collection<Expression> conditions) {
        Expression all = and(conditions);
        return all.equals(Literal.TRUE) ? input : new Relation.Filter(input, all);
    }

    /** Whether an expression gives the same wherever, and however often, it is computed for a row. */
    public static boolean isMovable(Expression expression) {
        return !Trees.contains(expression, part -> part instanceof Window || part instanceof Subquery || varies(part));
    }

    /** Whether an expression is itself a call that gives another value each time. */
    public static boolean varies(Expression expression) {
        return expression instanceof Call call && !Functions.isDeterministic(call);
    }

    /** Whether a condition cannot be true for a row in which all of some symbols are NULL. */
    static boolean rejectsNulls(Expression condition, Collection<Symbol> symbols) {
        if (is(condition, Operator.AND)) {
            return condition.children().stream().anyMatch(term -> rejectsNulls(term, symbols));
        } else if (is(condition, Operator.OR)) {
            return condition.children().stream().allMatch(term -> rejectsNulls(term, symbols));
        } else if (is(condition, Operator.NOT) && is(condition.children().get(0), Operator.IS_NULL)) {
            return isNullWith(condition.children().get(0).children().get(0), symbols);
        }
        return isNullWith(condition, symbols);
    }

    public static boolean is(Expression expression, Operator operator) {
        return expression instanceof Operation operation && operation.operator() == operator;
    }

    /** Whether a condition says that two columns are equal. */
    public static boolean equatesSymbols(Expression condition) {
        return is(condition, Operator.EQUAL) && condition.children().stream().allMatch(Symbol.class::isInstance);
    }

    /** Whether a condition compares a column, its first operand, with constants. */
    static boolean testsSymbol(Expression condition) {
        if (!(condition instanceof Operation test)
                || !(test.operator().isComparison() || test.operator() == Operator.IN)) {
            return false;
        }
        List<Expression> operands = test.children();
        return operands.get(0) instanceof Symbol
                && operands.subList(1, operands.size()).stream().allMatch(Literal.class::isInstance);
    }

    private static boolean isNullWith(Expression value, Collection<Symbol> symbols) {
        if (value instanceof Symbol symbol) {
            return symbols.contains(symbol);
        } else if (is(value, Operator.IN) || is(value, Operator.NOT)) {
            return isNullWith(value.children().get(0), symbols);
        }
        boolean strict =
                (value instanceof Operation operation && operation.operator().isComparison())
                        || (value instanceof Call call && Functions.isStrict(call));
        return strict && value.children().stream().anyMatch(operand -> isNullWith(operand, symbols));
    }

    private static Expression connect(
            Operator operator, Collection<Expression> terms, Literal neutral, Literal decisive) {
        List<Expression> flat = new ArrayList<>();
        Set<Expression> seen = new LinkedHashSet<>(List.of(neutral));
        for (Expression term : terms) {
            for (Expression part : is(term, operator) ? term.children() : List.of(term)) {
                if (!isMovable(part) || seen.add(part)) {
                    flat.add(part);
                }
            }
        }
        if (seen.contains(decisive) || flat.isEmpty()) {
            return flat.isEmpty() ? neutral : decisive;
        }
        return flat.size() == 1 ? flat.get(0) : new Operation(operator, List.copyOf(flat), DataType.BOOLEAN);
    }

    // A list is cheaper than an OR for every database, and can be passed along a join.
    private static Expression asList(Expression or) {
        List<Expression> first = or.children().get(0).children();
        List<Expression> operands = new ArrayList<>(first.subList(0, Math.min(1, first.size())));
        for (Expression term : or.children()) {
            boolean fits = testsSymbol(term)
                    && (is(term, Operator.EQUAL) || is(term, Operator.IN))
                    && term.children().get(0) == first.get(0)
                    && term.children().get(1).type().equals(first.get(1).type());
            if (!fits) {
                return or;
            }
            operands.addAll(term.children().subList(1, term.children().size()));
        }
        return new Operation(Operator.IN, List.copyOf(operands), DataType.BOOLEAN);
    }

    private static boolean holds(Operator operator, int order) {
        return switch (operator) {
            case NOT_EQUAL -> order != 0;
            case LESS -> order < 0;
            case LESS_OR_EQUAL -> order <= 0;
            case GREATER -> order > 0;
            case GREATER_OR_EQUAL -> order >= 0;
            default -> order == 0;
        };
    }

    private static boolean isNullLiteral(Expression expression) {
        return expression instanceof Literal literal && literal.value() == null;
    }
}
