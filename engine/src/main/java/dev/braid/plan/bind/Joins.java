package dev.braid.plan.bind;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Token;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidatorUtil;

/** Restates the joins of a parsed SELECT that Calcite lacks, or would group wrongly. */
final class Joins {
    private static final String MATCH = "$match";

    private final SqlSelect select;
    private final Shape shape;

    private Joins(SqlSelect select, Shape shape) {
        this.select = select;
        this.shape = shape;
    }

    static void restate(SqlSelect select, Shape shape) {
        if (select.getFrom() instanceof SqlJoin join) {
            select.setFrom(
                    new Joins(select, shape).withoutSemiJoins(feelsCommas(join) ? commasLast(join) : join, false));
        }
    }

    /** Whether a SELECT is the side of a semi or anti join that is searched for a match. */
    static boolean isSearch(SqlSelect select) {
        return select.getSelectList().stream().anyMatch(item -> MATCH.equals(SqlValidatorUtil.alias(item)));
    }

    /** Whether some join would mean something else with the tables before a comma on its left side. */
    private static boolean feelsCommas(SqlNode from) {
        return from instanceof SqlJoin join
                && (join.getJoinType().generatesNullsOnLeft() || UsingJoins.areIn(join) || feelsCommas(join.getLeft()));
    }

    /** Calcite reads {@code a, b JOIN c} as {@code (a, b) JOIN c}, and SQL as {@code a, (b JOIN c)}. */
    private static SqlNode commasLast(SqlNode from) {
        if (!(from instanceof SqlJoin join)) {
            return from;
        }
        SqlNode left = commasLast(join.getLeft());
        if (join.getJoinType() != JoinType.COMMA
                && left instanceof SqlJoin comma
                && comma.getJoinType() == JoinType.COMMA) {
            join.setLeft(comma.getRight());
            comma.setRight(join);
            return comma;
        }
        join.setLeft(left);
        return join;
    }

    /** Moves each semi and anti join to WHERE, as an EXISTS. Its rows must not be padded on their way there. */
    private SqlNode withoutSemiJoins(SqlNode from, boolean padded) {
        if (!(from instanceof SqlJoin join)) {
            return from;
        }
        JoinType type = join.getJoinType();
        SqlParserPos position = join.getJoinTypeNode().getParserPosition();
        Token word = shape.token(position.getLineNum());
        if (!word.is("SEMI") && !word.is("ANTI")) {
            join.setLeft(withoutSemiJoins(join.getLeft(), padded || type.generatesNullsOnLeft()));
            join.setRight(withoutSemiJoins(join.getRight(), padded || type.generatesNullsOnRight()));
            return join;
        } else if (padded || join.getConditionType() != JoinConditionType.ON || join.isNatural()) {
            throw new BraidException(
                    ErrorCode.NOT_SUPPORTED,
                    "The semi or anti join at " + word.place()
                            + (padded
                                    ? " is on the optional side of an outer join. Put it in a subquery"
                                    : " needs ON"));
        }
        boolean keepsLeft = type == JoinType.LEFT;
        SqlNode exists = SqlStdOperatorTable.EXISTS.createCall(
                position,
                Nodes.select(
                        Nodes.aliased(SqlLiteral.createBoolean(true, position), MATCH),
                        keepsLeft ? join.getRight() : join.getLeft(),
                        join.getCondition()));
        SqlNode test = word.is("ANTI") ? SqlStdOperatorTable.NOT.createCall(position, exists) : exists;
        SqlNode where = select.getWhere();
        select.setWhere(where == null ? test : SqlStdOperatorTable.AND.createCall(position, where, test));
        return withoutSemiJoins(keepsLeft ? join.getLeft() : join.getRight(), false);
    }
}
