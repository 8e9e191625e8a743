package dev.braid.testkit.differential;

import dev.braid.spi.data.BraidException;
import dev.braid.testkit.engine.Answer;
import dev.braid.testkit.engine.Answer.Cell;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A query's answer by one route, beside its answer with pushdown off.
 *
 * @param expected the answer with pushdown off
 */
record Trial(Query query, Route route, Answer expected, Answer actual) {
    private static final double TOLERANCE = 1e-9;

    /** How the two answers stand to each other. */
    enum Verdict {
        SAME_ROWS,
        /** The data makes the query fail either way. */
        BOTH_FAIL,
        DIFFERENT_ROWS,
        /** The route gives rows where Braid's rules give an error. */
        ONLY_LOCAL_FAILS,
        ONLY_ROUTE_FAILS,
        /** With pushdown off, the query fails for another reason than its data. */
        ENGINE_FAILS
    }

    /** Whether an answer is an overflow, a bad cast or another error of SQL's class "data exception". */
    static boolean isDataError(Answer answer) {
        BraidException failure = answer.failure();
        return failure != null && failure.code().sqlState().startsWith("22");
    }

    Verdict verdict() {
        if (expected.failure() != null) {
            if (!isDataError(expected)) {
                return Verdict.ENGINE_FAILS;
            }
            return actual.failure() != null ? Verdict.BOTH_FAIL : Verdict.ONLY_LOCAL_FAILS;
        } else if (actual.failure() != null) {
            return Verdict.ONLY_ROUTE_FAILS;
        }
        List<List<Cell>> left = arranged(expected);
        List<List<Cell>> right = arranged(actual);
        boolean same = left.size() == right.size()
                && IntStream.range(0, left.size()).allMatch(row -> same(left.get(row), right.get(row)));
        return same ? Verdict.SAME_ROWS : Verdict.DIFFERENT_ROWS;
    }

    /** Keys come before aggregates, so that sorting by text pairs the rows even if a mean's last digits differ. */
    private List<List<Cell>> arranged(Answer answer) {
        Comparator<List<Cell>> byText =
                Comparator.comparing(row -> row.stream().map(Trial::sortText).toArray(String[]::new), Arrays::compare);
        return query.isOrdered()
                ? answer.rows()
                : answer.rows().stream().sorted(byText).toList();
    }

    private static String sortText(Cell cell) {
        return cell.value() == null ? "" : cell.holds(0.0) ? "=0" : "=" + cell.text();
    }

    private boolean same(List<Cell> left, List<Cell> right) {
        return IntStream.range(0, left.size())
                .allMatch(at -> left.get(at).holds(right.get(at).value()) || isClose(at, left.get(at), right.get(at)));
    }

    private boolean isClose(int column, Cell left, Cell right) {
        return column < query.select().size()
                && query.select().get(column).isApproximate()
                && left.value() instanceof Double x
                && right.value() instanceof Double y
                && Math.abs(x - y) <= TOLERANCE * Math.max(1, Math.abs(x));
    }
}
