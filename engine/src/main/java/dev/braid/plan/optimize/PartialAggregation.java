package dev.braid.plan.optimize;

import dev.braid.function.Coercions;
import dev.braid.function.Functions;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Aggregation;
import dev.braid.remote.Expression.Call;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Operation;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Operator;
import dev.braid.remote.Relation;
import dev.braid.remote.Relation.Aggregate;
import dev.braid.remote.Relation.Filter;
import dev.braid.remote.Relation.Join;
import dev.braid.remote.Relation.Project;
import dev.braid.remote.Relation.SetOperation;
import dev.braid.remote.Trees;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where no source can run a whole aggregate, lets the source of its arguments run a first round of it, below the joins,
 * filters and unions that stay local. AVG becomes SUM and COUNT for that.
 */
final class PartialAggregation {
    private static final Set<String> MERGEABLE = Set.of("count", "sum", "min", "max");
    /** A first round costs its source a hash table, so it must shrink the rows by a good deal. */
    private static final double MAX_SHARE = 0.25;

    private final Reach reach;
    private final Estimates estimates;

    PartialAggregation(Reach reach, Estimates estimates) {
        this.reach = reach;
        this.estimates = estimates;
    }

    Relation apply(Relation relation) {
        Relation step = Trees.mapQueries(relation, this::apply);
        if (!(step instanceof Aggregate aggregate) || reach.pushable(aggregate)) {
            return step;
        }
        Project averaged = withoutAverages(aggregate);
        Aggregate sums = (Aggregate) averaged.input();
        Relation better = reach.pushable(sums) ? sums : inTwoRounds(sums);
        return better == null ? aggregate : new Project(better, averaged.columns());
    }

    private static Project withoutAverages(Aggregate aggregate) {
        Map<Symbol, Expression> calls = new LinkedHashMap<>();
        Map<Symbol, Expression> outputs = Trees.identity(aggregate.keys().keySet());
        aggregate.aggregates().forEach((symbol, value) -> {
            Aggregation call = (Aggregation) value;
            if (!call.name().equals("avg")
                    || !Functions.isSummable(call.arguments().get(0).type())) {
                outputs.put(symbol, named(call, calls));
                return;
            }
            Expression argument = call.arguments().get(0);
            // A sum of BIGINT can overflow where its average cannot.
            Expression addend = argument.type().kind() == Kind.BIGINT
                    ? Coercions.cast(argument, DataType.decimal(19, 0))
                    : argument;
            Expression sum = named(Functions.aggregate("sum", List.of(addend), call.distinct(), List.of()), calls);
            Expression count =
                    named(Functions.aggregate("count", List.of(argument), call.distinct(), List.of()), calls);
            List<Expression> operands = call.type().isFloating()
                    ? List.of(Coercions.cast(sum, call.type()), Coercions.cast(count, call.type()))
                    : List.of(sum, count);
            outputs.put(symbol, new Call("divide", operands, call.type()));
        });
        return new Project(new Aggregate(aggregate.input(), aggregate.keys(), aggregate.sets(), calls), outputs);
    }

    private static Symbol named(Aggregation call, Map<Symbol, Expression> calls) {
        Symbol symbol = calls.keySet().stream()
                .filter(known -> call.equals(calls.get(known)))
                .findFirst()
                .orElse(new Symbol(call.name(), call.type()));
        calls.put(symbol, call);
        return symbol;
    }

    private @Nullable Relation inTwoRounds(Aggregate aggregate) {
        Map<Symbol, Expression> firsts = new LinkedHashMap<>();
        Map<Symbol, Expression> seconds = new LinkedHashMap<>();
        List<Expression> keys = List.copyOf(aggregate.keys().values());
        Set<Symbol> kept = Trees.symbols(keys);
        Map<Symbol, Expression> outputs = Trees.identity(aggregate.keys().keySet());
        for (Map.Entry<Symbol, Expression> entry : aggregate.aggregates().entrySet()) {
            Aggregation call = (Aggregation) entry.getValue();
            if (!(call.distinct() || MERGEABLE.contains(call.name())) || !Logic.isMovable(call)) {
                return null;
            } else if (call.distinct()) {
                // It needs each of its values once, so the first round only has to keep them apart.
                kept.addAll(Trees.symbols(call));
                outputs.put(entry.getKey(), named(call, seconds));
                continue;
            }
            boolean counts = call.name().equals("count");
            Symbol merged = named(
                    Functions.aggregate(counts ? "sum" : call.name(), List.of(named(call, firsts)), false, List.of()),
                    seconds);
            outputs.put(
                    entry.getKey(),
                    counts ? new Operation(Operator.COALESCE, List.of(merged, Literal.of(0L)), call.type()) : merged);
        }
        // With nothing to group by, a first round would make a row out of none, which only a bare total can take.
        boolean keyed = (keys.isEmpty() && seconds.values().stream().noneMatch(call -> ((Aggregation) call).distinct()))
                || aggregate.input().outputs().stream().anyMatch(kept::contains);
        Relation input =
                keyed && keys.stream().allMatch(Logic::isMovable) ? below(aggregate.input(), kept, firsts) : null;
        return input == null
                ? null
                : new Project(new Aggregate(input, aggregate.keys(), aggregate.sets(), seconds), outputs);
    }

    /** A relation with the calls' first round somewhere in it, still giving the kept symbols; null if none pays. */
    private @Nullable Relation below(Relation relation, Set<Symbol> kept, Map<Symbol, Expression> calls) {
        if (reach.pushable(relation)) {
            Project grouped = grouped(relation, kept, calls);
            return reach.pushable(grouped) && estimates.rows(grouped) <= MAX_SHARE * estimates.rows(relation)
                    ? grouped
                    : null;
        } else if (relation instanceof SetOperation union && union.type() == SetOperation.Type.UNION) {
            return inBranches(union, kept, calls);
        } else if (!(relation instanceof Filter || relation instanceof Join)
                || !Logic.isMovable(relation.expressions().get(0))) {
            return null;
        }
        Set<Symbol> needed = Trees.symbols(relation.expressions());
        needed.addAll(kept);
        for (Relation side : relation.inputs()) {
            // Without a key, a first round would make a row out of none.
            boolean keyed = side.outputs().stream().anyMatch(needed::contains);
            Relation changed = keyed && canGroup(relation, side, calls) ? below(side, needed, calls) : null;
            if (changed != null) {
                return relation.mapInputs(input -> input == side ? changed : input);
            }
        }
        return null;
    }

    private static boolean canGroup(Relation step, Relation side, Map<Symbol, Expression> calls) {
        if (!calls.values().stream().allMatch(call -> Trees.covers(call, side))) {
            return false;
        } else if (!(step instanceof Join join)
                || join.type() == Join.Type.INNER
                || (side == join.left() && join.type() != Join.Type.FULL)) {
            return true;
        }
        // A padded row adds nothing to an aggregate of a bare column, just as its padded first round adds nothing.
        return !((Join) step).type().filters()
                && calls.values().stream()
                        .allMatch(call ->
                                call.children().size() == 1 && call.children().get(0) instanceof Symbol);
    }

    private @Nullable Relation inBranches(SetOperation union, Set<Symbol> kept, Map<Symbol, Expression> calls) {
        List<Symbol> keys = union.outputs().stream().filter(kept::contains).toList();
        List<Relation> branches = new ArrayList<>();
        for (Relation branch : union.inputs()) {
            Map<Symbol, Expression> own = FilterPushdown.byPosition(union, branch);
            branches.add(new Aggregate(branch, renamed(Trees.identity(keys), own), List.of(), renamed(calls, own)));
        }
        List<Symbol> outputs = new ArrayList<>(keys);
        outputs.addAll(calls.keySet());
        return !outputs.isEmpty() && branches.stream().anyMatch(reach::pushable)
                ? new SetOperation(union.type(), true, branches, outputs)
                : null;
    }

    private static Project grouped(Relation rows, Set<Symbol> kept, Map<Symbol, Expression> calls) {
        Map<Symbol, Expression> keys = renamed(
                Trees.identity(rows.outputs().stream().filter(kept::contains).toList()), Map.of());
        Map<Symbol, Expression> outputs = new LinkedHashMap<>();
        keys.forEach((key, column) -> outputs.put((Symbol) column, key));
        outputs.putAll(Trees.identity(calls.keySet()));
        return new Project(new Aggregate(rows, keys, List.of(), calls), outputs);
    }

    private static Map<Symbol, Expression> renamed(Map<Symbol, Expression> columns, Map<Symbol, Expression> inputs) {
        Map<Symbol, Expression> renamed = new LinkedHashMap<>();
        columns.forEach((symbol, value) ->
                renamed.put(new Symbol(symbol.name(), symbol.type()), Trees.substitute(value, inputs)));
        return renamed;
    }
}
