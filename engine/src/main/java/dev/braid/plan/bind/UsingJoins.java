package dev.braid.plan.bind;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/**
 * Restates the USING and NATURAL joins of a SELECT with ON, and says what each merged column is. Calcite merges them only
 * for a single join, and only in some clauses.
 */
final class UsingJoins {
    private static final int NATURAL = 1;
    private static final int CONDITION_TYPE = 4;
    private static final int CONDITION = 5;

    private record Column(String name, SqlNode value, boolean merged) {}

    private final Function<SqlNode, List<String>> columnNames;
    private final List<Column> columns;

    /** Restates the joins of a FROM, given the column names of each of its tables. */
    UsingJoins(SqlNode from, Function<SqlNode, List<String>> columnNames) {
        this.columnNames = columnNames;
        this.columns = restate(from);
    }

    static boolean areIn(@Nullable SqlNode from) {
        return from instanceof SqlJoin join
                && (join.isNatural()
                        || join.getConditionType() == JoinConditionType.USING
                        || areIn(join.getLeft())
                        || areIn(join.getRight()));
    }

    /** What {@code *} selects: merged columns once, and first. */
    List<SqlNode> star() {
        return columns.stream()
                .map(column -> Nodes.aliased(column.value.clone(column.value.getParserPosition()), column.name))
                .toList();
    }

    /** Puts each merged column's value in the place of its name. After GROUP BY, an alias of that name comes first. */
    void resolve(SqlSelect select) {
        List<SqlNode> items = List.copyOf(select.getSelectList());
        Function<SqlIdentifier, SqlNode> column = name -> merged(name, columns);
        Function<SqlIdentifier, SqlNode> aliasFirst =
                name -> items.stream().anyMatch(item -> !(item instanceof SqlIdentifier) && Nodes.hasName(item, name))
                        ? name
                        : column.apply(name);
        select.getSelectList()
                .replaceAll(item -> item instanceof SqlIdentifier name && name.isSimple()
                        ? Nodes.aliased(column.apply(name), name.getSimple())
                        : Nodes.replaceNames(item, column));
        select.getWindowList().replaceAll(window -> Nodes.replaceNames(window, column));
        if (select.getWhere() != null) {
            select.setWhere(Nodes.replaceNames(select.getWhere(), column));
        }
        if (select.getGroup() != null) {
            select.getGroup().replaceAll(key -> Nodes.replaceNames(key, column));
        }
        if (select.getHaving() != null) {
            select.setHaving(Nodes.replaceNames(select.getHaving(), aliasFirst));
        }
        if (select.getOrderList() != null) {
            select.getOrderList().replaceAll(key -> Nodes.replaceNames(key, aliasFirst));
        }
    }

    private List<Column> restate(SqlNode from) {
        SqlParserPos position = from.getParserPosition();
        if (!(from instanceof SqlJoin join)) {
            String table = Objects.requireNonNull(SqlValidatorUtil.alias(from));
            return columnNames.apply(from).stream()
                    .map(name -> new Column(name, new SqlIdentifier(List.of(table, name), position), false))
                    .toList();
        }
        List<Column> left = new ArrayList<>(restate(join.getLeft()));
        List<Column> right = new ArrayList<>(restate(join.getRight()));
        List<Column> all = new ArrayList<>();
        List<SqlNode> equalities = new ArrayList<>();
        for (String name : sharedNames(join, left, right)) {
            Column first = take(left, name, "left");
            List<SqlNode> pair = List.of(first.value, take(right, name, "right").value);
            equalities.add(Untyped.call("$=", position, pair));
            JoinType type = join.getJoinType();
            all.add(new Column(
                    first.name,
                    type == JoinType.FULL
                            ? Untyped.call("coalesce", position, pair)
                            : pair.get(type == JoinType.RIGHT ? 1 : 0),
                    true));
        }
        all.addAll(left);
        all.addAll(right);
        SqlNode on = join.getCondition();
        if (join.isNatural() || on instanceof SqlNodeList) {
            join.setOperand(NATURAL, SqlLiteral.createBoolean(false, position));
            join.setOperand(CONDITION_TYPE, JoinConditionType.ON.symbol(position));
            join.setOperand(
                    CONDITION,
                    equalities.isEmpty()
                            ? SqlLiteral.createBoolean(true, position)
                            : Untyped.as(SqlTypeName.BOOLEAN, Untyped.call("$and", position, equalities)));
        } else if (on != null) {
            join.setOperand(CONDITION, Nodes.replaceNames(on, name -> merged(name, all)));
        }
        return all;
    }

    private static List<String> sharedNames(SqlJoin join, List<Column> left, List<Column> right) {
        if (join.getCondition() instanceof SqlNodeList names) {
            return names.stream().map(name -> Nodes.last((SqlIdentifier) name)).toList();
        }
        return left.stream()
                .map(Column::name)
                .filter(name -> join.isNatural() && !named(right, name).isEmpty())
                .toList();
    }

    private static Column take(List<Column> side, String name, String which) {
        List<Column> found = named(side, name);
        if (found.size() != 1) {
            throw new BraidException(
                    found.isEmpty() ? ErrorCode.COLUMN_NOT_FOUND : ErrorCode.AMBIGUOUS_NAME,
                    "Column '" + Shape.unquoted(name) + "' of a USING or NATURAL join is "
                            + (found.isEmpty() ? "not found" : "ambiguous") + " on its " + which + " side");
        }
        side.remove(found.get(0));
        return found.get(0);
    }

    private static SqlNode merged(SqlIdentifier name, List<Column> columns) {
        List<Column> found = named(columns, name.getSimple());
        return found.size() == 1 && found.get(0).merged ? found.get(0).value.clone(name.getParserPosition()) : name;
    }

    private static List<Column> named(List<Column> columns, String name) {
        List<Column> exact =
                columns.stream().filter(column -> column.name.equals(name)).toList();
        return exact.isEmpty()
                ? columns.stream()
                        .filter(column -> column.name.equalsIgnoreCase(name))
                        .toList()
                : exact;
    }
}
