package dev.braid.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.Result;
import dev.braid.spi.data.BraidException;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Braid gives the answers of the sqllogictest corpus, which other databases made. PostgreSQL holds the tables, and each
 * query runs with pushdown and without it.
 */
class SqlLogicIT {
    private static final String PASSED = "passed";

    /** The one difference of dialect: the corpus may use a column that is neither grouped nor aggregated. */
    private static final String UNGROUPED = "refused an ungrouped column";

    /** A file of each kind. Those that test a database's own DELETE, views and triggers are left out. */
    private static final List<String> FILES = List.of(
            "select1",
            "select2",
            "select3",
            "select4",
            "select5",
            "random/select/slt_good_0",
            "random/expr/slt_good_0",
            "random/aggregates/slt_good_0",
            "random/groupby/slt_good_0",
            "index/between/10/slt_good_0",
            "index/commute/10/slt_good_0",
            "index/in/10/slt_good_0",
            "index/orderby_nosort/10/slt_good_0",
            "index/random/10/slt_good_0");

    private final Map<String, Integer> outcomes = new TreeMap<>();
    private final List<String> failures = new ArrayList<>();

    @Test
    void answersASmallSample() throws Exception {
        run(15);
    }

    @Test
    @Tag("long")
    void answersALargeSample() throws Exception {
        run(250);
    }

    /** Runs some queries of each file, evenly spread over it. */
    private void run(int queriesPerFile) throws Exception {
        try (TestEngine engine = TestEngine.on(TestHome.ofCheckout())) {
            for (String file : FILES) {

                LogicScript script = LogicScript.read(file);
                try (TestDatabase database = ServerKind.POSTGRESQL.createDatabase()) {
                    database.execute(String.join(";\n", script.statements()), "ANALYZE");
                    engine.use("logic", database);
                    // Each query of select5 joins up to 64 tables.
                    int count = file.equals("select5") ? queriesPerFile / 5 : queriesPerFile;
                    for (int i = 0; i < count; i++) {
                        check(engine, script.queries().get(i * script.queries().size() / count));
                    }
                    engine.run("DROP CATALOG logic");
                }
            }
        }
        System.out.println("sqllogictest: " + outcomes);
        assertThat(failures).isEmpty();
        assertThat(outcomes.getOrDefault(UNGROUPED, 0)).isLessThan(outcomes.get(PASSED) / 100);
    }

    private void check(TestEngine engine, LogicScript.Query query) {
        String pushed = outcome(engine, query);
        String local = engine.withoutPushdown(() -> outcome(engine, query));
        boolean explained = pushed.equals(local) && (pushed.equals(PASSED) || pushed.equals(UNGROUPED));
        outcomes.merge(explained ? pushed : "failed", 1, Integer::sum);
        if (!explained) {
            failures.add(
                    query.sql() + "\n    " + pushed + (pushed.equals(local) ? "" : "\n    without pushdown: " + local));
        }
    }

    private static String outcome(TestEngine engine, LogicScript.Query query) {
        try (Result result = engine.session().execute(query.sql())) {
            List<String> values = query.read(result);
            return values.equals(query.expected()) ? PASSED : "gave " + values + ", not " + query.expected();
        } catch (BraidException e) {
            return e.getMessage().contains("is not being grouped") ? UNGROUPED : e.code() + ": " + e.getMessage();
        }
    }
}
