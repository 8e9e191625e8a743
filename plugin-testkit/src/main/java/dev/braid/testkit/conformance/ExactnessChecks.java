package dev.braid.testkit.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.braid.testkit.differential.ComparisonTester;
import dev.braid.testkit.differential.DifferentialTester;
import dev.braid.testkit.differential.Findings;
import dev.braid.testkit.differential.WhitelistTester;
import dev.braid.testkit.source.ColumnType;
import dev.braid.testkit.source.SourceUnderTest;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Pushdown changes no answer: for each whitelist entry, for each column type, and in generated queries. */
abstract class ExactnessChecks extends Checks {
    private static final int QUERIES = Integer.getInteger("braid.differential.queries", 300);
    private static final long SEED = Long.getLong("braid.differential.seed", 1);
    /** The calls of each entry, and the filters on each type. */
    private static final int TRIES = Math.min(Math.max(3, QUERIES / 100), 20);

    private final List<ColumnType> types;

    ExactnessChecks(SourceUnderTest source, List<TypeSample> samples) {
        super(source);
        this.types = samples.stream()
                .filter(sample -> sample.isSupported() && !sample.values().isEmpty())
                .map(TypeSample::columnType)
                .toList();
    }

    @TestFactory
    Stream<DynamicTest> eachWhitelistEntryIsExact() {
        WhitelistTester tester = new WhitelistTester(source, types, SEED);
        return DynamicTest.stream(source.dialect().pushdown().entries().stream(), WhitelistTester::signature, entry -> {
            Findings findings = tester.check(entry, TRIES);
            findings.requireNoMismatch("Mend the template of " + WhitelistTester.signature(entry)
                    + ", narrow its parameters, or remove it:");
            assumeTrue(findings.queries() > 0, "No generated call with a fixed answer reaches this entry");
        });
    }

    @TestFactory
    Stream<DynamicTest> eachTypeComparesAsItClaims() {
        return DynamicTest.stream(
                types.stream(),
                ColumnType::definition,
                type -> ComparisonTester.check(source, type, SEED, TRIES)
                        .requireNoMismatch(
                                "Weaken the type's Comparison, or mend TypeMapping.valuedAs or the Pushdown's keys:"));
    }

    @TestFactory
    Stream<DynamicTest> generatedQueriesHaveOneAnswer() {
        DifferentialTester tester = new DifferentialTester(source, types);
        int perRound = DifferentialTester.QUERIES_PER_ROUND;
        return IntStream.range(0, (QUERIES + perRound - 1) / perRound).mapToObj(round -> {
            long seed = SEED + round;
            return dynamicTest("seed " + seed, () -> {
                Findings findings = tester.run(seed, Math.min(perRound, QUERIES - round * perRound));
                findings.requireNoMismatch("Repeat this round with -Dbraid.differential.seed=" + seed
                        + " -Dbraid.differential.queries=" + perRound);
                assertThat(findings.answered())
                        .as("Too few queries gave rows to show anything: %s", findings)
                        .isGreaterThanOrEqualTo(findings.queries() / 4);
            });
        });
    }
}
