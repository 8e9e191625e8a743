package dev.braid.plan.keys;

import dev.braid.plan.optimize.Logic;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Relation;
import dev.braid.remote.Relation.Aggregate;
import dev.braid.remote.Relation.Feed;
import dev.braid.remote.Relation.Filter;
import dev.braid.remote.Relation.Join;
import dev.braid.remote.Relation.Project;
import dev.braid.remote.Relation.SetOperation;
import dev.braid.remote.Relation.Sort;
import dev.braid.remote.Trees;
import dev.braid.spi.data.DataType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says that the rows of one fragment matter only if their key is among those of another, and is not NULL. */
public record KeyLink(End from, End to) {
    /** A column of a fragment. */
    public record End(int fragment, Symbol column) {}

    /** All the links that the joins of a local tree give. */
    public static List<KeyLink> in(Relation local) {
        Set<KeyLink> links = new LinkedHashSet<>();
        collect(local, links);
        return List.copyOf(links);
    }

    private static void collect(Relation step, Set<KeyLink> links) {
        Trees.queries(step).forEach(query -> collect(query, links));
        if (!(step instanceof Join join) || join.type() == Join.Type.FULL) {
            return;
        }
        for (List<Symbol> pair : equalColumns(join)) {
            link(join.left(), pair.get(0), join.right(), pair.get(1), links);
            if (!keepsUnmatched(join)) {
                link(join.right(), pair.get(1), join.left(), pair.get(0), links);
            }
        }
    }

    private static void link(Relation giver, Symbol given, Relation taker, Symbol taken, Set<KeyLink> links) {
        for (End from : trace(giver, given, false)) {
            trace(taker, taken, true).forEach(to -> links.add(new KeyLink(from, to)));
        }
    }

    /**
     * The fragments' columns behind a symbol.
     *
     * @param narrowing if true, those from which rows with other keys may be dropped; if false, those that hold all of
     *     the symbol's values
     */
    private static List<End> trace(Relation step, @Nullable Expression value, boolean narrowing) {
        if (!(value instanceof Symbol symbol) || !step.outputs().contains(symbol)) {
            return List.of();
        } else if (step instanceof Feed feed) {
            return List.of(new End(feed.fragment(), symbol));
        } else if (step instanceof Filter || (step instanceof Sort sort && !(narrowing && sort.cuts()))) {
            return trace(step.inputs().get(0), symbol, narrowing);
        } else if (step instanceof Project project) {
            return trace(
                    project.input(),
                    (narrowing ? Logic.openColumns(project) : project.columns()).get(symbol),
                    narrowing);
        } else if (step instanceof Aggregate aggregate
                && !(narrowing && !aggregate.sets().isEmpty())) {
            return trace(aggregate.input(), aggregate.keys().get(symbol), narrowing);
        }
        List<End> ends = new ArrayList<>();
        if (step instanceof SetOperation operation && narrowing) {
            int position = operation.outputs().indexOf(symbol);
            operation
                    .inputs()
                    .forEach(
                            branch -> ends.addAll(trace(branch, branch.outputs().get(position), true)));
        } else if (step instanceof Join join) {
            join.inputs().forEach(side -> ends.addAll(trace(side, symbol, narrowing)));
            for (List<Symbol> pair : join.type() == Join.Type.FULL ? List.<List<Symbol>>of() : equalColumns(join)) {
                if (pair.get(0) == symbol && (narrowing || !keepsUnmatched(join))) {
                    ends.addAll(trace(join.right(), pair.get(1), narrowing));
                } else if (pair.get(1) == symbol && !keepsUnmatched(join)) {
                    ends.addAll(trace(join.left(), pair.get(0), narrowing));
                }
            }
        }
        return ends;
    }

    static boolean keepsUnmatched(Join join) {
        return join.type() != Join.Type.INNER && join.type() != Join.Type.SEMI;
    }

    /** The pairs of a left and a right column that a join demands to be equal. */
    private static List<List<Symbol>> equalColumns(Join join) {
        List<List<Symbol>> pairs = new ArrayList<>();
        for (Expression condition : Trees.conjuncts(join.condition())) {
            if (Logic.equatesSymbols(condition)
                    && isKey(condition.children().get(0).type())) {
                Symbol first = (Symbol) condition.children().get(0);
                Symbol second = (Symbol) condition.children().get(1);
                if (join.left().outputs().contains(first)
                        && join.right().outputs().contains(second)) {
                    pairs.add(List.of(first, second));
                } else if (join.left().outputs().contains(second)
                        && join.right().outputs().contains(first)) {
                    pairs.add(List.of(second, first));
                }
            }
        }
        return pairs;
    }

    private static boolean isKey(DataType type) {
        return type.isExactNumber() || type.isText() || type.isTemporal();
    }
}
