package dev.braid.clickhouse;

import dev.braid.fuzz.Outcomes;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.sql.TypeNames;
import java.io.ByteArrayInputStream;
import java.util.List;

/** Any bytes are a column's values in RowBinary, or are refused. */
public final class RowBinaryFuzz {
    private static final List<String> COLUMNS = """
            Bool as BOOLEAN; UInt8 as BOOLEAN; Nullable(Int64) as INT; UInt64 as LARGEINT; Int256 as LARGEINT; UInt256 as STRING; \
            Decimal(9, 2) as DECIMAL(9,2); Decimal(76, 40) as DECIMAL(38,10); Float32 as FLOAT; Float64 as DOUBLE; Date as DATE; \
            Date32 as DATE; DateTime as DATETIME; DateTime64(0) as DATETIME; DateTime64(3, 'UTC') as DATETIME(3); \
            DateTime64(9) as DATETIME(9); DateTime64(9) as DATETIME(3); String as STRING; FixedString(3) as STRING; UUID as STRING; \
            IPv4 as STRING; IPv6 as STRING; Enum8('a' = 1) as STRING; Array(LowCardinality(Nullable(String))) as ARRAY<STRING>""".transform(all -> List.of(all.split("; ")));

    private RowBinaryFuzz() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String[] column = Outcomes.pick(input, COLUMNS).split(" as ");
        DataType type = TypeNames.parse(column[1]);
        Codec codec = Codec.of(ColumnType.parse(column[0]), type);
        Outcomes.refusal(() -> {
            Response in = new Response(new ByteArrayInputStream(Outcomes.rest(input)));
            while (in.hasMore()) {
                ColumnVector values = new ColumnVector(type, 1);
                codec.read(in, values);
                values.get(0);
            }
        });
    }
}
