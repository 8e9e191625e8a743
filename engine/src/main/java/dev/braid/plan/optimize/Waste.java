package dev.braid.plan.optimize;

import dev.braid.remote.Expression;
import dev.braid.remote.Relation;
import dev.braid.remote.Relation.Aggregate;
import dev.braid.remote.Relation.Join;
import dev.braid.remote.Relation.Project;
import dev.braid.remote.Trees;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the pushable joins that would send few rows, and still cost their source far more work than Braid needs. */
record Waste(Estimates estimates) {
    /** A source gets through fewer rows than this in a moment, whatever it does with them. */
    private static final double MANY_ROWS = 100_000;

    private static final double MANY_GROUPS = 10_000;
    private static final double MAX_WASTED_GROUPS = 10;

    /** The waste in a pushable relation, at any depth. */
    Optional<String> in(Relation step) {
        Optional<String> own = step instanceof Join join ? of(join) : Optional.empty();
        return own.or(() ->
                step.inputs().stream().flatMap(input -> in(input).stream()).findFirst());
    }

    Optional<String> of(Join join) {
        List<Expression> keys = Trees.conjuncts(join.condition()).stream()
                .filter(Logic::equatesSymbols)
                .flatMap(key -> key.children().stream())
                .toList();
        if (keys.isEmpty()) {
            return Optional.empty();
        }
        boolean inner = join.type() == Join.Type.INNER;
        if (dropsGroups(join.right(), join.left()) || (inner && dropsGroups(join.left(), join.right()))) {
            return Optional.of("join keys spare the source most of its groups");
        }
        boolean slow = Reach.source(join).dialect().pushdown().joinsByLookup()
                && looksUpMany(join.left(), join.right(), keys)
                && (!inner || looksUpMany(join.right(), join.left(), keys));
        return slow ? Optional.of("the source would look its rows up one by one") : Optional.empty();
    }

    private boolean dropsGroups(Relation side, Relation other) {
        Relation rows = side instanceof Project project ? project.input() : side;
        return rows instanceof Aggregate
                && estimates.rows(rows) > Math.max(MANY_GROUPS, MAX_WASTED_GROUPS * estimates.rows(other));
    }

    /** Whether it is slow to go through the rows of one side, and find the matches of each in the other. */
    private boolean looksUpMany(Relation outer, Relation inner, List<Expression> keys) {
        boolean indexed = keys.stream().anyMatch(key -> isIndexed(Origin.of(key, inner)));
        return estimates.rows(outer) + (indexed ? 0 : estimates.rows(inner)) > MANY_ROWS;
    }

    // Such sources keep statistics of indexed columns only.
    private static boolean isIndexed(@Nullable Origin origin) {
        if (origin == null) {
            return false;
        }
        int position = origin.table().primaryKey().indexOf(origin.column());
        return position == 0 || (position < 0 && Estimates.statistics(origin) != null);
    }
}
