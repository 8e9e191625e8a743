package dev.braid.testkit.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.source.SourceUnderTest;
import dev.braid.testkit.source.Stock;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each sample type is described, read, copied and written; no value is changed on the way. */
abstract class TypeChecks extends Checks {
    private static final String EXACT_OR_REFUSED =
            "A column must keep a value or refuse it. Mend the type's reader or writer, or add a TypeMapping.checked";

    private final List<TypeSample> samples;

    TypeChecks(SourceUnderTest source, List<TypeSample> samples) {
        super(source);
        this.samples = samples;
    }

    @TestFactory
    Stream<DynamicTest> mapsEachSample() {
        assertThat(samples)
                .as("Give samples() a row for each type of the source")
                .isNotEmpty();
        return DynamicTest.stream(samples.stream(), TypeSample::sourceType, sample -> {
            String table = source.createTable(List.of(sample.columnType()));
            assertThat(engine.answer("DESCRIBE " + table).orThrow().column(1).get(1))
                    .as("The Braid type of %s. Check its row in TypeMappings", sample.sourceType())
                    .isEqualTo(sample.braidType());
            if (sample.isSupported()) {
                reads(table, sample);
                copies(table, sample);
                refuses(table, sample);
            } else {
                engine.assertQuery("SELECT * FROM " + table).fails(ErrorCode.UNSUPPORTED_TYPE, "c0");
                engine.assertQuery("SELECT * EXCEPT (c0) FROM " + table).returns();
            }
        });
    }

    private void reads(String table, TypeSample sample) {
        List<List<String>> rows = new ArrayList<>();
        sample.values().forEach(value -> rows.add(List.of(Integer.toString(rows.size()), value.literal())));
        source.insertNatively(table, List.of("id", "c0"), rows);
        engine.assertQuery("SELECT c0 FROM " + table + " ORDER BY id")
                .advising("Check the reader of " + sample.sourceType())
                .hasTypes(sample.braidType())
                .returns(sample.values().stream().map(TypeSample.Value::text).toArray(String[]::new));
    }

    /** Copies the writable values, and a NULL, to new rows of the same table. */
    private void copies(String table, TypeSample sample) {
        List<TypeSample.Value> values = sample.values();
        List<Integer> writable = IntStream.range(0, values.size())
                .filter(id -> values.get(id).writable())
                .boxed()
                .toList();
        if (writable.isEmpty()) {
            return;
        }
        String advice = "Check the writer of " + sample.sourceType() + ", or make the sample a readOnlyValue";
        String ids = writable.stream().map(String::valueOf).collect(Collectors.joining(", "));
        List<String> expected = new ArrayList<>(
                writable.stream().map(id -> values.get(id).text()).toList());
        // With pushdown off the values pass through Braid, and cannot be copied inside the source.
        engine.withoutPushdown(() -> engine.assertQuery(
                        "INSERT INTO %1$s SELECT id + 1000, c0 FROM %1$s WHERE id IN (%2$s)".formatted(table, ids)))
                .advising(advice)
                .updates(writable.size());
        if (source.column(table, "c0").source().nullable()) {
            engine.assertQuery("INSERT INTO " + table + " VALUES (2000, NULL)")
                    .advising(advice)
                    .updates(1);
            expected.add("NULL");
        }
        engine.assertQuery("SELECT c0 FROM " + table + " WHERE id >= 1000 ORDER BY id")
                .advising(advice)
                .returns(expected.toArray(String[]::new));
    }

    private void refuses(String table, TypeSample sample) {
        for (String expression : sample.refused()) {
            BraidException refusal = engine.assertQuery("INSERT INTO " + table + " VALUES (3000, " + expression + ")")
                    .advising(EXACT_OR_REFUSED)
                    .failure();
            assertThat(refusal.code())
                    .as("The value %s must be what is refused: %s", expression, refusal.getMessage())
                    .isNotIn(
                            ErrorCode.SYNTAX_ERROR,
                            ErrorCode.COLUMN_NOT_FOUND,
                            ErrorCode.FUNCTION_NOT_FOUND,
                            ErrorCode.INTERNAL_ERROR);
            engine.assertQuery("SELECT c0 FROM " + table + " WHERE id = 3000").returns();
        }
    }

    @TestFactory
    Stream<DynamicTest> keepsOrRefusesAwkwardValues() {
        Stream<TypeSample> supported = samples.stream().filter(TypeSample::isSupported);
        return DynamicTest.stream(
                supported,
                TypeSample::sourceType,
                sample -> assertThat(source.stock(sample.columnType()).changed())
                        .as("%s: %s", sample.sourceType(), EXACT_OR_REFUSED)
                        .isEmpty());
    }

    @TestFactory
    Stream<DynamicTest> hasAColumnForEachStandardType() {
        return DynamicTest.stream(source.standardTypes().stream(), DataType::toString, type -> {
            Stock stock = source.stock(source.columnType(type));
            assertThat(stock.changed())
                    .as("%s: %s", stock.column(), EXACT_OR_REFUSED)
                    .isEmpty();
            assertThat(stock.ordinary())
                    .as(
                            "The everyday values that %s takes. Check TypeMappings.Builder.ddl for %s",
                            stock.column(), type)
                    .isNotEmpty();
        });
    }
}
