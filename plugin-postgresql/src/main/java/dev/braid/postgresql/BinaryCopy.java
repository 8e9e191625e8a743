package dev.braid.postgresql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.braid.spi.WriteRequest;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.Temporals;
import dev.braid.spi.data.TextBuffer;
import dev.braid.spi.data.Values;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;

/** COPY's binary format. */
final class BinaryCopy implements CopyFormat {
    private static final byte[] HEADER = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(ISO_8859_1);
    private static final BigInteger BASE = BigInteger.valueOf(Wire.NUMERIC_BASE);
    /** The most that a field takes, apart from its text. */
    private static final int FIELD_BYTES = 36;

    private final Wire[] wires;
    private final short[] digits = new short[11];
    private ByteBuffer out = ByteBuffer.allocate(0);

    BinaryCopy(List<WriteRequest.Target> columns) {
        this.wires = columns.stream()
                .map(column -> Wire.named(column.source().typeName()))
                .toArray(Wire[]::new);
    }

    static boolean takes(WriteRequest.Target column) {
        Wire wire = Wire.named(column.source().typeName());
        return wire != null && (wire != Wire.NUMERIC || column.mapping().type().kind() == Kind.DECIMAL);
    }

    @Override
    public String name() {
        return "binary";
    }

    @Override
    public ByteBuffer header() {
        return ByteBuffer.wrap(HEADER);
    }

    @Override
    public ByteBuffer rows(Batch batch) {
        int room = Math.toIntExact(batch.sizeInBytes() + (long) batch.rowCount() * wires.length * FIELD_BYTES);
        out = room <= out.capacity() ? out.clear() : ByteBuffer.allocate(room);
        for (int row = 0; row < batch.rowCount(); row++) {
            out.putShort((short) wires.length);
            for (int i = 0; i < wires.length; i++) {
                if (batch.column(i).isNull(row)) {
                    out.putInt(-1);
                } else {
                    field(wires[i], batch.column(i), row);
                }
            }
        }
        return out.flip();
    }

    private void field(Wire wire, ColumnVector values, int row) {
        switch (wire) {
            case BOOL -> out.putInt(1).put((byte) values.getLong(row));
            case INT2 -> out.putInt(Short.BYTES).putShort((short) values.getLong(row));
            case INT4 -> out.putInt(Integer.BYTES).putInt((int) values.getLong(row));
            case INT8 -> out.putInt(Long.BYTES).putLong(values.getLong(row));
            case NUMERIC -> numeric(values, row);
            case FLOAT4 -> out.putInt(Float.BYTES).putFloat((float) values.getDouble(row));
            case FLOAT8 -> out.putInt(Double.BYTES).putDouble(values.getDouble(row));
            case DATE ->
                out.putInt(Integer.BYTES).putInt((int) since2000(values.getLong(row), Temporals.INFINITE_DAYS, 1));
            case TIMESTAMP, TIMESTAMPTZ ->
                out.putInt(Long.BYTES)
                        .putLong(since2000(values.getLong(row), Temporals.INFINITE_MICROS, Temporals.MICROS_PER_DAY));
            case BYTEA -> {
                byte[] bytes = Values.fromHex(values.getString(row));
                out.putInt(bytes.length).put(bytes);
            }
            case BPCHAR, TEXT -> {
                int length = values.end(row) - values.start(row);
                out.putInt(length).put(values.bytes(), values.start(row), length);
            }
        }
    }

    // The server's negative infinity is one less than Braid's.
    private static long since2000(long value, long infinity, long perDay) {
        return value == infinity ? value : value == -infinity ? value - 1 : value - Wire.EPOCH_DAYS * perDay;
    }

    // Digits meet at the decimal point, so the last one is filled up with zeros.
    private void numeric(ColumnVector values, int row) {
        int scale = values.type().scale();
        int padding = -scale & 3;
        int count = 0;
        long unscaled = values.getLong(row);
        if (values.fitsLong(row) && unscaled != Long.MIN_VALUE) {
            long last = TextBuffer.powerOfTen(4 - padding);
            digits[count++] = (short) (Math.abs(unscaled) % last * TextBuffer.powerOfTen(padding));
            for (long rest = Math.abs(unscaled) / last; rest != 0; rest /= Wire.NUMERIC_BASE) {
                digits[count++] = (short) (rest % Wire.NUMERIC_BASE);
            }
        } else {
            BigInteger padded = values.getDecimal(row).setScale(scale + padding).unscaledValue();
            for (BigInteger rest = padded.abs(); rest.signum() != 0; rest = rest.divide(BASE)) {
                digits[count++] = rest.mod(BASE).shortValue();
            }
        }
        out.putInt((4 + count) * Short.BYTES)
                .putShort((short) count)
                .putShort((short) (count - 1 - (scale + padding) / 4))
                .putShort(values.getHigh(row) < 0 ? Wire.NUMERIC_NEGATIVE : 0)
                .putShort((short) scale);
        while (count > 0) {
            out.putShort(digits[--count]);
        }
    }
}
