package dev.braid.clickhouse;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.TextBuffer;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** The RowBinary form of a server type, as values of a Braid type. Written values have passed their column's checks. */
interface Codec {
    /** The codec between two types. That there is none means that a column has changed. */
    static Codec of(ColumnType wire, DataType type) {
        if (wire.nullable()) {
            return new OrNull(of(wire.orNull(false), type));
        }
        TextCodec text = type.isText() ? TextCodec.of(wire) : null;
        Codec codec = text != null
                ? text
                : switch (wire.name()) {
                    case "Bool" -> type.kind() == Kind.BOOLEAN ? new Plain(1, false) : null;
                    case "Float32", "Float64" ->
                        type.isFloating() ? new Floating(wire.name().equals("Float32")) : null;
                    case "Date" -> type.kind() == Kind.DATE ? new Plain(2, false) : null;
                    case "Date32" -> type.kind() == Kind.DATE ? new Plain(4, true) : null;
                    case "DateTime" -> type.kind() == Kind.DATETIME ? new Time(4, 0, type) : null;
                    case "DateTime64" -> type.kind() == Kind.DATETIME ? new Time(8, wire.scale(), type) : null;
                    case "String", "JSON" -> type.isText() ? new Text(0) : null;
                    case "FixedString" -> type.isText() ? new Text(wire.number(0)) : null;
                    case "Array" ->
                        type.kind() == Kind.ARRAY ? new Elements(of(wire.element(), type.elementType())) : null;
                    case "Nothing" -> new Plain(1, false);
                    default ->
                        wire.numberWidth() > 0 && (type.isExactNumber() || type.kind() == Kind.BOOLEAN)
                                ? new NumberCodec(wire, type)
                                : null;
                };
        if (codec == null) {
            throw new BraidException(
                    ErrorCode.SCHEMA_CHANGED, "the source sends " + wire + " for " + type + ": REFRESH the table");
        }
        return codec;
    }

    void read(Response in, ColumnVector target) throws SQLException;

    void write(ColumnVector values, int row, RowBuffer out);

    /** Writes a value, or refuses a NULL that the server would turn into a zero. */
    default void writeChecked(ColumnVector values, int row, RowBuffer out) {
        if (values.isNull(row) && !(this instanceof OrNull)) {
            throw new BraidException(ErrorCode.CONSTRAINT_VIOLATED, "NULL does not fit a type that is not Nullable");
        }
        write(values, row, out);
    }

    /** A flag, and then a value unless it is NULL. */
    record OrNull(Codec value) implements Codec {
        @Override
        public void read(Response in, ColumnVector target) throws SQLException {
            if (in.integer(1, false) == 0) {
                value.read(in, target);
            } else {
                target.appendNull();
            }
        }

        @Override
        public void write(ColumnVector values, int row, RowBuffer out) {
            out.integer(values.isNull(row) ? 1 : 0, 1);
            if (!values.isNull(row)) {
                value.write(values, row, out);
            }
        }
    }

    /** An integer that is the vector's own long. */
    record Plain(int width, boolean signed) implements Codec {
        @Override
        public void read(Response in, ColumnVector target) throws SQLException {
            target.appendLong(in.integer(width, signed));
        }

        @Override
        public void write(ColumnVector values, int row, RowBuffer out) {
            out.integer(values.getLong(row), width);
        }
    }

    /** A floating-point number of 32 or 64 bits. */
    record Floating(boolean single) implements Codec {
        @Override
        public void read(Response in, ColumnVector target) throws SQLException {
            long bits = in.integer(single ? Float.BYTES : Double.BYTES, true);
            target.appendDouble(single ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits));
        }

        @Override
        public void write(ColumnVector values, int row, RowBuffer out) {
            long bits = single ? Float.floatToRawIntBits((float) values.getDouble(row)) : values.getLong(row);
            out.integer(bits, single ? Float.BYTES : Double.BYTES);
        }
    }

    /** Ticks since 1970 in UTC, whatever zone the column shows them in. */
    record Time(int width, int digits, DataType type) implements Codec {
        private static final int MICRO_DIGITS = 6;
        private static final double MAX_MICROS = 9e18;

        @Override
        public void read(Response in, ColumnVector target) throws SQLException {
            long ticks = in.integer(width, width == Long.BYTES);
            if (digits < MICRO_DIGITS
                    && Math.abs((double) ticks) * TextBuffer.powerOfTen(MICRO_DIGITS - digits) > MAX_MICROS) {
                throw new BraidException(ErrorCode.VALUE_OUT_OF_RANGE, "a time is too far from today for DATETIME");
            } else if (digits > type.precision()) {
                long perSecond = TextBuffer.powerOfTen(digits);
                int nanos = (int) (Math.floorMod(ticks, perSecond) * TextBuffer.powerOfTen(9 - digits));
                target.append(LocalDateTime.ofEpochSecond(Math.floorDiv(ticks, perSecond), nanos, ZoneOffset.UTC));
            } else if (digits <= MICRO_DIGITS) {
                target.appendLong(Math.multiplyExact(ticks, TextBuffer.powerOfTen(MICRO_DIGITS - digits)));
            } else {
                long perMicro = TextBuffer.powerOfTen(digits - MICRO_DIGITS);
                target.appendWide(Math.floorMod(ticks, perMicro) * (1000 / perMicro), Math.floorDiv(ticks, perMicro));
            }
        }

        @Override
        public void write(ColumnVector values, int row, RowBuffer out) {
            long micros = values.getLong(row);
            if (digits <= MICRO_DIGITS) {
                out.integer(micros / TextBuffer.powerOfTen(MICRO_DIGITS - digits), width);
            } else {
                long perMicro = TextBuffer.powerOfTen(digits - MICRO_DIGITS);
                out.integer(micros * perMicro + values.getHigh(row) / (1000 / perMicro), width);
            }
        }
    }

    /** Text after its length or, with a fixed width, before zeros. The server takes any bytes for text. */
    record Text(int width) implements Codec {
        @Override
        public void read(Response in, ColumnVector target) throws SQLException {
            int length = width > 0 ? width : in.length();
            int at = in.take(length);
            byte[] bytes = in.bytes();
            while (width > 0 && length > 0 && bytes[at + length - 1] == 0) {
                length--;
            }
            if (!Utf8.isValid(bytes, at, length)) {
                throw new BraidException(
                        ErrorCode.INVALID_VALUE,
                        "a value is not UTF-8 text. Read it as hex(), through a view or query()");
            }
            target.appendBytes(bytes, at, length);
        }

        @Override
        public void write(ColumnVector values, int row, RowBuffer out) {
            int length = values.end(row) - values.start(row);
            if (width == 0) {
                out.length(length);
            }
            out.bytes(values.bytes(), values.start(row), length);
            for (int i = length; i < width; i++) {
                out.integer(0, 1);
            }
        }
    }

    /** An Array: its length, then its elements. */
    record Elements(Codec element) implements Codec {
        @Override
        public void read(Response in, ColumnVector target) throws SQLException {
            for (int left = in.length(); left > 0; left--) {
                element.read(in, target.elements());
            }
            target.endArray();
        }

        @Override
        public void write(ColumnVector values, int row, RowBuffer out) {
            out.length(values.end(row) - values.start(row));
            for (int i = values.start(row); i < values.end(row); i++) {
                element.writeChecked(values.elements(), i, out);
            }
        }
    }
}
