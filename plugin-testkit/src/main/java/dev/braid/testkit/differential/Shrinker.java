package dev.braid.testkit.differential;

import dev.braid.spi.data.BraidException;
import dev.braid.sql.Quotes;
import dev.braid.testkit.engine.Answer;
import dev.braid.testkit.engine.Answer.Cell;
import dev.braid.testkit.engine.TestEngine;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Cuts a fault down to a small query and a few rows, and describes it. */
final class Shrinker {
    private static final int MAX_TRIALS = 150;
    private static final int SHOWN_ROWS = 12;

    private final TestEngine engine;
    private final Dataset data;
    private final Judge judge;
    private final Route route;
    private final Trial.Verdict verdict;
    private Trial smallest;
    private List<Integer> idsOfA;
    private List<Integer> idsOfB;
    private int trials;

    private Shrinker(TestEngine engine, Dataset data, Trial fault) {
        this.engine = engine;
        this.data = data;
        this.judge = Judge.of(engine, data);
        this.route = fault.route();
        this.verdict = fault.verdict();
        this.smallest = fault;
        this.idsOfA = ids(data.first());
        this.idsOfB = ids(data.second());
    }

    static Mismatch shrink(TestEngine engine, Dataset data, Trial fault) {
        Shrinker shrinker = new Shrinker(engine, data, fault);
        shrinker.shrinkQuery();
        return shrinker.shrinkRows();
    }

    private List<Integer> ids(String table) {
        return engine.rows("SELECT id FROM " + table).stream()
                .map(Integer::valueOf)
                .sorted()
                .toList();
    }

    private void shrinkQuery() {
        Iterator<Query> candidates = smallest.query().smaller().iterator();
        while (candidates.hasNext()) {
            if (stillFails(judge, candidates.next(), route)) {
                candidates = smallest.query().smaller().iterator();
            }
        }
    }

    private Mismatch shrinkRows() {
        Query query = smallest.query();
        idsOfA = fewer(idsOfA, ids -> stillFails(judge.keeping(ids, idsOfB), query, route.keeping(ids, idsOfB)));
        if (query.readsBothTables()) {
            idsOfB = fewer(idsOfB, ids -> stillFails(judge.keeping(idsOfA, ids), query, route.keeping(idsOfA, ids)));
        }
        String sql = route.sql(query);
        List<Dataset.Field> fields = data.fieldsIn(sql);
        List<String> lines = new ArrayList<>();
        fields.forEach(field ->
                lines.add("column " + field.name() + ": " + field.stock().column() + ", read as " + field.type()));
        lines.add("rows of " + data.first() + ": " + rows(data.first(), fields, idsOfA));
        if (query.readsBothTables()) {
            lines.add("rows of " + data.second() + ": " + rows(data.second(), fields, idsOfB));
        }
        lines.add("time_zone: " + engine.session().zone());
        lines.add("without pushdown: " + shown(smallest.expected()));
        lines.add(route.description() + ": " + shown(smallest.actual()));
        if (engine.answer("EXPLAIN " + sql).failure() == null) {
            engine.sourceQueries(sql).forEach(sent -> lines.add("sent: " + sent));
        }
        return new Mismatch(sql, idsOfA.size() + (query.readsBothTables() ? idsOfB.size() : 0), lines);
    }

    /** Drops ever shorter runs of ids while the fault stays. */
    private static List<Integer> fewer(List<Integer> all, Predicate<List<Integer>> fails) {
        List<Integer> ids = all;
        for (int run = (ids.size() + 1) / 2; run >= 1; run = run == 1 ? 0 : (run + 1) / 2) {
            int from = 0;
            while (from < ids.size()) {
                List<Integer> rest = new ArrayList<>(ids);
                rest.subList(from, Math.min(from + run, ids.size())).clear();
                if (!rest.isEmpty() && fails.test(rest)) {
                    ids = rest;
                } else {
                    from += run;
                }
            }
        }
        return ids;
    }

    private boolean stillFails(Judge by, Query query, Route over) {
        if (trials++ >= MAX_TRIALS) {
            return false;
        }
        Trial trial = by.trial(query, over, by.expected(query));
        boolean fails = trial.verdict() == verdict && by.isFault(trial);
        if (fails) {
            smallest = trial;
        }
        return fails;
    }

    private String rows(String table, List<Dataset.Field> fields, List<Integer> ids) {
        List<Term> columns = Stream.concat(
                        Stream.of(Dataset.ID), fields.stream().map(field -> field.of("a")))
                .toList();
        return shown(engine.answer(new Route("", table, table).keeping(ids, ids).sql(Query.of(columns))));
    }

    private static String shown(Answer answer) {
        BraidException failure = answer.failure();
        if (failure != null) {
            return failure.code() + " " + failure.getMessage();
        }
        String rows = answer.rows().stream()
                .limit(SHOWN_ROWS)
                .map(row -> row.stream().map(Shrinker::shown).collect(Collectors.joining(", ", "(", ")")))
                .collect(Collectors.joining(" "));
        return answer.rows().isEmpty() ? "no rows" : rows + (answer.rows().size() > SHOWN_ROWS ? " and more" : "");
    }

    private static String shown(Cell cell) {
        return cell.value() instanceof String text
                ? Quotes.text(text).replace("\n", "\\n").replace("\t", "\\t").replace("\0", "\\0")
                : cell.text();
    }
}
