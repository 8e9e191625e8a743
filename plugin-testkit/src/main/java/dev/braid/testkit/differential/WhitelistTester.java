package dev.braid.testkit.differential;

import dev.braid.function.Functions;
import dev.braid.spi.Family;
import dev.braid.spi.Pushdown.Entry;
import dev.braid.testkit.source.ColumnType;
import dev.braid.testkit.source.SourceUnderTest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tries the entries of a whitelist one at a time against local evaluation. */
public final class WhitelistTester {
    private static final int ROWS = 64;
    private static final int SAMPLE_COLUMNS = 8;
    private static final int CANDIDATES = 400;
    /** How often one call is tried on ever fewer rows, to get past the rows on which it fails. */
    private static final int RANGES = 5;

    private final SourceUnderTest source;
    private final long seed;
    private final Dataset data;
    private final Judge judge;

    /** Creates the tables, with the plugin's types for CREATE TABLE and some of these. */
    public WhitelistTester(SourceUnderTest source, List<ColumnType> samples, long seed) {
        Dice dice = new Dice(seed);
        List<ColumnType> types = new ArrayList<>(dice.some(samples, SAMPLE_COLUMNS));
        source.standardTypes().stream().map(source::columnType).distinct().forEach(types::add);
        this.source = source;
        this.seed = seed;
        this.data = Dataset.create(source, types, ROWS, dice);
        this.judge = Judge.of(source.engine(), data);
    }

    /** An entry as people name it, such as {@code substring(TEXT, INTEGER)}. */
    public static String signature(Entry entry) {
        return entry.parameters().stream().map(Family::name).collect(Collectors.joining(", ", entry.name() + "(", ""))
                + (entry.variadic() ? "..)" : ")")
                + (entry.result() == Family.ANY ? "" : " returning " + entry.result());
    }

    /** Runs up to so many different calls that reach the entry. It runs none if it finds none with a fixed answer. */
    public Findings check(Entry entry, int calls) {
        if (!Calls.isKnown(entry)) {
            throw new AssertionError("A whitelist goes by Braid's names. "
                    + Functions.unknown(entry.name()).getMessage());
        } else if (!Calls.isRepeatable(entry)) {
            return Findings.NONE;
        }
        Terms terms = new Terms(
                data,
                List.of("a"),
                Calls.EVERYDAY,
                new Dice(seed + signature(entry).hashCode()));
        Set<String> seen = new HashSet<>();
        // Later candidates have calls as arguments, which gives the types that no column has.
        List<Term> chosen = IntStream.range(0, CANDIDATES)
                .mapToObj(attempt -> terms.call(entry, attempt < CANDIDATES / 2 ? 0 : 1))
                .flatMap(Optional::stream)
                .filter(call -> Calls.reaches(call, entry, source.dialect().syntax()) && seen.add(call.sql()))
                .limit(calls)
                .toList();
        Findings findings = Findings.NONE;
        for (Term call : chosen) {
            if (findings.mismatches().isEmpty()) {
                findings =
                        findings.plus(call.isAggregate() ? checkAggregate(call) : checkRows(List.of(Dataset.ID, call)));
            }
        }
        return findings;
    }

    private Findings checkAggregate(Term call) {
        Findings ofNothing = judge.findings(Query.of(List.of(call), between(-2, -1)));
        List<Term> grouped = List.of(data.smallInteger("a"), call);
        // Adding extreme floating-point numbers gives quite another sum in another order.
        return ofNothing.plus(
                call.isApproximate()
                        ? judge.findings(Query.of(grouped, between(0, Dataset.ORDINARY_ROWS - 1)))
                        : checkRows(grouped));
    }

    /** Where both sides fail, some other row might still differ, so the rows are split and tried again. */
    private Findings checkRows(List<Term> select) {
        Findings findings = judge.findings(Query.of(select));
        if (findings.failed() == 0) {
            return findings;
        }
        Deque<int[]> ranges = new ArrayDeque<>(
                List.of(new int[] {0, Dataset.ORDINARY_ROWS - 1}, new int[] {Dataset.ORDINARY_ROWS, ROWS - 1}));
        while (!ranges.isEmpty()
                && findings.queries() < RANGES
                && findings.mismatches().isEmpty()) {
            int[] range = ranges.remove();
            Findings part = judge.findings(Query.of(select, between(range[0], range[1])));
            int middle = (range[0] + range[1]) / 2;
            if (part.failed() > 0 && range[0] < range[1]) {
                ranges.addAll(List.of(new int[] {range[0], middle}, new int[] {middle + 1, range[1]}));
            }
            findings = findings.plus(part);
        }
        return findings;
    }

    private static Term between(int firstId, int lastId) {
        return Term.condition("a.id BETWEEN " + firstId + " AND " + lastId);
    }
}
