package dev.braid.plan.keys;

import dev.braid.plan.optimize.Placement.Cut;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** The ways in which what one fragment of a query gives can narrow another. */
public record Links(List<KeyLink> keys, List<RowLink> rows) {
    public static final Links NONE = new Links(List.of(), List.of());

    /** Those of a cut, given which of its fragments can take a condition. */
    public static Links in(Cut cut, IntPredicate takesConditions) {
        IntPredicate gives = id -> !cut.shared().contains(id);
        IntPredicate takes = gives.and(takesConditions);
        return new Links(
                KeyLink.in(cut.local()).stream()
                        .filter(link -> gives.test(link.from().fragment())
                                && takes.test(link.to().fragment()))
                        .toList(),
                RowLink.in(cut.local()).stream()
                        .filter(link -> gives.test(link.from().fragment())
                                && takes.test(link.to().fragment()))
                        .toList());
    }

    /** What EXPLAIN says of the links to a fragment. */
    public List<String> describe(int fragment) {
        List<String> lines = new ArrayList<>();
        keys.stream()
                .filter(link -> link.to().fragment() == fragment)
                .forEach(link -> lines.add(link.to().column() + " from "
                        + link.from().column() + " of #" + (link.from().fragment() + 1) + ", if that pays"));
        rows.stream()
                .filter(link -> link.to().fragment() == fragment)
                .forEach(link -> lines.add("the values of #" + (link.from().fragment() + 1) + ", if it has few rows"));
        return lines;
    }
}
