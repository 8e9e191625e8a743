package dev.braid.execution;

import static dev.braid.execution.Rig.assertFails;
import static dev.braid.execution.Rig.batch;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.catalog.TableColumn;
import dev.braid.spi.SourceColumn;
import dev.braid.spi.TypeMapping;
import dev.braid.spi.ValueCheck;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Values;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowConverterTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    private static final TypeMapping INSTANT =
            TypeMapping.of(DataType.datetime(9)).checkedOnly(ValueCheck.NONE).asInstant();

    @Test
    void everyShortCutAgreesWithTheRuleForSingleValues() {
        Samples.plain()
                .map(ColumnVector::type)
                .forEach(type -> Samples.plain().forEach(sample -> {
                    TypeMapping mapping = TypeMapping.of(type).checkedOnly(ValueCheck.NONE);
                    Samples.values(sample).stream().filter(Objects::nonNull).forEach(value -> {
                        Object converted = outcome(() -> {
                            ColumnVector column = convert(mapping, true, batch(sample.type(), List.of(value)))
                                    .column(0);
                            assertThat(column.type()).isEqualTo(type);
                            return Objects.requireNonNull(column.get(0));
                        });
                        assertThat(converted)
                                .as("%s %s as %s", sample.type(), value, type)
                                .isEqualTo(outcome(() -> Values.convert(value, type)));
                    });
                }));
    }

    @Test
    void aValueThatTheColumnWouldChangeIsRefusedByColumnAndRow() {
        TypeMapping unsigned = TypeMapping.of(DataType.SMALLINT).checked(ValueCheck.between(0, 255));
        assertFails(
                ErrorCode.VALUE_OUT_OF_RANGE,
                "Column v, row 2: 256 does not fit: the column holds 0 to 255",
                () -> convert(unsigned, true, batch(DataType.INT, List.of(255, 256))));
        assertFails(
                ErrorCode.CONSTRAINT_VIOLATED,
                "Column v, row 1: the column is NOT NULL",
                () -> convert(unsigned, false, batch(DataType.NULL, Collections.singletonList(null))));
    }

    @ParameterizedTest
    @CsvSource({
        "2024-01-01 00:30:00.000000001, 2023-12-31 23:30:00.000000001",
        "2024-07-01 12:00:00.000000000, 2024-07-01 10:00:00.000000000",
        "infinity, infinity",
        "-infinity, -infinity"
    })
    void instantsAreStoredAsUtcAndShownInTheZone(String shown, String stored) {
        Batch written = convert(INSTANT, true, batch(DataType.STRING, List.of(shown)));
        assertThat(Rig.lines(written)).containsExactly(stored);
        assertThat(Rig.lines(new Instants(BERLIN).toLocal(written, List.of(INSTANT))))
                .containsExactly(shown);
    }

    @ParameterizedTest
    @CsvSource({
        "2021-03-28 02:20:00, does not exist in Europe/Berlin",
        "2021-10-31 02:20:00, occurs twice in Europe/Berlin"
    })
    void aTimeThatNamesNoOneInstantIsRefused(String time, String reason) {
        assertFails(
                ErrorCode.INVALID_VALUE, reason, () -> convert(INSTANT, true, batch(DataType.STRING, List.of(time))));
    }

    private static Batch convert(TypeMapping mapping, boolean nullable, Batch rows) {
        SourceColumn source = new SourceColumn("v", "", "", 0, 0, null, nullable, null);
        return new RowConverter(List.of(new TableColumn("v", source, mapping)), BERLIN).convert(rows);
    }

    private static Object outcome(Supplier<Object> conversion) {
        try {
            return conversion.get();
        } catch (BraidException e) {
            return e.code();
        }
    }
}
