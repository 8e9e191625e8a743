package dev.braid.testkit.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.Comparison;
import dev.braid.spi.Pushdown.Feature;
import dev.braid.testkit.engine.QueryAssert;
import dev.braid.testkit.source.SourceUnderTest;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A clause that the plugin claims must reach the source, and one that it denies must still give the right answer. */
abstract class ClauseChecks extends Checks {
    private static final int ROWS = 30;

    private final String table;

    ClauseChecks(SourceUnderTest source) {
        super(source);
        this.table = table(ROWS);
    }

    @Test
    void filters() {
        expect(comparesIntegers(), "SELECT c1 FROM %s WHERE id = 7", "row 7");
    }

    @Test
    void splitsAListThatIsTooLongForTheSource() {
        int size = Math.min(source.dialect().syntax().maxListSize(), 2000) + 1;
        String ids = IntStream.range(0, size)
                .mapToObj(at -> Integer.toString(ROWS - 1 + 2 * at))
                .collect(Collectors.joining(", "));
        engine.assertQuery("SELECT id FROM " + table + " WHERE id IN (" + ids + ")")
                .advising("Check Syntax.maxListSize")
                .returns("29");
    }

    @Test
    void limits() {
        QueryAssert query =
                engine.assertQuery("SELECT id FROM " + table + " LIMIT 4").advising("Check Syntax.limit");
        assertThat(query.success().lines()).hasSize(4).doesNotHaveDuplicates();
        if (limits(false, 0, 4)) {
            query.fetches(4);
        }
    }

    @Test
    void takesTheTopRows() {
        expect(sorts() && limits(true, 0, 2), "SELECT id FROM %s ORDER BY id DESC LIMIT 2", "29", "28");
    }

    @Test
    void skipsRows() {
        expect(sorts() && limits(true, 5, 2), "SELECT id FROM %s ORDER BY id LIMIT 2 OFFSET 5", "5", "6");
        expect(false, "SELECT id FROM %s ORDER BY id LIMIT 5 OFFSET 29", "29");
        expect(false, "SELECT id FROM %s ORDER BY id LIMIT 5 OFFSET 30");
        expect(false, "SELECT id FROM %s LIMIT 0");
    }

    @Test
    void filtersAfterALimit() {
        expect(
                false,
                "SELECT id FROM (SELECT id FROM %s ORDER BY id LIMIT 5) x WHERE id > 2 ORDER BY id DESC",
                "4",
                "3");
    }

    @Test
    void aggregates() {
        boolean pushed = has(Feature.AGGREGATION) && comparesIntegers() && whitelists("count");
        expect(pushed, "SELECT count(*) FROM %s", "30");
        expect(pushed, "SELECT c0, count(*) FROM %s GROUP BY c0 ORDER BY c0", "0, 10", "1, 10", "2, 10");
    }

    @Test
    void joins() {
        // Without statistics the table counts as large, and the join may not seem to pay.
        engine.run("ANALYZE TABLE " + table + " (id, c0)");
        sends(Feature.JOIN, "JOIN", "SELECT b.c1 FROM %1$s a JOIN %1$s b ON a.c0 = b.id WHERE a.id = 5", "row 2");
        engine.run("DROP STATS " + table);
    }

    @Test
    void joinsBothWays() {
        denies(Feature.FULL_JOIN, "FULL", "SELECT count(*) FROM %1$s a FULL JOIN %1$s b ON a.c0 = b.id", "57");
    }

    @Test
    void testsForExistence() {
        denies(
                Feature.EXISTS,
                "EXISTS",
                "SELECT count(*) FROM %1$s a WHERE NOT EXISTS (SELECT 1 FROM %1$s b WHERE b.c0 = a.id)",
                "27");
    }

    @Test
    void unites() {
        denies(
                Feature.UNION_ALL,
                "UNION",
                "SELECT count(*) FROM (SELECT id FROM %1$s UNION ALL SELECT c0 FROM %1$s) x",
                "60");
    }

    @Test
    void branches() {
        sends(Feature.CONDITIONALS, "COALESCE", "SELECT id FROM %s WHERE coalesce(c0, id) = 2 AND id < 3", "2");
    }

    /** The rows are these, and only they were fetched if the plugin claims what the query needs. */
    private void expect(boolean claimed, String sql, String... rows) {
        QueryAssert query = engine.assertQuery(sql.formatted(table))
                .advising("Check the plugin's Syntax and its Pushdown features")
                .returns(rows);
        if (claimed) {
            query.fetches(rows.length);
        }
    }

    private void sends(Feature feature, String keyword, String sql, String row) {
        QueryAssert query = denies(feature, keyword, sql, row);
        if (has(feature) && comparesIntegers()) {
            query.sends(keyword);
        }
    }

    /** Whether a claimed clause is sent depends on estimates, but a denied one never is. */
    private QueryAssert denies(Feature feature, String keyword, String sql, String row) {
        QueryAssert query = engine.assertQuery(sql.formatted(table))
                .advising("Check that the plugin's Pushdown has " + feature + " only if the source runs it")
                .returns(row);
        return has(feature) ? query : query.doesNotSend(keyword);
    }

    private boolean has(Feature feature) {
        return source.dialect().pushdown().has(feature);
    }

    private boolean whitelists(String name) {
        return source.dialect().pushdown().entries().stream()
                .anyMatch(entry -> entry.name().equals(name));
    }

    private boolean comparesIntegers() {
        return source.column(table, "id").mapping().comparison() == Comparison.EXACT;
    }

    private boolean sorts() {
        return has(Feature.ORDER_BY) && comparesIntegers();
    }

    private boolean limits(boolean ordered, long offset, long count) {
        return source.dialect().syntax().limit("SELECT 1", ordered, offset, count) != null;
    }
}
