package dev.braid.testkit.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Quotes;
import dev.braid.testkit.engine.Answer.Cell;
import dev.braid.testkit.source.ColumnType;
import dev.braid.testkit.source.SourceUnderTest;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Listing and describing, and names that need quotes. */
abstract class MetadataChecks extends Checks {
    private final List<String> awkwardNames;

    MetadataChecks(SourceUnderTest source, List<String> awkwardNames) {
        super(source);
        this.awkwardNames = awkwardNames;
    }

    @Test
    void listsTheDatabase() {
        assertThat(engine.rows("SHOW DATABASES"))
                .as("Metadata.databases must list the schema of the TestDatabase")
                .contains(source.database().schema());
    }

    @Test
    void listsATableUntilItIsDropped() {
        String table = table(0);
        assertThat(engine.rows("SHOW TABLES")).as("Check Metadata.tables").contains(table);
        engine.run("DROP TABLE " + table);
        assertThat(engine.rows("SHOW TABLES")).as("Check Metadata.tables").doesNotContain(table);
    }

    @Test
    void describesColumnsInTheirOrder() {
        assertThat(engine.answer("DESCRIBE " + table(0)).orThrow().column(0))
                .as("Metadata.columns must give the columns in the table's order")
                .containsExactly("id", "c0", "c1");
    }

    @Test
    void doesNotTakeANameForAPattern() {
        ColumnType integer = source.columnType(DataType.INT);
        source.createTable("like_this", Map.of("mine", integer));
        source.createTable("like0this", Map.of("theirs", integer));
        assertThat(engine.answer("DESCRIBE like_this").orThrow().column(0))
                .as("JDBC's metadata calls take patterns: escape _ and % in Metadata.columns")
                .containsExactly("mine");
    }

    @Test
    void namesAMissingTable() {
        engine.assertQuery("SELECT * FROM no_such_table")
                .advising("Metadata.columns must give no columns for a table that does not exist")
                .fails(ErrorCode.TABLE_NOT_FOUND, "no_such_table");
    }

    @Test
    void givesStatisticsAfterAnalyze() {
        String table = table(7);
        engine.answer("ANALYZE TABLE " + table).orThrow();
        assertThat(engine.answer("SHOW TABLE STATS " + table).orThrow().rows().get(0))
                .extracting(Cell::text)
                .contains("7");
    }

    @TestFactory
    Stream<DynamicTest> readsAndWritesAwkwardNames() {
        return DynamicTest.stream(awkwardNames.stream(), Function.identity(), name -> {
            String advice = "Check Syntax.quote. If the source forbids this name, leave it out of awkwardNames()";
            String quoted = Quotes.name(name);
            try {
                source.createTable(name, Map.of(name, source.columnType(DataType.INT)));
            } catch (IllegalStateException refused) {
                throw new AssertionError(advice, refused);
            }
            assertThat(engine.rows("SHOW TABLES")).as(advice).contains(name);
            engine.assertQuery("INSERT INTO %1$s (%1$s) VALUES (1), (2)".formatted(quoted))
                    .advising(advice)
                    .updates(2);
            engine.assertQuery("SELECT * FROM %1$s WHERE %1$s > 1".formatted(quoted))
                    .advising(advice)
                    .hasColumns(name)
                    .returns("2");
        });
    }
}
