package dev.braid.testkit.differential;

import dev.braid.spi.Pushdown.Entry;
import dev.braid.testkit.source.ColumnType;
import dev.braid.testkit.source.SourceUnderTest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Runs generated queries on generated tables. Each must give the answer that it gives with pushdown off: with pushdown
 * on, with its two tables in two catalogs of the source, and with the tables copied to another database.
 */
public final class DifferentialTester {
    /** How many queries share one pair of tables. */
    public static final int QUERIES_PER_ROUND = 100;

    private static final int COLUMNS = 10;
    private static final int ROWS = 36;
    private static final int MAX_MISMATCHES = 3;

    private final SourceUnderTest source;
    private final List<ColumnType> standard;
    private final List<ColumnType> samples;
    private final List<Entry> entries;
    private final Elsewhere elsewhere;
    private final String twin;

    /** The columns are of the plugin's types for CREATE TABLE, and of these. */
    public DifferentialTester(SourceUnderTest source, List<ColumnType> samples) {
        this.source = source;
        this.standard = source.standardTypes().stream()
                .map(source::columnType)
                .distinct()
                .toList();
        this.samples = samples;
        // A plugin may build its whitelist from a hash map, whose order changes from run to run.
        this.entries = Stream.concat(Calls.EVERYDAY.stream(), source.dialect().pushdown().entries().stream())
                .filter(Calls::isRepeatable)
                .sorted(Comparator.comparing(WhitelistTester::signature))
                .toList();
        this.elsewhere = new Elsewhere(source);
        this.twin = source.createCatalog(Map.of());
    }

    /** One round: new tables and some queries, all decided by the seed. It ends early after a few mismatches. */
    public Findings run(long seed, int count) {
        Dice dice = new Dice(seed);
        List<ColumnType> types = new ArrayList<>(dice.some(samples, COLUMNS / 2));
        types.addAll(dice.some(standard, COLUMNS - types.size()));
        Dataset data = Dataset.create(source, types, ROWS, dice);
        Dataset copy = elsewhere.copy(data);
        source.engine().run("REFRESH CATALOG " + twin);

        Queries queries = new Queries(new Terms(data, List.of("a"), entries, dice), dice);
        Findings findings = Findings.NONE;
        while (findings.queries() < count && findings.mismatches().size() < MAX_MISMATCHES) {
            Query query = queries.next();
            findings = findings.plus(dice.chance(10) ? checkInAnotherZone(query, data) : check(query, data, copy));
        }
        for (String table : List.of(data.first(), data.second(), copy.first(), copy.second())) {
            source.engine().run("DROP TABLE " + table);
        }
        return findings;
    }

    /** Instants read differently there, so the copy no longer stands for the source's tables. */
    private Findings checkInAnotherZone(Query query, Dataset data) {
        String zone = source.engine().session().zone().getId();
        source.engine().run("SET time_zone = 'America/New_York'");
        try {
            return Judge.of(source.engine(), data).findings(query);
        } finally {
            source.engine().run("SET time_zone = '" + zone + "'");
        }
    }

    private Findings check(Query query, Dataset data, Dataset copy) {
        Judge judge = Judge.of(source.engine(), data);
        List<Route> routes = new ArrayList<>(List.of(judge.direct()));
        if (query.readsBothTables()) {
            routes.add(new Route("across two catalogs", data.first(), source.qualified(twin, data.second())));
        }
        if (copy.fields().containsAll(data.fieldsIn(judge.direct().sql(query)))) {
            routes.add(new Route("on a copy in H2", copy.first(), copy.second()));
        }
        return judge.findings(query, routes);
    }
}
