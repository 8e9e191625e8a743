package dev.braid.testkit.differential;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A generated query over the tables {@code {a}} and {@code {b}}. Every change that {@link #smaller} makes leaves it valid.
 *
 * @param select values, and maybe aggregates; with those, the values are the GROUP BY keys
 * @param join such as {@code LEFT JOIN}, or empty for one table
 */
record Query(
        List<Term> select, String join, List<Term> on, List<Term> where, List<Term> having, Map<Extra, String> extras) {
    /** An optional part, with its SQL as the value. */
    enum Extra {
        DISTINCT,
        /** Combines the query with itself over the other table. */
        SET_OPERATOR,
        /** The direction of the first column. All the others follow it, so that the order is total. */
        ORDER,
        /** Counts only with ORDER. */
        LIMIT,
        /** A query around this one, which has {@code %s} for it and calls its first column v0. */
        OUTER
    }

    static Query of(List<Term> select, Term... where) {
        return new Query(select, "", List.of(), List.of(where), List.of(), Map.of());
    }

    Query with(Extra extra, String sql) {
        Map<Extra, String> more = new HashMap<>(extras);
        more.put(extra, sql);
        return new Query(select, join, on, where, having, more);
    }

    /** This query without the parts that can spare a source from computing some of its groups. */
    Query uncut() {
        return new Query(select, join, on, where, List.of(), Map.of());
    }

    boolean isOrdered() {
        return extras.containsKey(Extra.ORDER) && !extras.containsKey(Extra.OUTER);
    }

    boolean readsBothTables() {
        return !join.isEmpty() || extras.containsKey(Extra.SET_OPERATOR) || terms().anyMatch(Term::isSubquery);
    }

    Stream<Term> terms() {
        return Stream.of(select, on, where, having).flatMap(List::stream).flatMap(Term::all);
    }

    String sql(String a, String b) {
        String sql = block(a, b);
        if (extras.containsKey(Extra.SET_OPERATOR)) {
            sql += " " + extras.get(Extra.SET_OPERATOR) + " " + block(b, a);
        }
        if (extras.containsKey(Extra.ORDER)) {
            sql += IntStream.range(0, select.size())
                    .mapToObj(at -> at == 0 ? "v0 " + extras.get(Extra.ORDER) : "v" + at)
                    .collect(Collectors.joining(", ", " ORDER BY ", extras.getOrDefault(Extra.LIMIT, "")));
        }
        return extras.getOrDefault(Extra.OUTER, "%s").formatted(sql);
    }

    private String block(String a, String b) {
        List<Integer> positions = IntStream.range(0, select.size()).boxed().toList();
        List<String> items = positions.stream()
                .map(at -> select.get(at).sql() + " AS v" + at)
                .toList();
        List<String> keys = positions.stream()
                .filter(at -> isGrouped() && !select.get(at).isAggregate())
                .map(at -> Integer.toString(at + 1))
                .toList();
        String sql = "SELECT " + extras.getOrDefault(Extra.DISTINCT, "") + String.join(", ", items) + " FROM {a} a"
                + (join.isEmpty() ? "" : " " + join + " {b} b" + conditions(" ON ", on))
                + conditions(" WHERE ", where)
                + (keys.isEmpty() ? "" : " GROUP BY " + String.join(", ", keys))
                + (isGrouped() ? conditions(" HAVING ", having) : "");
        return sql.replace("{a}", a).replace("{b}", b);
    }

    private boolean isGrouped() {
        return select.stream().anyMatch(Term::isAggregate);
    }

    private static String conditions(String keyword, List<Term> terms) {
        return terms.isEmpty() ? "" : terms.stream().map(Term::sql).collect(Collectors.joining(" AND ", keyword, ""));
    }

    /** The queries that lack one part of this one, or have a simpler one. */
    Stream<Query> smaller() {
        Query alone = new Query(select, "", List.of(), where, having, extras);
        boolean needsJoin =
                join.isEmpty() || alone.terms().anyMatch(term -> term.pattern().matches("b\\.\\w+"));
        return Stream.of(
                        Arrays.stream(Extra.values())
                                .filter(extras::containsKey)
                                .map(this::without),
                        Stream.of(alone).filter(query -> !needsJoin),
                        smaller(having, 0).map(terms -> new Query(select, join, on, where, terms, extras)),
                        smaller(where, 0).map(terms -> new Query(select, join, on, terms, having, extras)),
                        smaller(on, 1).map(terms -> new Query(select, join, terms, where, having, extras)),
                        smaller(select, 1).map(terms -> new Query(terms, join, on, where, having, extras)))
                .flatMap(Function.identity());
    }

    private Query without(Extra extra) {
        Map<Extra, String> fewer = new HashMap<>(extras);
        fewer.remove(extra);
        return new Query(select, join, on, where, having, fewer);
    }

    private static Stream<List<Term>> smaller(List<Term> terms, int fewest) {
        Stream<List<Term>> shorter = IntStream.range(0, terms.size() > fewest ? terms.size() : 0)
                .mapToObj(at -> {
                    List<Term> rest = new ArrayList<>(terms);
                    rest.remove(at);
                    return rest;
                });
        return Stream.concat(shorter, Term.smaller(terms));
    }
}
