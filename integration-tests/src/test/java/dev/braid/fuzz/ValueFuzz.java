package dev.braid.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Values;
import dev.braid.sql.TypeNames;
import java.util.List;
import java.util.stream.Stream;

/** Text is refused by a type, or gives a value that its own text gives again. */
public final class ValueFuzz {
    public static final List<DataType> TYPES = Stream.of(
                    "BOOLEAN",
                    "TINYINT",
                    "SMALLINT",
                    "INT",
                    "BIGINT",
                    "LARGEINT",
                    "FLOAT",
                    "DOUBLE",
                    "DECIMAL(9,2)",
                    "DECIMAL(38,0)",
                    "DECIMAL(38,38)",
                    "DATE",
                    "DATETIME",
                    "DATETIME(6)",
                    "DATETIME(9)",
                    "VARCHAR(3)",
                    "STRING")
            .map(TypeNames::parse)
            .toList();

    private ValueFuzz() {}

    public static void fuzzerTestOneInput(byte[] input) {
        DataType type = Outcomes.pick(input, TYPES);
        Outcomes.refusal(() -> {
            Object value = Values.convert(new String(Outcomes.rest(input), UTF_8), type);
            assertThatCode(() -> assertThat(Values.convert(Values.toText(value, type), type))
                            .isEqualTo(value))
                    .doesNotThrowAnyException();
        });
    }
}
