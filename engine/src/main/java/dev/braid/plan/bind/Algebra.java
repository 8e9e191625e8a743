package dev.braid.plan.bind;

import dev.braid.plan.bind.Shape.Slot;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.avatica.util.Quoting;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rel.metadata.ProxyingMetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql2rel.SqlRexContext;
import org.apache.calcite.sql2rel.SqlRexConvertlet;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.jspecify.annotations.Nullable;

/**
 * What Calcite makes of a {@link Shape}. It serves any query of that shape whose tables have the same columns.
 *
 * @param names the result's column names
 * @param tables the names of the tables, as the shape gives them
 * @param columns the column names of each table
 * @param positions the slots whose values it depends on
 */
record Algebra(
        RelRoot root,
        List<String> names,
        List<List<String>> tables,
        List<List<String>> columns,
        Map<Integer, Slot> positions) {
    private static final SqlParser.Config PARSER = SqlParser.config()
            .withQuoting(Quoting.BACK_TICK)
            .withQuotedCasing(Casing.UNCHANGED)
            .withIdentifierMaxLength(Integer.MAX_VALUE)
            .withConformance(SqlConformanceEnum.MYSQL_5);

    private static final SqlToRelConverter.Config CONVERTER = SqlToRelConverter.config()
            .withExpand(false)
            .withDecorrelationEnabled(false)
            .withTrimUnusedFields(false)
            .withRemoveSortInSubQuery(false)
            .withRelBuilderConfigTransform(builder -> builder.withSimplify(false)
                    .withSimplifyLimit(false)
                    .withSimplifyValues(false)
                    .withBloat(-1)
                    .withPushJoinCondition(false)
                    .withPruneInputOfAggregate(false)
                    .withAggregateUnique(true));

    static Algebra of(Shape shape, Function<List<String>, List<String>> columnsOfTable) {
        QueryErasure erasure = new QueryErasure(shape);
        SqlNode query = erasure.query(parse(shape));
        List<List<String>> columns =
                erasure.tables().stream().map(columnsOfTable).toList();
        RelDataTypeFactory types = new SqlTypeFactoryImpl(RelDataTypeSystem.DEFAULT);
        Schema schema = new Schema(columns, types);
        Validator validator = new Validator(schema, types);
        try {
            SqlNode valid = validator.validate(query);
            List<String> names = validator.getValidatedNodeType(valid).getFieldNames();
            RelRoot root = new SqlToRelConverter(
                            null, validator, schema, cluster(types), Algebra::convertlet, CONVERTER)
                    .convertQuery(valid, false, true);
            return new Algebra(root, List.copyOf(names), erasure.tables(), columns, erasure.positions());
        } catch (CalciteContextException e) {
            throw Refusals.of(e, shape, columns);
        } catch (AssertionError | UnsupportedOperationException e) {
            throw new BraidException(ErrorCode.NOT_SUPPORTED, "A query of this form is not supported", e);
        }
    }

    private static SqlNode parse(Shape shape) {
        try {
            return SqlParser.create(shape.text(), PARSER).parseQuery();
        } catch (SqlParseException e) {
            throw Refusals.of(e, shape);
        }
    }

    private static RelOptCluster cluster(RelDataTypeFactory types) {
        RelOptCluster cluster =
                RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), new RexBuilder(types));
        // The default handlers are compiled at run time, which costs more than they save here.
        cluster.setMetadataQuerySupplier(
                () -> new RelMetadataQuery(new ProxyingMetadataHandlerProvider(DefaultRelMetadataProvider.INSTANCE)));
        return cluster;
    }

    private static @Nullable SqlRexConvertlet convertlet(SqlCall call) {
        boolean untyped =
                call.getOperator() instanceof Untyped.Scalar || call.getOperator() instanceof Untyped.Aggregate;
        return untyped ? Algebra::convert : StandardConvertletTable.INSTANCE.get(call);
    }

    private static RexNode convert(SqlRexContext context, SqlCall call) {
        return context.getRexBuilder()
                .makeCall(
                        call.getOperator(),
                        call.getOperandList().stream()
                                .map(context::convertExpression)
                                .toList());
    }
}
