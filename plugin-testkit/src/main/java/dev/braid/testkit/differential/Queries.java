package dev.braid.testkit.differential;

import dev.braid.spi.Family;
import dev.braid.spi.data.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Generates queries: filters, groups, joins, subqueries, set operations and top-N, in any mix. */
final class Queries {
    private final Terms first;
    private final Terms second;
    private final Dice dice;

    Queries(Terms terms, Dice dice) {
        this.first = terms.over("a");
        this.second = terms.over("b");
        this.dice = dice;
    }

    Query next() {
        return dice.chance(15) ? overEveryRow() : ofManyClauses();
    }

    /** Calls with no filter before them, so that the one row on which a call goes wrong is not dropped. */
    private Query overEveryRow() {
        List<Term> select = new ArrayList<>(List.of(Dataset.ID));
        select.addAll(dice.times(3, () -> first.value(Family.ANY, 1 + dice.below(2))));
        return Query.of(select);
    }

    private Query ofManyClauses() {
        boolean joined = dice.chance(30);
        Terms terms = joined ? first.over("a", "b") : first;
        List<Term> on = new ArrayList<>();
        List<Term> where =
                new ArrayList<>(dice.times(dice.pick(List.of(0, 0, 1, 1, 1, 1, 2)), () -> terms.condition(2)));
        if (joined) {
            on.add(link());
            on.addAll(dice.times(dice.below(2), () -> terms.condition(1)));
        } else if (dice.chance(20)) {
            where.add(subquery());
        }
        boolean grouped = dice.chance(35);
        List<Term> select = new ArrayList<>(dice.times(
                dice.below(3) + (grouped ? 0 : 1), () -> terms.value(Family.ANY, dice.pick(List.of(0, 0, 1, 2)))));
        List<Term> having = new ArrayList<>();
        if (grouped) {
            select.addAll(dice.times(1 + dice.below(2), terms::aggregate));
            if (dice.chance(25)) {
                having.add(terms.comparison(Calls.countOfRows(), Term.constant(dice.below(4), DataType.INT)));
            }
        }
        String join = joined ? dice.oneOf("JOIN", "JOIN", "LEFT JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN") : "";
        Query query = new Query(select, join, on, where, having, Map.of());
        return select.stream().anyMatch(Term::isApproximate) ? query : decorated(query);
    }

    private Query decorated(Query plain) {
        Query query = plain;
        if (dice.chance(15)) {
            query = query.with(Query.Extra.DISTINCT, "DISTINCT ");
        }
        if (dice.chance(12)) {
            query = query.with(
                    Query.Extra.SET_OPERATOR, dice.oneOf("UNION ALL", "UNION ALL", "UNION", "EXCEPT", "INTERSECT"));
        }
        if (dice.chance(40)) {
            query = query.with(Query.Extra.ORDER, dice.oneOf("ASC", "DESC", "ASC NULLS LAST", "DESC NULLS FIRST"));
        }
        if (dice.chance(70)) {
            query = query.with(
                    Query.Extra.LIMIT, " LIMIT " + dice.below(12) + dice.oneOf("", "", " OFFSET 1", " OFFSET 5"));
        }
        if (dice.chance(12)) {
            query = query.with(
                    Query.Extra.OUTER,
                    dice.oneOf(
                            "SELECT count(*), count(DISTINCT v0), min(v0) FROM (%s) x",
                            "SELECT * FROM (%s) x WHERE v0 IS NOT NULL",
                            "SELECT v0, count(*) FROM (%s) x GROUP BY v0"));
        }
        return query;
    }

    /** A condition between the two tables, most often an equality. */
    private Term link() {
        Family family = first.comparableFamily();
        Term left = first.value(family, dice.chance(85) ? 0 : 1);
        Term right = second.value(family, 0);
        return dice.chance(75) ? Term.condition("({0} = {1})", left, right) : first.comparison(left, right);
    }

    private Term subquery() {
        Family family = first.comparableFamily();
        Term outer = first.value(family, 0);
        Term inner = second.value(family, 0);
        String not = dice.oneOf("", "NOT ");
        return switch (dice.below(5)) {
            case 0, 1 ->
                Term.condition(not + "EXISTS (SELECT 1 FROM {b} b WHERE {0} AND {1})", link(), second.condition(0));
            case 2, 3 ->
                Term.condition(
                        "{0} " + not + "IN (SELECT {1} FROM {b} b WHERE {2})", outer, inner, second.condition(0));
            default ->
                Term.condition("{0} >= (SELECT min({1}) FROM {b} b WHERE {2})", outer, inner, second.condition(0));
        };
    }
}
