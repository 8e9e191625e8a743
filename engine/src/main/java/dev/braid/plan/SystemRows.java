package dev.braid.plan;

import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Operation;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Operator;
import dev.braid.remote.Relation;
import dev.braid.remote.Relation.Filter;
import dev.braid.remote.Relation.Rows;
import dev.braid.remote.Trees;
import dev.braid.spi.data.Batch;
import java.util.AbstractList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The batches of a system table. They are gathered when first read, and only as far as a filter on them can match. */
public final class SystemRows extends AbstractList<Batch> {
    private final Gatherer gatherer;
    private @Nullable List<Batch> all;

    /** Gathers a system table. */
    @FunctionalInterface
    public interface Gatherer {
        /** At least the rows in which each named column has one of its wanted values. */
        List<Batch> gather(Map<String, Set<Object>> wanted);
    }

    public SystemRows(Gatherer gatherer) {
        this.gatherer = gatherer;
    }

    /** A tree in which each system table that a filter reads is gathered for that filter. */
    static Relation narrow(Relation step) {
        if (step instanceof Filter filter
                && filter.input() instanceof Rows rows
                && rows.batches() instanceof SystemRows system) {
            List<Batch> batches = system.gatherer.gather(wanted(filter.condition(), rows));
            return new Filter(
                    new Rows(rows.outputs(), batches), Trees.mapQueries(filter.condition(), SystemRows::narrow));
        }
        return Trees.mapQueries(step, SystemRows::narrow);
    }

    @Override
    public Batch get(int index) {
        return all().get(index);
    }

    @Override
    public int size() {
        return all().size();
    }

    private List<Batch> all() {
        if (all == null) {
            all = gatherer.gather(Map.of());
        }
        return all;
    }

    private static Map<String, Set<Object>> wanted(Expression condition, Rows rows) {
        Map<String, Set<Object>> wanted = new HashMap<>();
        for (Expression part : Trees.conjuncts(condition)) {
            if (part instanceof Operation test
                    && (test.operator() == Operator.EQUAL || test.operator() == Operator.IN)
                    && test.children().get(0) instanceof Symbol column
                    && rows.outputs().contains(column)) {
                List<Expression> values =
                        test.children().subList(1, test.children().size());
                if (values.stream().allMatch(Literal.class::isInstance)) {
                    wanted.put(
                            column.name(),
                            values.stream()
                                    .map(value -> ((Literal) value).value())
                                    .collect(Collectors.toSet()));
                }
            }
        }
        return wanted;
    }
}
