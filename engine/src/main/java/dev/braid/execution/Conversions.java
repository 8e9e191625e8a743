package dev.braid.execution;

import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.Temporals;
import dev.braid.spi.data.TextBuffer;
import dev.braid.spi.data.Values;

/**
 * Converts values to another type by the rule of {@link Values#convert}. The common cases make no objects; whatever they
 * do not settle, errors included, is left to that rule.
 */
final class Conversions {
    private static final int LONG_DIGITS = 18;

    private Conversions() {}

    /** Appends one value that is not NULL to a vector of the other type. */
    @FunctionalInterface
    interface Step {
        void append(ColumnVector values, int row, ColumnVector target);
    }

    /** Whether the values, just as they are held, are values of the type too. */
    static boolean fitAsTheyAre(ColumnVector values, DataType to) {
        DataType from = values.type();
        if (from.equals(to)) {
            return true;
        } else if (from.isText() && to.isText()) {
            return to.kind() == Kind.STRING || longest(values) <= to.precision();
        }
        boolean sameUnit = (from.isInteger() && to.isInteger())
                || (from.kind() == to.kind()
                        && (from.kind() == Kind.DATETIME || from.kind() == Kind.DECIMAL)
                        && from.scale() == to.scale());
        return sameUnit && from.precision() <= to.precision() && values.isWide() == new ColumnVector(to, 0).isWide();
    }

    static Step between(DataType from, DataType to) {
        if (from.isExactNumber() && to.isExactNumber() && Math.abs(to.scale() - from.scale()) <= LONG_DIGITS) {
            return rescaling(to.scale() - from.scale(), greatest(to));
        } else if (from.isText() && to.isText()) {
            return Conversions::appendText;
        } else if (from.kind() == Kind.DATETIME && to.kind() == Kind.DATETIME) {
            return retiming(TextBuffer.powerOfTen(DataType.MAX_DATETIME_DIGITS - to.precision()));
        }
        return Conversions::byRule;
    }

    private static void byRule(ColumnVector values, int row, ColumnVector target) {
        target.append(values.get(row));
    }

    private static Step rescaling(int addedDigits, long greatest) {
        long factor = TextBuffer.powerOfTen(Math.abs(addedDigits));
        long limit = addedDigits >= 0 ? greatest / factor : greatest;
        return (values, row, target) -> {
            long value = values.getLong(row);
            long kept = addedDigits >= 0 ? value : value / factor;
            if (!values.fitsLong(row) || kept > limit || kept < -limit || (addedDigits < 0 && kept * factor != value)) {
                byRule(values, row, target);
            } else {
                target.appendLong(addedDigits >= 0 ? kept * factor : kept);
            }
        };
    }

    // The greatest unscaled value that fits both the type and a long.
    private static long greatest(DataType type) {
        return switch (type.kind()) {
            case TINYINT -> Byte.MAX_VALUE;
            case SMALLINT -> Short.MAX_VALUE;
            case INT -> Integer.MAX_VALUE;
            default -> type.precision() > LONG_DIGITS ? Long.MAX_VALUE : TextBuffer.powerOfTen(type.precision()) - 1;
        };
    }

    private static Step retiming(long nanosPerUnit) {
        return (values, row, target) -> {
            long micros = values.getLong(row);
            long fraction = Math.floorMod(micros, Temporals.MICROS_PER_SECOND) * 1000 + values.getHigh(row);
            if (fraction % nanosPerUnit == 0) {
                target.appendWide(values.getHigh(row), micros);
            } else {
                byRule(values, row, target);
            }
        };
    }

    private static void appendText(ColumnVector values, int row, ColumnVector target) {
        byte[] bytes = values.bytes();
        int characters = 0;
        for (int i = values.start(row); i < values.end(row); i++) {
            characters += (bytes[i] & 0xC0) == 0x80 ? 0 : 1;
        }
        if (target.type().kind() == Kind.STRING || characters <= target.type().precision()) {
            target.appendBytes(bytes, values.start(row), values.end(row) - values.start(row));
        } else {
            byRule(values, row, target);
        }
    }

    private static int longest(ColumnVector text) {
        int bytes = 0;
        for (int row = 0; row < text.size(); row++) {
            bytes = Math.max(bytes, text.end(row) - text.start(row));
        }
        return bytes;
    }
}
