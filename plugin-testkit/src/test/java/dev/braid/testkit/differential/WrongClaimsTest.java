package dev.braid.testkit.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.CatalogContext;
import dev.braid.spi.Comparison;
import dev.braid.spi.Dialect;
import dev.braid.spi.Family;
import dev.braid.spi.Plugin;
import dev.braid.spi.PluginInfo;
import dev.braid.spi.Pushdown;
import dev.braid.spi.TypeMapping;
import dev.braid.spi.TypeMappings;
import dev.braid.spi.data.DataType;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.TestDatabase;
import dev.braid.testkit.source.ColumnType;
import dev.braid.testkit.source.SourceUnderTest;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Plugins for H2 that each make one false claim, which the testers must catch and shrink. */
class WrongClaimsTest {
    @Test
    void generatedQueriesCatchAWrongWhitelistEntry() {
        try (SourceUnderTest source = h2(WrongClaimsTest::lengthInCharacters)) {
            List<Mismatch> mismatches = firstMismatches(
                    source,
                    List.of(ColumnType.of("VARCHAR(30)"), ColumnType.of("VARCHAR(40)"), ColumnType.of("VARCHAR(50)")));

            assertThat(mismatches)
                    .isNotEmpty()
                    .allSatisfy(mismatch -> assertThat(mismatch.sql()).contains("length("));
            assertThat(mismatches).anySatisfy(mismatch -> {
                assertThat(mismatch.sql()).hasSizeLessThan(120);
                assertThat(mismatch.rows()).isEqualTo(1);
                assertThat(mismatch.toString()).contains("CHAR_LENGTH(", "without pushdown", "with pushdown");
            });
        }
    }

    @Test
    void theWrongEntryIsSingledOut() {
        try (SourceUnderTest source = h2(WrongClaimsTest::lengthInCharacters)) {
            assertThat(wrongEntries(source)).containsExactly("length(TEXT)");
        }
    }

    @Test
    void anEntryThatHidesAnOverflowIsCaught() {
        try (SourceUnderTest source = h2(dialect -> dialect.with(Pushdown.builder()
                .function("multiply", Family.INTEGER, Family.INTEGER)
                .as("CAST(MOD(CAST({0} AS NUMERIC(40)) * {1}, 9223372036854775808) AS BIGINT)")
                .build()))) {
            assertThat(wrongEntries(source)).containsExactly("multiply(INTEGER, INTEGER)");
        }
    }

    @Test
    void aCollationThatIsNotExactIsCaught() {
        TypeMapping exact = TypeMapping.of(DataType.STRING).compared(Comparison.EXACT);
        try (SourceUnderTest source = h2(dialect -> dialect.with(TypeMappings.builder()
                .map("integer", TypeMapping.of(DataType.INT))
                .map("varchar_ignorecase", exact)
                .build()))) {
            assertThat(ComparisonTester.check(source, ColumnType.of("VARCHAR_IGNORECASE"), 1, 5)
                            .mismatches())
                    .isNotEmpty();
        }
    }

    @Test
    void aSeedDecidesARound() {
        try (SourceUnderTest source = h2(UnaryOperator.identity())) {
            DifferentialTester tester = new DifferentialTester(source, List.of());
            Findings findings = tester.run(7, 30);

            assertThat(findings.mismatches()).isEmpty();
            assertThat(findings.answered()).isPositive();
            assertThat(tester.run(7, 30)).isEqualTo(findings);
        }
    }

    /** Braid's LENGTH counts bytes. */
    private static Dialect lengthInCharacters(Dialect dialect) {
        return dialect.with(Pushdown.standard()
                .function("length", Family.TEXT)
                .as("CHAR_LENGTH({0})")
                .build());
    }

    private static List<Mismatch> firstMismatches(SourceUnderTest source, List<ColumnType> types) {
        DifferentialTester tester = new DifferentialTester(source, types);
        return IntStream.rangeClosed(1, 3)
                .mapToObj(seed ->
                        tester.run(seed, DifferentialTester.QUERIES_PER_ROUND).mismatches())
                .filter(mismatches -> !mismatches.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private static List<String> wrongEntries(SourceUnderTest source) {
        WhitelistTester tester = new WhitelistTester(source, List.of(), 1);
        return source.dialect().pushdown().entries().stream()
                .filter(entry -> !tester.check(entry, 5).mismatches().isEmpty())
                .map(WhitelistTester::signature)
                .toList();
    }

    private static SourceUnderTest h2(UnaryOperator<Dialect> claims) {
        Plugin plugin = new Plugin() {
            @Override
            public PluginInfo info() {
                return PluginInfo.of("claims", SPI_VERSION).serving("jdbc:h2:mem:claims", "org.h2.Driver");
            }

            @Override
            public Dialect open(CatalogContext catalog, Connection connection) throws SQLException {
                return claims.apply(Dialect.standard(catalog, connection));
            }
        };
        TestDatabase database =
                TestDatabase.at("jdbc:h2:mem:claims" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1", "sa", "", "PUBLIC");
        return new SourceUnderTest(TestHome.empty(), List.of(plugin), database, Map.of(), List.of());
    }
}
