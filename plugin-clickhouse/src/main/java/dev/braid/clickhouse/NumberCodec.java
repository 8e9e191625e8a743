package dev.braid.clickhouse;

import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.TextBuffer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;

/** An integer or a Decimal of any width. A computed one may be wider than its Braid type, and is checked against it. */
final class NumberCodec implements Codec {
    private final int width;
    private final boolean signed;
    private final int scale;
    private final boolean sameScale;
    private final long max;

    NumberCodec(ColumnType wire, DataType type) {
        this.width = wire.numberWidth();
        this.signed = wire.isSigned();
        this.scale = wire.scale();
        this.sameScale = scale == type.scale();
        this.max = switch (type.kind()) {
            case BOOLEAN -> 1;
            case TINYINT -> Byte.MAX_VALUE;
            case SMALLINT -> Short.MAX_VALUE;
            case INT -> Integer.MAX_VALUE;
            default -> type.precision() > 18 ? Long.MAX_VALUE : TextBuffer.powerOfTen(type.precision()) - 1;
        };
    }

    /** The integer in some bytes, the least of which comes first. */
    static BigInteger integer(byte[] bytes, int at, int width, boolean signed) {
        byte[] reversed = new byte[width];
        for (int i = 0; i < width; i++) {
            reversed[i] = bytes[at + width - 1 - i];
        }
        return signed ? new BigInteger(reversed) : new BigInteger(1, reversed);
    }

    @Override
    public void read(Response in, ColumnVector target) throws SQLException {
        int at = in.take(width);
        long low = in.integerAt(at, Math.min(width, Long.BYTES), signed);
        boolean fits = sameScale && low <= max && low >= (signed ? -max : 0);
        for (int more = Long.BYTES; more < width; more += Long.BYTES) {
            fits &= in.integerAt(at + more, Long.BYTES, true) == low >> 63;
        }
        if (fits) {
            target.appendLong(low);
        } else if (width == Long.BYTES
                && !signed
                && sameScale
                && target.isWide()
                && target.type().precision() > 19) {
            target.appendWide(0, low);
        } else {
            target.append(new BigDecimal(integer(in.bytes(), at, width, signed), scale));
        }
    }

    @Override
    public void write(ColumnVector values, int row, RowBuffer out) {
        out.integer(values.getLong(row), Math.min(width, Long.BYTES));
        if (width > Long.BYTES) {
            out.integer(values.getHigh(row), Long.BYTES);
        }
    }
}
