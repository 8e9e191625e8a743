package dev.braid.plan.bind;

import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Optionality;

/** Functions of which Calcite knows only the name: they take anything, and give ANY. */
final class Untyped {
    /** Passes its operand through, under a type that Calcite asks for in some place. */
    static final String SAME = "$same";

    private Untyped() {}

    static RelDataType type(RelDataTypeFactory types, SqlTypeName name) {
        return types.createTypeWithNullability(types.createSqlType(name), true);
    }

    static SqlCall call(String name, SqlParserPos position, List<SqlNode> operands) {
        return new Scalar(name, SqlTypeName.ANY).createCall(position, operands);
    }

    static SqlCall as(SqlTypeName type, SqlNode operand) {
        return new Scalar(SAME, type).createCall(operand.getParserPosition(), operand);
    }

    private static RelDataType derive(
            SqlValidator validator, SqlValidatorScope scope, SqlCall call, SqlTypeName result) {
        SqlValidatorScope operandScope = scope.getOperandScope(call);
        call.getOperandList().forEach(operand -> validator.deriveType(operandScope, operand));
        return type(validator.getTypeFactory(), result);
    }

    static final class Scalar extends SqlFunction {
        private final SqlTypeName result;

        private Scalar(String name, SqlTypeName result) {
            super(
                    name,
                    SqlKind.OTHER_FUNCTION,
                    call -> type(call.getTypeFactory(), result),
                    null,
                    OperandTypes.VARIADIC,
                    SqlFunctionCategory.SYSTEM);
            this.result = result;
        }

        @Override
        public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
            return derive(validator, scope, call, result);
        }
    }

    static final class Aggregate extends SqlAggFunction {
        Aggregate(String name, boolean needsWindow) {
            super(
                    name,
                    null,
                    SqlKind.OTHER_FUNCTION,
                    call -> type(call.getTypeFactory(), SqlTypeName.ANY),
                    null,
                    OperandTypes.VARIADIC,
                    SqlFunctionCategory.SYSTEM,
                    false,
                    needsWindow,
                    Optionality.OPTIONAL);
        }

        @Override
        public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
            return derive(validator, scope, call, SqlTypeName.ANY);
        }
    }
}
