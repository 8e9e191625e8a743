package dev.braid.plan.optimize;

import dev.braid.catalog.Table;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Operator;
import dev.braid.remote.Relation;
import dev.braid.remote.Relation.Aggregate;
import dev.braid.remote.Relation.Filter;
import dev.braid.remote.Relation.Join;
import dev.braid.remote.Relation.Rows;
import dev.braid.remote.Relation.Scan;
import dev.braid.remote.Relation.Sort;
import dev.braid.remote.Trees;
import dev.braid.spi.TableStatistics.ColumnStatistics;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.DataType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Guesses the sizes of relations from their sources' statistics. A wrong guess costs time, and never an answer. */
public final class Estimates {
    private static final double UNKNOWN_ROWS = 100_000;
    /** What a join tests of each side alone has been counted there, so its other conditions drop less than they seem to. */
    private static final double MIN_PAIR_SHARE = 0.25;

    private static final double ROW_BYTES = 16;
    private static final int TEXT_BYTES = 24;

    private final IdentityHashMap<Relation, Double> known = new IdentityHashMap<>();

    public double rows(Relation relation) {
        Double rows = known.get(relation);
        if (rows == null) {
            rows = Math.max(1, Math.min(estimate(relation), Bounds.maxRows(relation)));
            known.put(relation, rows);
        }
        return rows;
    }

    /** The cost of moving some columns of a relation from its source, in bytes. */
    public double transfer(Relation relation, Collection<Symbol> columns) {
        return rows(relation)
                * (ROW_BYTES
                        + columns.stream()
                                .mapToInt(column -> width(column.type()))
                                .sum());
    }

    /** The number of distinct values of an expression over a relation's rows. */
    public double distinct(Expression value, Relation relation) {
        double domain = domain(value, relation);
        if (domain > 0) {
            return Math.min(domain, rows(relation));
        }
        double combinations = 1;
        for (Symbol symbol : Trees.symbols(value)) {
            combinations *= symbol == value
                    ? Math.max(rows(relation) / 10, Math.min(rows(relation), 100))
                    : distinct(symbol, relation);
        }
        return Math.min(combinations, rows(relation));
    }

    /** The number of distinct values in the table column that a value comes from, or a negative number if unknown. */
    public double domain(Expression value, Relation relation) {
        Origin origin = Origin.of(value, relation);
        if (origin == null) {
            return -1;
        } else if (origin.table().primaryKey().equals(List.of(origin.column()))) {
            return rows(origin.table());
        }
        ColumnStatistics statistics = statistics(origin);
        return statistics == null || statistics.distinct() <= 0
                ? domainOfEqual(value, relation)
                : statistics.distinct();
    }

    // A column with no statistics draws from the same values as one that it was joined to.
    private double domainOfEqual(Expression value, Relation relation) {
        if (relation instanceof Join join && join.type() == Join.Type.INNER) {
            for (Expression condition : Trees.conjuncts(join.condition())) {
                int side =
                        Logic.equatesSymbols(condition) ? condition.children().indexOf(value) : -1;
                double domain = side < 0
                        ? -1
                        : inInputs(join, input -> domain(condition.children().get(1 - side), input));
                if (domain > 0) {
                    return domain;
                }
            }
        }
        return inInputs(relation, input -> domainOfEqual(value, input));
    }

    private static double inInputs(Relation relation, ToDoubleFunction<Relation> domain) {
        return relation.inputs().stream().mapToDouble(domain).max().orElse(-1);
    }

    /** The share of a relation's rows in which a column lies between two constants, or NaN if unknown. */
    public double shareBetween(Expression range, Relation relation) {
        Selectivity selectivity = new Selectivity(this, relation);
        return range.children().stream().mapToDouble(selectivity::range).sum() - 1;
    }

    /** The number of values that two joined columns draw from. */
    public double sharedDomain(Expression left, Relation leftRows, Expression right, Relation rightRows) {
        double domain = Math.max(domain(left, leftRows), domain(right, rightRows));
        return domain > 0 ? domain : Math.min(tableRows(left, leftRows), tableRows(right, rightRows));
    }

    static @Nullable ColumnStatistics statistics(@Nullable Origin origin) {
        return origin == null
                ? null
                : origin.table()
                        .source()
                        .statistics(origin.table())
                        .columns()
                        .get(origin.column().source().name());
    }

    private double estimate(Relation relation) {
        if (relation instanceof Scan scan) {
            return rows(scan.table());
        } else if (relation instanceof Rows rows) {
            return rows.batches().stream().mapToInt(Batch::rowCount).sum();
        } else if (relation instanceof Filter filter) {
            return rows(filter.input()) * new Selectivity(this, filter.input()).of(filter.condition());
        } else if (relation instanceof Aggregate aggregate) {
            double groups = aggregate.keys().values().stream()
                    .mapToDouble(key -> distinct(key, aggregate.input()))
                    .reduce(1, (a, b) -> a * b);
            return Math.min(groups, rows(aggregate.input()))
                    * Math.max(1, aggregate.sets().size());
        } else if (relation instanceof Join join) {
            return join(join);
        } else if (relation instanceof Sort sort) {
            return rows(sort.input()) - sort.offset();
        }
        return relation.inputs().stream().mapToDouble(this::rows).sum();
    }

    private double join(Join join) {
        double left = rows(join.left());
        double right = rows(join.right());
        double domain = 1;
        double largestTable = 1;
        List<Expression> others = new ArrayList<>();
        for (Expression condition : Trees.conjuncts(join.condition())) {
            int own = Logic.is(condition, Operator.EQUAL)
                            && Trees.covers(condition.children().get(0), join.left())
                    ? 0
                    : 1;
            if (Logic.is(condition, Operator.EQUAL)
                    && Trees.covers(condition.children().get(1 - own), join.right())) {
                Expression leftKey = condition.children().get(own);
                Expression rightKey = condition.children().get(1 - own);
                double values = sharedDomain(leftKey, join.left(), rightKey, join.right());
                if (Math.max(domain(leftKey, join.left()), domain(rightKey, join.right())) < 0) {
                    values = Math.sqrt(values); // Neither is a key, so expect many matches.
                }
                // The columns of a key are seldom independent: together they have about the smaller table's rows.
                largestTable = Math.max(
                        Math.max(largestTable, values),
                        Math.min(tableRows(leftKey, join.left()), tableRows(rightKey, join.right())));
                domain = Math.min(domain * values, largestTable);
            } else {
                others.add(condition);
            }
        }
        Relation pairs = new Join(Join.Type.INNER, join.left(), join.right(), Expression.Literal.TRUE);
        double matchesPerRow = right
                / domain
                * (others.isEmpty() ? 1 : Math.max(MIN_PAIR_SHARE, new Selectivity(this, pairs).of(Logic.and(others))));
        return switch (join.type()) {
            case INNER -> left * matchesPerRow;
            case LEFT -> left * Math.max(1, matchesPerRow);
            case FULL -> Math.max(left * matchesPerRow, left + right);
            case SEMI -> left * Math.min(1, matchesPerRow);
            case ANTI -> left * Math.max(0.2, 1 - matchesPerRow);
        };
    }

    private double tableRows(Expression value, Relation relation) {
        Origin origin = Origin.of(value, relation);
        return origin == null ? rows(relation) : rows(origin.table());
    }

    private static double rows(Table table) {
        double rows = table.query() == null ? table.source().statistics(table).rows() : -1;
        return rows < 0 ? UNKNOWN_ROWS : Math.max(1, rows);
    }

    private static int width(DataType type) {
        if (type.isText()) {
            return 4
                    + (type.precision() == 0
                            ? TEXT_BYTES
                            : Math.min(type.precision(), TEXT_BYTES + type.precision() / 4));
        }
        return type.isNumber() || type.isTemporal() || type.equals(DataType.BOOLEAN) ? 10 : 4 * TEXT_BYTES;
    }
}
