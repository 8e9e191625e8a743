package dev.braid.mysql;

import dev.braid.fuzz.Outcomes;
import dev.braid.fuzz.ValueFuzz;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import java.io.ByteArrayInputStream;

/** Any bytes are the packets of rows with one value, or are refused. */
public final class RowPacketsFuzz {
    private RowPacketsFuzz() {}

    public static void fuzzerTestOneInput(byte[] input) {
        DataType type = Outcomes.pick(input, ValueFuzz.TYPES);
        byte[] bytes = Outcomes.rest(input);
        WireReader reader = WireReader.of(type);
        Outcomes.refusal(() -> {
            RowPackets packets = new RowPackets(new ByteArrayInputStream(bytes));
            while (packets.nextRow()) {
                packets.nextValue(reader, new ColumnVector(type, 1));
                packets.endRow();
            }
        });
        // Few inputs have the right lengths, so the same bytes are also read as a bare value.
        Outcomes.refusal(() -> {
            ColumnVector values = new ColumnVector(type, 1);
            reader.decode(bytes, 0, bytes.length, values);
            values.get(0);
        });
    }
}
