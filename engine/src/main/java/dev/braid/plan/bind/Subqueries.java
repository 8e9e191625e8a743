package dev.braid.plan.bind;

import dev.braid.function.Coercions;
import dev.braid.plan.bind.Relations.Bound;
import dev.braid.plan.optimize.Logic;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Subquery;
import dev.braid.remote.Expression.Subquery.Form;
import dev.braid.remote.Operator;
import dev.braid.remote.Relation;
import dev.braid.spi.data.DataType;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;

/** Gives types to the queries inside expressions. */
final class Subqueries {
    private final Relations relations;
    private final Scalars scalars;

    Subqueries(Relations relations, Scalars scalars) {
        this.relations = relations;
        this.scalars = scalars;
    }

    Expression bind(RexSubQuery subquery) {
        if (subquery.getOperands().size() > 1) {
            Expression matches = existsRow(subquery, UnaryOperator.identity());
            Expression mayMatch = existsRow(subquery, Logic::isNull);
            return Logic.or(List.of(matches, Logic.and(List.of(mayMatch, new Literal(null, DataType.BOOLEAN)))));
        }
        Bound query = relations.bind(subquery.rel);
        if (subquery.getKind() == SqlKind.EXISTS) {
            return exists(query.relation());
        } else if (subquery.getKind() == SqlKind.SCALAR_QUERY) {
            return new Subquery(
                    Form.SCALAR,
                    Operator.EQUAL,
                    List.of(),
                    only(query, query.fields().get(0)));
        }
        Operator comparison = subquery.getOperator() instanceof SqlQuantifyOperator quantified
                ? comparison(quantified.comparisonKind)
                : Operator.EQUAL;
        List<Expression> pair = Coercions.comparableWithRows(List.of(
                scalars.bind(subquery.getOperands().get(0)), query.fields().get(0)));
        boolean all = subquery.getKind() == SqlKind.ALL;
        Expression any = new Subquery(
                Form.ANY, all ? comparison.negated() : comparison, List.of(pair.get(0)), only(query, pair.get(1)));
        return all ? Logic.not(any) : any;
    }

    private Expression existsRow(RexSubQuery subquery, UnaryOperator<Expression> test) {
        Bound query = relations.bind(subquery.rel);
        Expression equal =
                Logic.compareRows(Operator.EQUAL, scalars.all(subquery.getOperands()), List.copyOf(query.fields()));
        return exists(new Relation.Filter(query.relation(), test.apply(equal)));
    }

    private static Expression exists(Relation query) {
        return new Subquery(Form.EXISTS, Operator.EQUAL, List.of(), query);
    }

    private static Relation only(Bound query, Expression value) {
        return Relations.project(query.relation(), List.of(value), List.of("expr"))
                .relation();
    }

    private static Operator comparison(SqlKind kind) {
        return switch (kind) {
            case NOT_EQUALS -> Operator.NOT_EQUAL;
            case LESS_THAN -> Operator.LESS;
            case LESS_THAN_OR_EQUAL -> Operator.LESS_OR_EQUAL;
            case GREATER_THAN -> Operator.GREATER;
            case GREATER_THAN_OR_EQUAL -> Operator.GREATER_OR_EQUAL;
            default -> Operator.EQUAL;
        };
    }
}
