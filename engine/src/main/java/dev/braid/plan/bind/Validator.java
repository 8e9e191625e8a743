package dev.braid.plan.bind;

import static dev.braid.plan.bind.Nodes.hasName;
import static dev.braid.plan.bind.Nodes.replaceNames;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Nearest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.config.NullCollation;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql.validate.SqlValidatorCatalogReader;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Static;
import org.jspecify.annotations.Nullable;

/** Calcite's validator, with MySQL's choice between a column and an alias of the same name, and {@code * EXCEPT}. */
final class Validator extends SqlValidatorImpl {
    private static final Config CONFIG = Config.DEFAULT
            .withConformance(SqlConformanceEnum.MYSQL_5)
            .withDefaultNullCollation(NullCollation.LOW)
            .withIdentifierExpansion(true);

    Validator(SqlValidatorCatalogReader catalog, RelDataTypeFactory types) {
        super(SqlStdOperatorTable.instance(), catalog, types, CONFIG);
    }

    /** Whether a select item is the list of a {@code * EXCEPT}, which follows its star. */
    static boolean isExcept(SqlNode item) {
        return item instanceof SqlCall call && call.getOperator().getName().equals("$except");
    }

    @Override
    protected @Nullable SqlNode performUnconditionalRewrites(@Nullable SqlNode node, boolean underFrom) {
        // Without grouping, HAVING is a WHERE that sees the aliases.
        if (node instanceof SqlSelect select
                && select.getHaving() != null
                && select.getGroup() == null
                && !aggregates(select.getSelectList())
                && !aggregates(select.getHaving())) {
            SqlNode having = replaceNames(select.getHaving(), name -> aliasedValue(select, name));
            SqlNode where = select.getWhere();
            select.setWhere(
                    where == null
                            ? having
                            : Untyped.as(
                                    SqlTypeName.BOOLEAN,
                                    Untyped.call("$and", having.getParserPosition(), List.of(where, having))));
            select.setHaving(null);
        }
        return super.performUnconditionalRewrites(node, underFrom);
    }

    @Override
    protected void validateSelect(SqlSelect select, RelDataType targetRowType) {
        SqlNode from = select.getFrom();
        UsingJoins using = from != null && UsingJoins.areIn(from) ? new UsingJoins(from, this::columnNames) : null;
        if (using != null) {
            using.resolve(select);
        }
        if (using != null || select.getSelectList().stream().anyMatch(Validator::isExcept)) {
            expandStars(select, using);
        }
        SqlNodeList group = select.getGroup();
        if (group != null) {
            List<SqlNode> keys = List.copyOf(group);
            group.replaceAll(key -> key instanceof SqlIdentifier name ? columnFirst(select, name) : key);
            if (select.getHaving() != null) {
                select.setHaving(replaceNames(
                        select.getHaving(),
                        name -> keys.stream().anyMatch(key -> hasName(key, name)) ? columnFirst(select, name) : name));
            }
        }
        if (select.getOrderList() != null) {
            select.getOrderList()
                    .replaceAll(item -> ExpressionErasure.sorted(
                            item, key -> repeatedItem(select, columnsInAggregates(select, key))));
        }
        if (Joins.isSearch(select)) {
            replaceNames(Objects.requireNonNull(select.getWhere()), name -> onOneSide(select, name));
        }
        super.validateSelect(select, targetRowType);
    }

    // The columns of a star keep their names, even where two are alike.
    @Override
    protected void addToSelectList(
            List<SqlNode> items,
            Set<String> names,
            List<Map.Entry<String, RelDataType>> fields,
            SqlNode item,
            SelectScope scope,
            boolean includeSystemVars) {
        super.addToSelectList(items, new HashSet<>(), fields, item, scope, includeSystemVars);
    }

    /** A column that is selected twice is not ambiguous, so it is given its table's name. */
    private SqlNode repeatedItem(SqlSelect select, SqlNode key) {
        if (!(key instanceof SqlIdentifier name) || !name.isSimple()) {
            return key;
        }
        List<SqlNode> items = select.getSelectList().stream()
                .filter(item -> hasName(item, name))
                .toList();
        return items.size() > 1 && items.stream().allMatch(SqlIdentifier.class::isInstance)
                ? column(select, name)
                : key;
    }

    /** Inside an aggregate, a column comes before an alias of its name. */
    private SqlNode columnsInAggregates(SqlSelect select, SqlNode expression) {
        return Objects.requireNonNull(expression.accept(new SqlShuttle() {
            @Override
            public @Nullable SqlNode visit(SqlCall call) {
                if (call.getOperator().isAggregator() || call.isA(Set.of(SqlKind.FILTER, SqlKind.WITHIN_GROUP))) {
                    return replaceNames(call, name -> columnFirst(select, name));
                }
                return call.isA(SqlKind.QUERY) ? call : super.visit(call);
            }
        }));
    }

    /** Refuses a name that both sides of a semi or anti join have, though one side has become a subquery. */
    private SqlNode onOneSide(SqlSelect search, SqlIdentifier name) {
        SelectScope scope = Objects.requireNonNull(getRawSelectScope(search));
        if (tablesWith(scope, name) > 0
                && !scope.getParent()
                        .findQualifyingTableNames(
                                name.getSimple(), name, getCatalogReader().nameMatcher())
                        .isEmpty()) {
            throw newValidationError(name, Static.RESOURCE.columnAmbiguous(name.getSimple()));
        }
        return name;
    }

    private SqlNode columnFirst(SqlSelect select, SqlIdentifier name) {
        return name.isSimple() && !aliasedValue(select, name).equals(name) ? column(select, name) : name;
    }

    private SqlNode column(SqlSelect select, SqlIdentifier name) {
        SelectScope scope = getRawSelectScope(select);
        return scope != null && tablesWith(scope, name) == 1 ? scope.fullyQualify(name).identifier : name;
    }

    private long tablesWith(SelectScope scope, SqlIdentifier column) {
        return scope.getChildren().stream()
                .filter(table -> getCatalogReader().nameMatcher().field(table.getRowType(), column.getSimple()) != null)
                .count();
    }

    private List<String> columnNames(SqlNode table) {
        return Objects.requireNonNull(getNamespace(table)).getRowType().getFieldNames();
    }

    private void expandStars(SqlSelect select, @Nullable UsingJoins using) {
        List<SqlNode> items = new ArrayList<>();
        int lastStar = 0;
        for (SqlNode item : select.getSelectList()) {
            if (item instanceof SqlIdentifier star && star.isStar()) {
                lastStar = items.size();
                items.addAll(
                        using != null && star.names.size() == 1
                                ? using.star()
                                : expandStar(SqlNodeList.of(star), select, false));
            } else if (isExcept(item)) {
                leaveOut(items.subList(lastStar, items.size()), ((SqlCall) item).getOperandList());
            } else {
                items.add(item);
            }
        }
        if (items.isEmpty()) {
            throw new BraidException(ErrorCode.INVALID_STATEMENT, "* EXCEPT leaves no column");
        }
        select.setSelectList(SqlNodeList.of(select.getSelectList().getParserPosition(), items));
    }

    private static void leaveOut(List<SqlNode> columns, List<SqlNode> names) {
        for (SqlNode name : names) {
            if (!(name instanceof SqlIdentifier left)) {
                throw new BraidException(ErrorCode.SYNTAX_ERROR, "* EXCEPT takes only the names of columns");
            }
            String wanted = Nodes.last(left);
            if (!columns.removeIf(column -> wanted.equals(SqlValidatorUtil.alias(column)))
                    && !columns.removeIf(column -> hasName(column, left))) {
                List<String> known = columns.stream()
                        .map(column -> String.valueOf(SqlValidatorUtil.alias(column)))
                        .filter(alias -> !alias.contains("$"))
                        .toList();
                throw new BraidException(
                        ErrorCode.COLUMN_NOT_FOUND,
                        Shape.unquoted("Column '" + wanted + "' of * EXCEPT is not among the columns of *"
                                + Nearest.hint(wanted, known)));
            }
        }
    }

    private static boolean aggregates(@Nullable SqlNode node) {
        if (node instanceof SqlNodeList list) {
            return list.stream().anyMatch(Validator::aggregates);
        } else if (!(node instanceof SqlCall) || node.isA(SqlKind.QUERY)) {
            return false;
        }
        SqlCall call = (SqlCall) node;
        SqlCall windowed = call.getKind() == SqlKind.OVER ? call.operand(0) : call;
        return call.getOperator().isAggregator()
                || windowed.getOperandList().stream().anyMatch(Validator::aggregates);
    }

    private static SqlNode aliasedValue(SqlSelect select, SqlIdentifier name) {
        return select.getSelectList().stream()
                .filter(item -> item.getKind() == SqlKind.AS && hasName(item, name))
                .<SqlNode>map(item -> ((SqlCall) item).operand(0))
                .findFirst()
                .orElse(name);
    }
}
