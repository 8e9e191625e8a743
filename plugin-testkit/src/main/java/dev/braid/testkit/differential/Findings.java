package dev.braid.testkit.differential;

import dev.braid.testkit.engine.Answer;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a run of the tester saw.
 *
 * @param queries how many it ran
 * @param answered how many of them gave at least one row, and so had something to compare
 * @param failed how many of them the data made fail, by an overflow for example
 */
public record Findings(int queries, int answered, int failed, List<Mismatch> mismatches) {
    static final Findings NONE = new Findings(0, 0, 0, List.of());

    static Findings of(Answer expected, List<Mismatch> mismatches) {
        boolean failed = expected.failure() != null;
        return new Findings(1, failed || expected.rows().isEmpty() ? 0 : 1, failed ? 1 : 0, mismatches);
    }

    public Findings plus(Findings more) {
        return new Findings(
                queries + more.queries,
                answered + more.answered,
                failed + more.failed,
                Stream.concat(mismatches.stream(), more.mismatches.stream()).toList());
    }

    /** Fails with the advice and every mismatch, if there is one. */
    public void requireNoMismatch(String advice) {
        if (!mismatches.isEmpty()) {
            throw new AssertionError(
                    mismatches.stream().map(Mismatch::toString).collect(Collectors.joining("\n", advice + "\n", "")));
        }
    }

    @Override
    public String toString() {
        return queries + " queries: " + answered + " gave rows, " + failed + " failed on their data, "
                + mismatches.size() + " mismatched";
    }
}
