package dev.braid.remote;

import static java.util.Objects.requireNonNull;

import dev.braid.remote.Comparisons.Use;
import dev.braid.remote.Expression.Aggregation;
import dev.braid.remote.Expression.Call;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Operation;
import dev.braid.remote.Expression.Subquery;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Expression.Window;
import dev.braid.spi.Invocation;
import dev.braid.spi.Invocation.Operand;
import dev.braid.spi.Pushdown.Feature;
import dev.braid.spi.data.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the expressions of one scope. */
final class ExpressionRenderer {
    private final Target target;
    private final Terms terms;
    private final Comparisons comparisons;
    private final Function<Symbol, Term> scope;
    private final Function<Relation, String> subqueries;

    ExpressionRenderer(Target target, Function<Symbol, Term> scope, Function<Relation, String> subqueries) {
        this.target = target;
        this.terms = new Terms(target);
        this.comparisons = new Comparisons(target, terms);
        this.scope = scope;
        this.subqueries = subqueries;
    }

    Term term(Expression expression) {
        Term term = term(expression, Use.VALUE);
        boolean fromLongText = !target.local()
                && term.shape() == Term.Shape.VALUE
                && term.type().isText()
                && Trees.contains(
                        expression,
                        part -> part instanceof Symbol symbol
                                && !scope.apply(symbol).sortable());
        return fromLongText ? term.unsortable() : term;
    }

    /** A condition for WHERE, ON or HAVING, safe beside AND. */
    String filter(Expression condition) {
        return condition(condition, Use.FILTER);
    }

    /** The items of an ORDER BY. A constant is left out, since it would be read as a position. */
    List<String> sortKeys(List<SortKey> keys) {
        List<String> items = new ArrayList<>();
        for (SortKey key : keys) {
            Term term = term(key.value()).asKey();
            if (term.shape() != Term.Shape.CONSTANT) {
                items.add(terms.sortKey(term, key));
            }
        }
        return items;
    }

    private Term term(Expression expression, Use use) {
        if (expression instanceof Symbol symbol) {
            return scope.apply(symbol);
        } else if (expression instanceof Literal literal) {
            return terms.literal(literal);
        } else if (expression instanceof Operation operation) {
            return operation(operation, use);
        } else if (expression instanceof Call call) {
            return call(call);
        } else if (expression instanceof Aggregation aggregation) {
            return aggregation(aggregation, new HashMap<>());
        } else if (expression instanceof Window window) {
            return window(window);
        }
        return subquery((Subquery) expression);
    }

    private String condition(Expression condition, Use use) {
        if (condition instanceof Literal literal && (literal.value() != null || use != Use.VALUE)) {
            return Boolean.TRUE.equals(literal.value()) ? "1 = 1" : "1 = 0";
        }
        return terms.condition(term(condition, use));
    }

    private String value(Expression expression) {
        return terms.value(term(expression));
    }

    private Term operation(Operation operation, Use use) {
        List<Expression> operands = operation.children();
        Expression first = operands.get(0);
        return switch (operation.operator()) {
            case AND -> Term.condition(use == Use.COVER ? coverOfAll(operands) : joined(operands, " AND ", use));
            case OR -> Term.condition("(" + joined(operands, " OR ", use) + ")");
            case NOT -> Term.condition(not(first));
            case IS_NULL -> Term.condition(nullable(term(first)) + " IS NULL");
            case SAME -> Term.condition(same(first, operands.get(1), use));
            case IN -> Term.condition(in(term(first), operands.subList(1, operands.size()), use));
            case CASE -> Term.value(caseWhen(operands), operation.type());
            case COALESCE -> Term.value(coalesce(operation), operation.type());
            case COVER -> Term.condition(condition(first, Use.COVER));
            default -> Term.condition(compare(operation.operator(), first, operands.get(1), use));
        };
    }

    private String joined(List<Expression> conditions, String separator, Use use) {
        return conditions.stream().map(condition -> condition(condition, use)).collect(Collectors.joining(separator));
    }

    private String values(List<Expression> expressions) {
        return expressions.stream().map(this::value).collect(Collectors.joining(", "));
    }

    private String coverOfAll(List<Expression> conditions) {
        List<String> parts = new ArrayList<>();
        NotPushable refusal = null;
        for (Expression condition : conditions) {
            try {
                parts.add(condition(condition, Use.COVER));
            } catch (NotPushable e) {
                refusal = e;
            }
        }
        if (refusal != null && parts.isEmpty()) {
            throw refusal;
        }
        return String.join(" AND ", parts);
    }

    private String not(Expression condition) {
        if (condition instanceof Operation test && test.operator() == Operator.IS_NULL) {
            return nullable(term(test.children().get(0))) + " IS NOT NULL";
        }
        return "NOT " + Term.enclosed(condition(condition, Use.VALUE));
    }

    /** SQL that is NULL just when a term is. */
    private String nullable(Term term) {
        boolean asStored = term.column() != null && !term.column().mapping().addsNulls();
        return asStored ? term.sql() : terms.value(term);
    }

    private String compare(Operator operator, Expression left, Expression right, Use use) {
        if (right instanceof Literal constant) {
            return comparisons.withConstant(operator, term(left), constant, use);
        } else if (left instanceof Literal) {
            return compare(operator.mirrored(), right, left, use);
        }
        return comparisons.between(operator, term(left), term(right), use);
    }

    private String same(Expression left, Expression right, Use use) {
        if (target.local()) {
            return terms.equalityKey(term(left)) + " IS NOT DISTINCT FROM " + terms.equalityKey(term(right));
        }
        String equal = compare(Operator.EQUAL, left, right, Use.FILTER);
        String either = right instanceof Literal constant && constant.value() != null
                ? equal
                : equal + " OR " + nullable(term(left)) + " IS NULL AND " + nullable(term(right)) + " IS NULL";
        if (use != Use.VALUE) {
            return "(" + either + ")";
        }
        target.require(Feature.CONDITIONALS);
        return "CASE WHEN " + either + " THEN 1 ELSE 0 END = 1";
    }

    private String in(Term left, List<Expression> items, Use use) {
        DataType type = items.get(0).type();
        List<Object> constants = new ArrayList<>(items.size());
        for (Expression item : items) {
            if (!(item instanceof Literal literal)
                    || literal.value() == null
                    || !item.type().equals(type)) {
                return comparisons.in(left, items.stream().map(this::term).toList());
            }
            constants.add(literal.value());
        }
        return comparisons.in(left, type, constants, use);
    }

    private String caseWhen(List<Expression> operands) {
        target.require(Feature.CONDITIONALS);
        StringBuilder sql = new StringBuilder("(CASE");
        int last = operands.size() - 1;
        for (int i = 0; i < last; i += 2) {
            sql.append(" WHEN ")
                    .append(filter(operands.get(i)))
                    .append(" THEN ")
                    .append(value(operands.get(i + 1)));
        }
        if (!(operands.get(last) instanceof Literal otherwise && otherwise.value() == null)) {
            sql.append(" ELSE ").append(value(operands.get(last)));
        }
        return sql.append(" END)").toString();
    }

    private String coalesce(Operation call) {
        target.require(Feature.CONDITIONALS);
        target.requireFunction("coalesce");
        Invocation operands =
                new Invocation(call.children().stream().map(this::operand).toList(), call.type(), null, Map.of());
        String spelled = target.local() ? null : target.pushdown().render("coalesce", operands);
        return Term.enclosed(NotPushable.unlessNull(
                spelled != null ? spelled : operands.fill("COALESCE({*})"),
                "the source cannot spell a constant of COALESCE exactly"));
    }

    private Term call(Call call) {
        target.requireFunction(call.name());
        List<Operand> operands = call.children().stream().map(this::operand).toList();
        Term result = invoke(call.name(), operands, call.type(), Map.of());
        String forcing = target.pushdown().forcing();
        String forced = forcing == null
                ? ""
                : IntStream.range(1, operands.size())
                        .filter(at -> mayHideAnOverflow(call, at))
                        .mapToObj(at -> forcing.replace(
                                "{0}", requireNonNull(operands.get(at).sql())))
                        .collect(Collectors.joining(" AND "));
        return forced.isEmpty()
                ? result
                : result("CASE WHEN " + forced + " THEN " + result.sql() + " END", call.type());
    }

    /** Whether an operand could overflow after an earlier one was NULL. */
    private boolean mayHideAnOverflow(Call call, int operand) {
        return Overflows.possibleIn(call.children().get(operand))
                && call.children().subList(0, operand).stream()
                        .anyMatch(earlier -> earlier instanceof Symbol symbol
                                ? scope.apply(symbol).nullable()
                                : !(earlier instanceof Literal literal && literal.value() != null));
    }

    private Term aggregation(Aggregation call, Map<String, String> clauses) {
        List<Operand> operands = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            operands.add(
                    call.distinct() && call.name().equals("count") ? distinctOperand(argument) : operand(argument));
        }
        if (call.distinct()) {
            clauses.put("distinct", "DISTINCT ");
        }
        List<String> order = sortKeys(call.order());
        if (!order.isEmpty()) {
            clauses.put("order", " ORDER BY " + String.join(", ", order));
        }
        Term result = invoke(call.name(), operands, call.type(), clauses);
        return result.shape() == Term.Shape.CONDITION ? Term.value(result.sql(), call.type()) : result;
    }

    private Operand distinctOperand(Expression argument) {
        Term term = terms.groupKey(term(argument));
        return new Operand(terms.hasExactEquality(term) ? term.sql() : terms.equalityKey(term), argument.type(), null);
    }

    private Term window(Window window) {
        target.requireLocal("window functions");
        List<String> order = sortKeys(window.order());
        String partition = window.partition().isEmpty() ? "" : "PARTITION BY " + values(window.partition());
        String over =
                partition + (order.isEmpty() ? "" : " ORDER BY " + String.join(", ", order)) + " " + window.frame();
        return aggregation(window.function(), new HashMap<>(Map.of("over", " OVER (" + over.strip() + ")")));
    }

    private Term subquery(Subquery subquery) {
        target.requireLocal("subqueries of this form");
        String query = "(" + subqueries.apply(subquery.query()) + ")";
        return switch (subquery.form()) {
            case SCALAR -> Term.value(query, subquery.type());
            case EXISTS -> Term.condition("EXISTS " + query);
            case ANY ->
                Term.condition("(" + values(subquery.children()) + " "
                        + subquery.comparison().sql() + " ANY " + query + ")");
        };
    }

    private Operand operand(Expression argument) {
        if (argument instanceof Literal literal) {
            return new Operand(literalOrNull(literal), literal.type(), literal.value());
        }
        return new Operand(value(argument), argument.type(), null);
    }

    private @Nullable String literalOrNull(Literal literal) {
        try {
            return terms.literal(literal).sql();
        } catch (NotPushable e) {
            return null; // A template may still use the value itself.
        }
    }

    private Term invoke(String name, List<Operand> operands, DataType type, Map<String, String> clauses) {
        String sql = target.pushdown()
                .render(name, new Invocation(operands, type, target.syntax().castType(type), clauses));
        if (sql == null) {
            String types =
                    operands.stream().map(operand -> operand.type().toString()).collect(Collectors.joining(", "));
            String result = name.endsWith("cast") ? " AS " + type : "";
            throw new NotPushable("the whitelist has no exact " + name + "(" + clauses.getOrDefault("distinct", "")
                    + types + result + ")");
        }
        return result(sql, type);
    }

    private Term result(String sql, DataType type) {
        if (sql.length() > target.syntax().maxStatementLength()) {
            throw new NotPushable("the expression would be too long");
        }
        String enclosed = Term.enclosed(sql);
        return type.equals(DataType.BOOLEAN) ? Term.condition(enclosed) : Term.value(enclosed, type);
    }
}
