package dev.braid.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.fuzz.Outcomes;
import dev.braid.fuzz.ValueFuzz;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import java.util.List;
import java.util.stream.Stream;

/** Any bytes are a field of a binary COPY, or are refused. */
public final class BinaryCopyFuzz {
    private static final List<DataType> TYPES = Stream.concat(
                    ValueFuzz.TYPES.stream(), ValueFuzz.TYPES.stream().map(DataType::array))
            .toList();

    private BinaryCopyFuzz() {}

    public static void fuzzerTestOneInput(byte[] input) {
        DataType type = Outcomes.pick(input, TYPES);
        Wire usual = Wire.holding(type);
        List<Wire> wires = usual == Wire.TEXT ? List.of(usual, Wire.BPCHAR, Wire.BYTEA, Wire.NUMERIC) : List.of(usual);
        for (Wire wire : wires) {
            Outcomes.refusal(() -> {
                byte[] field = Outcomes.rest(input);
                ColumnVector values = new ColumnVector(type, 1);
                assertThat(new BinaryDecoder(wire, type).decode(field, 0, field.length, values))
                        .isBetween(Integer.BYTES, field.length);
                values.get(0);
            });
        }
    }
}
