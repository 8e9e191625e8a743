package dev.braid.plan.bind;

import static dev.braid.plan.bind.Nodes.aliased;
import static dev.braid.plan.bind.Nodes.last;

import dev.braid.plan.bind.Shape.Slot;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * Prepares a parsed query for Calcite's validator: erases its expressions, and replaces the name of each table with its
 * index in {@link #tables()}, since Braid's own rules decide what a name means.
 */
final class QueryErasure {
    /** How the made-up name of an unnamed select item starts; the item's first and last line follow. */
    static final String UNNAMED = "$item:";

    private final Shape shape;
    private final ExpressionErasure expressions;
    private final List<List<String>> tables = new ArrayList<>();
    private final Map<Integer, Slot> positions = new HashMap<>();
    private Set<String> withNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private Set<String> longAliases = Set.of();

    QueryErasure(Shape shape) {
        this.shape = shape;
        this.expressions = new ExpressionErasure(shape, this::query, this::column);
    }

    /** The names of the tables met so far. */
    List<List<String>> tables() {
        return tables;
    }

    /** The slots in GROUP BY and ORDER BY, whose values decided what the query means. */
    Map<Integer, Slot> positions() {
        return positions;
    }

    SqlNode query(SqlNode node) {
        return query(node, SqlNodeList.EMPTY);
    }

    /** Erases a query and, in place, the ORDER BY that sees its names. */
    private SqlNode query(SqlNode node, SqlNodeList order) {
        if (node instanceof SqlSelect select) {
            return select(select, order);
        } else if (node instanceof SqlWith with) {
            return with(with, order);
        }
        erase(order);
        if (node instanceof SqlOrderBy ordered) {
            // Calcite has room for one ORDER BY and LIMIT on a query, and one in brackets may have its own.
            SqlNode rows = ordered.query instanceof SqlOrderBy
                    ? Nodes.select(SqlIdentifier.star(node.getParserPosition()), aliased(ordered.query, "$rows"), null)
                    : ordered.query;
            SqlNode inner = query(rows, ordered.orderList);
            return new SqlOrderBy(ordered.getParserPosition(), inner, ordered.orderList, ordered.offset, ordered.fetch);
        } else if (node.isA(SqlKind.SET_QUERY)) {
            return replaceOperands((SqlCall) node, this::query);
        } else if (node.getKind() == SqlKind.VALUES) {
            return replaceOperands((SqlCall) node, row -> replaceOperands((SqlCall) row, expressions::erase));
        }
        throw expressions.unsupported(node);
    }

    private SqlNode with(SqlWith with, SqlNodeList order) {
        Set<String> around = withNames;
        withNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        withNames.addAll(around);
        for (SqlNode node : with.withList) {
            SqlWithItem item = (SqlWithItem) node;
            if (item.recursive.booleanValue()) {
                throw new BraidException(ErrorCode.NOT_SUPPORTED, "WITH RECURSIVE is not supported");
            }
            item.query = query(item.query);
            withNames.add(item.name.getSimple());
        }
        with.body = query(with.body, order);
        withNames = around;
        return with;
    }

    private SqlNode select(SqlSelect select, SqlNodeList order) {
        Joins.restate(select, shape);
        Set<String> around = longAliases;
        SqlNode from = select.getFrom();
        if (from instanceof SqlIdentifier name
                && name.isSimple()
                && name.getSimple().equalsIgnoreCase("dual")) {
            select.setFrom(null);
        } else if (from != null) {
            List<SqlIdentifier> unaliased = new ArrayList<>();
            collectUnaliased(from, unaliased);
            longAliases = new TreeSet<>(around);
            unaliased.stream()
                    .filter(name -> unaliased.stream()
                                    .filter(other -> last(other).equalsIgnoreCase(last(name)))
                                    .count()
                            > 1)
                    .forEach(name -> longAliases.add(String.join(".", name.names)));
            select.setFrom(from(from));
        }
        select.setSelectList(expressions.list(select.getSelectList(), this::item));
        if (select.getWhere() != null) {
            select.setWhere(expressions.condition(select.getWhere()));
        }
        if (select.getGroup() != null) {
            select.setGroupBy(expressions.list(select.getGroup(), this::groupKey));
        }
        if (select.getHaving() != null) {
            select.setHaving(expressions.condition(select.getHaving()));
        }
        select.getWindowList().forEach(expressions::erase);
        erase(order);
        longAliases = around;
        return select;
    }

    private SqlNode item(SqlNode item) {
        SqlParserPos position = item.getParserPosition();
        if (item.getKind() == SqlKind.AS) {
            SqlCall as = (SqlCall) item;
            return aliased(expressions.erase(as.operand(0)), last(as.operand(1)));
        }
        SqlNode erased = expressions.erase(item);
        if (erased instanceof SqlIdentifier || Validator.isExcept(erased)) {
            return erased;
        }
        return aliased(erased, UNNAMED + position.getLineNum() + ":" + position.getEndLineNum());
    }

    private void erase(SqlNodeList order) {
        for (int i = 0; i < order.size(); i++) {
            order.set(i, ExpressionErasure.sorted(order.get(i), this::positionOrExpression));
        }
    }

    private SqlNode groupKey(SqlNode key) {
        if (key instanceof SqlNodeList none) {
            return none;
        }
        boolean set = key.isA(Set.of(SqlKind.ROLLUP, SqlKind.CUBE, SqlKind.GROUPING_SETS, SqlKind.ROW));
        return set ? replaceOperands((SqlCall) key, this::groupKey) : positionOrExpression(key);
    }

    private SqlNode positionOrExpression(SqlNode node) {
        if (node instanceof SqlNumericLiteral number && number.intValue(true) > 0) {
            Slot slot = shape.slot(number.intValue(true));
            positions.put(number.intValue(true), slot);
            if (slot instanceof Slot.Value value && value.positional()) {
                return SqlLiteral.createExactNumeric(
                        String.valueOf(value.literal().value()), node.getParserPosition());
            }
        }
        return expressions.erase(node);
    }

    private SqlNode from(SqlNode node) {
        if (node instanceof SqlIdentifier name) {
            String whole = String.join(".", name.names);
            return aliased(table(name), longAliases.contains(whole) ? whole : last(name));
        } else if (node instanceof SqlJoin join) {
            return join(join);
        } else if (node.getKind() == SqlKind.AS) {
            SqlCall as = (SqlCall) node;
            as.setOperand(0, as.operand(0) instanceof SqlIdentifier name ? table(name) : from(as.operand(0)));
            return as;
        }
        return query(node);
    }

    private SqlNode join(SqlJoin join) {
        SqlParserPos position = join.getParserPosition();
        SqlNode condition = join.getCondition();
        JoinType type = join.getJoinType();
        if (type == JoinType.INNER || type == JoinType.CROSS) {
            type = condition != null || join.isNatural() ? JoinType.INNER : JoinType.CROSS;
        }
        SqlNode left = from(join.getLeft());
        SqlNode right = from(join.getRight());
        if (condition != null && join.getConditionType() == JoinConditionType.ON) {
            condition = expressions.condition(condition);
        }
        return new SqlJoin(
                position,
                left,
                join.isNaturalNode(),
                type.symbol(position),
                right,
                join.getConditionTypeNode(),
                condition);
    }

    private SqlIdentifier table(SqlIdentifier name) {
        if (name.isSimple() && withNames.contains(name.getSimple())) {
            return name;
        }
        tables.add(List.copyOf(name.names));
        return new SqlIdentifier("$" + (tables.size() - 1), name.getParserPosition());
    }

    // A table is known by its last name, or by its whole name where two tables would share the last.
    private SqlIdentifier column(SqlIdentifier name) {
        int size = name.names.size();
        if (size < 3) {
            return name;
        }
        String whole = String.join(".", name.names.subList(0, size - 1));
        String table = longAliases.contains(whole) ? whole : name.names.get(size - 2);
        return new SqlIdentifier(List.of(table, last(name)), name.getParserPosition());
    }

    private static void collectUnaliased(SqlNode from, List<SqlIdentifier> names) {
        if (from instanceof SqlIdentifier name) {
            names.add(name);
        } else if (from instanceof SqlJoin join) {
            collectUnaliased(join.getLeft(), names);
            collectUnaliased(join.getRight(), names);
        }
    }

    private static SqlCall replaceOperands(SqlCall call, UnaryOperator<SqlNode> change) {
        return call.getOperator()
                .createCall(
                        call.getParserPosition(),
                        call.getOperandList().stream().map(change).toList());
    }
}
