package dev.braid.plan.bind;

import dev.braid.function.Functions;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Replaces each operator, function and constant of a parsed expression with an {@link Untyped} call. */
final class ExpressionErasure {
    private static final int SHORT_CHAIN = 16;

    private final Shape shape;
    private final UnaryOperator<SqlNode> queries;
    private final UnaryOperator<SqlIdentifier> columns;

    ExpressionErasure(Shape shape, UnaryOperator<SqlNode> queries, UnaryOperator<SqlIdentifier> columns) {
        this.shape = shape;
        this.queries = queries;
        this.columns = columns;
    }

    SqlNode condition(SqlNode node) {
        return Untyped.as(SqlTypeName.BOOLEAN, erase(node));
    }

    SqlNodeList list(SqlNodeList nodes, UnaryOperator<SqlNode> change) {
        return SqlNodeList.of(
                nodes.getParserPosition(),
                new ArrayList<>(nodes.stream().map(change).toList()));
    }

    /** An item of ORDER BY, with a change made to what it sorts by. */
    static SqlNode sorted(SqlNode item, UnaryOperator<SqlNode> change) {
        if (item.isA(Set.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST))) {
            SqlCall call = (SqlCall) item;
            return call.getOperator().createCall(call.getParserPosition(), sorted(call.operand(0), change));
        }
        return change.apply(item);
    }

    SqlNode erase(SqlNode node) {
        if (node instanceof SqlNumericLiteral number) {
            SqlParserPos position = node.getParserPosition();
            // The parser folds a minus into the number after it, which here is a slot's.
            return number.intValue(true) < 0
                    ? Untyped.call("$-", position, List.of(erase(SqlLiteral.createNegative(number, position))))
                    : Untyped.call("$slot", position, List.of(node));
        } else if (node instanceof SqlLiteral literal && literal.getTypeName() == SqlTypeName.BOOLEAN) {
            return literal;
        } else if (node instanceof SqlIdentifier name) {
            return columns.apply(name);
        } else if (node.isA(SqlKind.QUERY)) {
            return queries.apply(node);
        } else if (node instanceof SqlWindow window) {
            return window(window);
        } else if (node instanceof SqlCase choice) {
            return caseWhen(choice);
        } else if (node instanceof SqlCall call) {
            return call.getOperator() instanceof SqlUnresolvedFunction ? function(call) : operator(call);
        }
        throw unsupported(node);
    }

    private SqlNode operator(SqlCall call) {
        SqlParserPos position = call.getParserPosition();
        return switch (call.getKind()) {
            case AND, OR -> chain(call, call.getKind());
            case PLUS, MINUS -> chain(call, SqlKind.PLUS, SqlKind.MINUS);
            case TIMES, DIVIDE, MOD -> chain(call, SqlKind.TIMES, SqlKind.DIVIDE, SqlKind.MOD);
            case IN, NOT_IN, SOME, ALL ->
                call.operand(1) instanceof SqlNodeList list ? inList(call, list) : inQuery(call);
            case EXISTS -> Untyped.as(SqlTypeName.ANY, rebuilt(call, erase(call.operand(0))));
            case OVER ->
                rebuilt(
                        call,
                        windowed(call.operand(0)),
                        call.operand(1) instanceof SqlWindow window ? window(window) : call.operand(1));
            case FILTER -> rebuilt(call, erase(call.operand(0)), condition(call.operand(1)));
            case WITHIN_GROUP ->
                rebuilt(
                        call,
                        erase(call.operand(0)),
                        list(call.operand(1), key -> withNullOrder(sorted(key, this::erase))));
            case DEFAULT -> throw unsupported(call);
            default ->
                Untyped.call("$" + call.getOperator().getName().toLowerCase(Locale.ROOT), position, operands(call));
        };
    }

    private SqlNode function(SqlCall call) {
        String name = call.getOperator().getName().toLowerCase(Locale.ROOT);
        SqlParserPos position = call.getParserPosition();
        if (name.equals(Untyped.SAME)) {
            return erase(call.operand(0)); // These brackets have kept their chain apart by now.
        } else if (name.equals("grouping") || name.equals("grouping_id")) {
            return Untyped.as(SqlTypeName.ANY, SqlStdOperatorTable.GROUPING.createCall(position, operands(call)));
        }
        Functions.Role role = Functions.role(name).orElse(Functions.Role.SCALAR);
        boolean star = call.operandCount() == 1 && call.operand(0) instanceof SqlIdentifier all && all.isStar();
        if ((star && !name.equals("count"))
                || (role == Functions.Role.SCALAR && call.getFunctionQuantifier() != null)) {
            throw shape.token(position.getLineNum()).syntaxError("this function takes no " + (star ? "*" : "DISTINCT"));
        }
        if (role == Functions.Role.SCALAR) {
            return Untyped.call(name, position, operands(call));
        }
        return new Untyped.Aggregate(name, role == Functions.Role.WINDOW)
                .createCall(call.getFunctionQuantifier(), position, star ? List.of() : operands(call));
    }

    /**
     * A chain of operators of one precedence as one call, flattened without recursion so that the stack does not limit
     * its length. A term after any operator but the chain's own is wrapped in a call named for that operator.
     */
    private SqlNode chain(SqlCall call, SqlKind own, SqlKind... others) {
        Set<SqlKind> kinds = EnumSet.of(own, others);
        Deque<SqlNode> terms = new ArrayDeque<>();
        SqlNode left = call;
        for (; left.isA(kinds); left = ((SqlCall) left).operand(0)) {
            SqlNode term = erase(((SqlCall) left).operand(1));
            terms.addFirst(
                    left.getKind() == own
                            ? term
                            : Untyped.call("$" + left.getKind().lowerName, term.getParserPosition(), List.of(term)));
        }
        terms.addFirst(erase(left));
        return nested("$" + own.lowerName, call.getParserPosition(), List.copyOf(terms));
    }

    /** A short chain as calls inside one another, so that Calcite finds its start in GROUP BY: {@code a DIV 9 * 9}. */
    private static SqlNode nested(String name, SqlParserPos position, List<SqlNode> terms) {
        int last = isCall(terms.get(terms.size() - 2), "$int_divide") ? terms.size() - 2 : terms.size() - 1;
        boolean nests = (name.equals("$plus") || name.equals("$times"))
                && last > 1
                && terms.size() <= SHORT_CHAIN
                && terms.stream().noneMatch(ExpressionErasure::changesPrecedence);
        if (!nests) {
            return Untyped.call(name, position, terms);
        }
        List<SqlNode> operands = new ArrayList<>(List.of(nested(name, position, terms.subList(0, last))));
        operands.addAll(terms.subList(last, terms.size()));
        return Untyped.call(name, position, operands);
    }

    private static boolean changesPrecedence(SqlNode term) {
        return term instanceof SqlCall call
                && (call.getOperator().getName().startsWith("$bit")
                        || ((isCall(call, "$divide") || isCall(call, "$mod")) && changesPrecedence(call.operand(0))));
    }

    private static boolean isCall(SqlNode node, String name) {
        return node instanceof SqlCall call && call.getOperator().getName().equals(name);
    }

    /** The function before OVER. Calcite takes no FILTER or ORDER BY there, so those travel as marked operands. */
    private SqlNode windowed(SqlNode function) {
        if (!function.isA(Set.of(SqlKind.FILTER, SqlKind.WITHIN_GROUP))) {
            return erase(function);
        }
        SqlCall clause = (SqlCall) function;
        SqlParserPos position = clause.getParserPosition();
        SqlCall call = (SqlCall) windowed(clause.operand(0));
        List<SqlNode> operands = new ArrayList<>(call.getOperandList());
        if (clause.operand(1) instanceof SqlNodeList order) {
            order.forEach(key -> operands.add(erase(withNullOrder(key))));
        } else {
            operands.add(Untyped.call("$filter", position, List.of(erase(clause.operand(1)))));
        }
        return call.getOperator().createCall(call.getFunctionQuantifier(), position, operands);
    }

    private SqlNode inList(SqlCall call, SqlNodeList list) {
        if (call.getKind() != SqlKind.IN && call.getKind() != SqlKind.NOT_IN) {
            throw unsupported(call);
        }
        List<SqlNode> operands = new ArrayList<>(List.of(erase(call.operand(0))));
        list.forEach(item -> operands.add(erase(item)));
        return Untyped.call(call.getKind() == SqlKind.IN ? "$in" : "$not in", call.getParserPosition(), operands);
    }

    private SqlNode inQuery(SqlCall call) {
        SqlNode left = call.operand(0);
        SqlNode erased = left.getKind() == SqlKind.ROW
                ? rebuilt((SqlCall) left, operands((SqlCall) left).toArray(SqlNode[]::new))
                : erase(left);
        return Untyped.as(SqlTypeName.ANY, rebuilt(call, erased, erase(call.operand(1))));
    }

    private SqlNode caseWhen(SqlCase choice) {
        List<SqlNode> operands = new ArrayList<>();
        SqlNode subject = subject(choice.getWhenOperands());
        if (subject != null) {
            operands.add(erase(subject));
        }
        for (int i = 0; i < choice.getWhenOperands().size(); i++) {
            SqlNode when = choice.getWhenOperands().get(i);
            operands.add(erase(subject == null ? when : ((SqlCall) when).operand(1)));
            operands.add(erase(choice.getThenOperands().get(i)));
        }
        SqlNode otherwise = choice.getElseOperand();
        if (otherwise != null && !SqlUtil.isNullLiteral(otherwise, false)) {
            operands.add(erase(otherwise));
        }
        return Untyped.call(subject == null ? "$case" : "$switch", choice.getParserPosition(), operands);
    }

    /** The x of {@code CASE x WHEN}, which the parser has copied into each condition, and which must be computed once. */
    private static @Nullable SqlNode subject(SqlNodeList conditions) {
        List<SqlNode> copies = conditions.stream()
                .filter(when -> when.getKind() == SqlKind.EQUALS)
                .<SqlNode>map(when -> ((SqlCall) when).operand(0))
                .filter(left -> left.getKind() != SqlKind.ROW)
                .toList();
        boolean copied = copies.size() > 1
                && copies.size() == conditions.size()
                && copies.get(0).getParserPosition().equals(copies.get(1).getParserPosition());
        return copied ? copies.get(0) : null;
    }

    private SqlWindow window(SqlWindow window) {
        for (SqlNode bound : Arrays.asList(window.getLowerBound(), window.getUpperBound())) {
            if (bound instanceof SqlCall offset
                    && !(offset.operand(0) instanceof SqlNumericLiteral slot && slot.intValue(true) > 0)) {
                throw new BraidException(
                        ErrorCode.NOT_SUPPORTED,
                        "A window's frame takes only a constant whole number before PRECEDING or FOLLOWING, at "
                                + shape.token(offset.operand(0)
                                                .getParserPosition()
                                                .getLineNum())
                                        .place());
            }
        }
        boolean byValue = !window.isRows()
                && (window.getLowerBound() instanceof SqlCall || window.getUpperBound() instanceof SqlCall);
        window.setPartitionList(list(window.getPartitionList(), this::erase));
        window.setOrderList(list(
                window.getOrderList(),
                item -> sorted(item, key -> byValue ? Untyped.as(SqlTypeName.BIGINT, erase(key)) : erase(key))));
        return window;
    }

    // Calcite applies the configured order of NULLs everywhere but inside an aggregate.
    private static SqlNode withNullOrder(SqlNode key) {
        if (key.isA(Set.of(SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST))) {
            return key;
        }
        return (key.getKind() == SqlKind.DESCENDING ? SqlStdOperatorTable.NULLS_LAST : SqlStdOperatorTable.NULLS_FIRST)
                .createCall(key.getParserPosition(), key);
    }

    private List<SqlNode> operands(SqlCall call) {
        return call.getOperandList().stream().map(this::erase).toList();
    }

    private static SqlCall rebuilt(SqlCall call, SqlNode... operands) {
        return call.getOperator().createCall(call.getParserPosition(), operands);
    }

    BraidException unsupported(SqlNode node) {
        SqlParserPos position = node.getParserPosition();
        String what = node.getKind() == SqlKind.COLLECTION_TABLE
                ? "A table function other than query()"
                : node.getKind().name().replace('_', ' ');
        return new BraidException(
                ErrorCode.NOT_SUPPORTED,
                what + " is not supported here, at "
                        + shape.token(position.getLineNum()).place());
    }
}
