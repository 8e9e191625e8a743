package dev.braid.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.data.DataType;
import dev.braid.sql.TypeNames;

/** A type's name is refused, or gives a type whose own name gives it again. */
public final class TypeNameFuzz {
    private TypeNameFuzz() {}

    public static void fuzzerTestOneInput(byte[] input) {
        Outcomes.refusal(() -> {
            DataType type = TypeNames.parse(new String(input, UTF_8));
            assertThat(TypeNames.parse(type.toString())).isEqualTo(type);
        });
    }
}
