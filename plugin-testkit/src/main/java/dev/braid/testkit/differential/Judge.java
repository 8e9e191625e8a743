package dev.braid.testkit.differential;

import dev.braid.remote.Expression.Symbol;
import dev.braid.testkit.engine.Answer;
import dev.braid.testkit.engine.TestEngine;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs queries on one dataset, with pushdown off and by a route. */
final class Judge {
    private final TestEngine engine;
    private final Dataset data;
    private final Route direct;

    private Judge(TestEngine engine, Dataset data, Route direct) {
        this.engine = engine;
        this.data = data;
        this.direct = direct;
    }

    static Judge of(TestEngine engine, Dataset data) {
        return new Judge(engine, data, new Route("with pushdown", data.first(), data.second()));
    }

    Route direct() {
        return direct;
    }

    Judge keeping(List<Integer> idsOfA, List<Integer> idsOfB) {
        return new Judge(engine, data, direct.keeping(idsOfA, idsOfB));
    }

    Answer expected(Query query) {
        return engine.withoutPushdown(() -> engine.answer(direct.sql(query)));
    }

    Findings findings(Query query) {
        return findings(query, List.of(direct));
    }

    /** Runs a query by each route, up to the first that shows a fault. */
    Findings findings(Query query, List<Route> routes) {
        Answer expected = expected(query);
        Optional<Mismatch> mismatch = routes.stream()
                .map(route -> trial(query, route, expected))
                .filter(this::isFault)
                .findFirst()
                .map(fault -> Shrinker.shrink(engine, data, fault));
        return Findings.of(expected, mismatch.stream().toList());
    }

    Trial trial(Query query, Route route, Answer expected) {
        return new Trial(query, route, expected, engine.answer(route.sql(query)));
    }

    /**
     * Whether a trial shows a fault. SQL leaves the order of evaluation open, so one plan may meet an overflow in a row
     * that another plan drops first. A lone failure is therefore excused if some row can make a part of the query fail.
     */
    boolean isFault(Trial trial) {
        return switch (trial.verdict()) {
            case SAME_ROWS, BOTH_FAIL -> false;
            case DIFFERENT_ROWS, ENGINE_FAILS -> true;
            case ONLY_LOCAL_FAILS, ONLY_ROUTE_FAILS -> !canFail(trial.query());
        };
    }

    private boolean canFail(Query query) {
        List<Term> parts = query.terms()
                .filter(term -> !term.children().isEmpty())
                .flatMap(Judge::rowByRow)
                .toList();
        String join = query.readsBothTables() ? "CROSS JOIN" : "";
        Query everyRow = new Query(parts, join, List.of(), List.of(), List.of(), Map.of());
        Stream<Query> probes = Stream.of(everyRow, query.uncut())
                .filter(probe -> !probe.select().isEmpty());
        // The last probe is the query itself when nothing cuts it, and a failure is no excuse for itself.
        return probes.filter(probe -> !probe.equals(query))
                        .map(probe -> query.extras().containsKey(Query.Extra.SET_OPERATOR)
                                ? probe.with(Query.Extra.SET_OPERATOR, "UNION ALL")
                                : probe)
                        .map(this::expected)
                        .anyMatch(Trial::isDataError)
                && canSkipRows(query);
    }

    /** What a term computes for each row. A subquery compares its first two children, which converts them. */
    private static Stream<Term> rowByRow(Term term) {
        if (term.isSubquery()) {
            return Stream.of(new Term("({0} = {1})", term.children(), term.meaning()));
        }
        return term.all().anyMatch(Term::isAggregate) ? Stream.empty() : Stream.of(term);
    }

    /** Without a filter, a cut or a branch, every plan computes every value. */
    private static boolean canSkipRows(Query query) {
        return !query.equals(Query.of(query.select()))
                || query.terms()
                        .anyMatch(term -> term.meaning() instanceof Symbol
                                && !term.children().isEmpty());
    }
}
