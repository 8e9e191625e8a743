package dev.braid.plan.optimize;

import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Operation;
import dev.braid.remote.Operator;
import dev.braid.remote.Relation;
import dev.braid.spi.TableStatistics.ColumnStatistics;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Temporals;
import dev.braid.spi.data.Values;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Guesses the share of a relation's rows that a condition keeps. */
record Selectivity(Estimates estimates, Relation relation) {
    private static final double ONE_VALUE = 0.05;
    private static final double RANGE = 0.4;
    private static final double OTHER = 0.15;

    double of(Expression condition) {
        if (condition instanceof Literal literal) {
            return Boolean.TRUE.equals(literal.value()) ? 1 : 0;
        }
        if (!(condition instanceof Operation operation)) {
            return OTHER;
        }
        List<Expression> operands = operation.children();
        Expression first = operands.get(0);
        return switch (operation.operator()) {
            case AND -> all(operands);
            case OR -> 1 - operands.stream().mapToDouble(term -> 1 - of(term)).reduce(1, (a, b) -> a * b);
            case NOT -> 1 - of(first);
            case COVER -> of(first);
            case IS_NULL -> {
                ColumnStatistics statistics = Estimates.statistics(Origin.of(first, relation));
                yield statistics == null ? ONE_VALUE : statistics.nullFraction();
            }
            case EQUAL, SAME, IN -> Math.min(1, oneValue(first) * (operands.size() - 1));
            case NOT_EQUAL -> 1 - oneValue(first);
            case CASE, COALESCE -> OTHER;
            default -> {
                double share = range(operation);
                yield Double.isNaN(share) ? RANGE : share;
            }
        };
    }

    // The two ends of a range cut from the same column, so what they drop adds up.
    private double all(List<Expression> conditions) {
        double share = 1;
        Map<Expression, Double> dropped = new HashMap<>();
        for (Expression condition : conditions) {
            double range =
                    condition instanceof Operation test && test.operator().isRange() ? range(test) : Double.NaN;
            if (Double.isNaN(range)) {
                share *= of(condition);
            } else {
                dropped.merge(condition.children().get(0), 1 - range, Double::sum);
            }
        }
        for (Map.Entry<Expression, Double> column : dropped.entrySet()) {
            share *= Math.max(1 - column.getValue(), Math.min(0.001, oneValue(column.getKey())));
        }
        return share;
    }

    private double oneValue(Expression value) {
        double domain = estimates.domain(value, relation);
        return domain > 0 ? 1 / domain : ONE_VALUE;
    }

    /** The share on one side of a constant, if values are spread evenly; NaN if unknown. */
    double range(Expression test) {
        ColumnStatistics statistics =
                Estimates.statistics(Origin.of(test.children().get(0), relation));
        if (statistics == null || !(test.children().get(1) instanceof Literal bound)) {
            return Double.NaN;
        }
        double min = position(statistics.min(), bound.type());
        double below = (position(bound.value(), bound.type()) - min) / (position(statistics.max(), bound.type()) - min);
        double share = Math.max(0.001, Math.min(0.999, below));
        return Logic.is(test, Operator.LESS) || Logic.is(test, Operator.LESS_OR_EQUAL) ? share : 1 - share;
    }

    private static double position(@Nullable Object value, DataType type) {
        try {
            if (value != null && type.isNumber()) {
                return (Double) Values.convert(value, DataType.DOUBLE);
            } else if (value != null && type.isTemporal()) {
                return (double) Temporals.micros((LocalDateTime) Values.convert(value, DataType.datetime(9)));
            }
            return Double.NaN;
        } catch (BraidException e) {
            return Double.NaN; // Statistics are the source's own text, which need not be Braid's.
        }
    }
}
