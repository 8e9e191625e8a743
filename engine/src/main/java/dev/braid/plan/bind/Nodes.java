package dev.braid.plan.bind;

import java.util.Objects;
import java.util.function.Function;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** The names in Calcite's parse tree. */
final class Nodes {
    private Nodes() {}

    static String last(SqlIdentifier name) {
        return name.names.get(name.names.size() - 1);
    }

    static SqlNode aliased(SqlNode node, String alias) {
        return SqlStdOperatorTable.AS.createCall(
                node.getParserPosition(), node, new SqlIdentifier(alias, node.getParserPosition()));
    }

    static SqlSelect select(SqlNode item, SqlNode from, @Nullable SqlNode where) {
        return new SqlSelect(
                item.getParserPosition(),
                null,
                SqlNodeList.of(item),
                from,
                where,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null);
    }

    /** Whether a select item goes by a name. */
    static boolean hasName(SqlNode item, SqlIdentifier name) {
        return last(name).equalsIgnoreCase(SqlValidatorUtil.alias(item));
    }

    /** An expression or a list with its unqualified column names changed, outside its subqueries. */
    static SqlNode replaceNames(SqlNode expression, Function<SqlIdentifier, SqlNode> change) {
        return Objects.requireNonNull(expression.accept(new SqlShuttle() {
            @Override
            public SqlNode visit(SqlIdentifier name) {
                return name.isSimple() ? change.apply(name) : name;
            }

            @Override
            public @Nullable SqlNode visit(SqlCall call) {
                if (call.getKind() == SqlKind.AS) {
                    return aliased(replaceNames(call.operand(0), change), last(call.operand(1)));
                }
                boolean opaque =
                        call.isA(SqlKind.QUERY) || call.getKind() == SqlKind.SCALAR_QUERY || Validator.isExcept(call);
                return opaque ? call : super.visit(call);
            }
        }));
    }
}
