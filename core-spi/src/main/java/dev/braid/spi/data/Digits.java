package dev.braid.spi.data;

import java.time.LocalDate;

/**
 * Writes numbers and dates into an array, a {@linkplain Words word} at a time. Each method returns the position after
 * its text, and may overwrite up to a word past that.
 */
final class Digits {
    /** Enough for any of these texts, and what it overwrites. */
    static final int ROOM = 32;

    static final long[] POWERS_OF_TEN = new long[19];

    private static final long NINE_DIGITS = 100_000_000;
    /** The four characters of each number below 10,000. */
    private static final int[] FOURS = new int[10_000];

    static {
        POWERS_OF_TEN[0] = 1;
        for (int i = 1; i < POWERS_OF_TEN.length; i++) {
            POWERS_OF_TEN[i] = POWERS_OF_TEN[i - 1] * 10;
        }
        FOURS[0] = (int) Words.EACH_BYTE * '0';
        for (int i = 1; i < FOURS.length; i++) {
            FOURS[i] = FOURS[i / 10] >>> Byte.SIZE | ('0' + i % 10) << (3 * Byte.SIZE);
        }
    }

    private Digits() {}

    /** An unscaled number other than the least long, with a scale from 0 to 18. */
    static int decimal(byte[] out, int start, long unscaled, int scale) {
        int at = sign(out, start, unscaled);
        long magnitude = Math.abs(unscaled);
        if (scale == 0) {
            return whole(out, at, magnitude);
        }
        long unit = POWERS_OF_TEN[scale];
        long whole = magnitude / unit;
        return after('.', out, whole(out, at, whole), magnitude - whole * unit, scale);
    }

    static int date(byte[] out, int start, LocalDate date) {
        int year = Math.abs(date.getYear());
        int at = sign(out, start, date.getYear());
        at = year < FOURS.length ? few(out, at, year, 4) : whole(out, at, year);
        return pair('-', out, pair('-', out, at, date.getMonthValue()), date.getDayOfMonth());
    }

    /** A mark, and a number below 100 in two digits. */
    static int pair(char mark, byte[] out, int at, int value) {
        Words.write(out, at, mark | FOURS[value] >>> (2 * Byte.SIZE) << Byte.SIZE);
        return at + 3;
    }

    /** A mark, and a number in exactly so many digits. */
    static int after(char mark, byte[] out, int at, long value, int count) {
        out[at] = (byte) mark;
        return exactly(out, at + 1, value, count);
    }

    private static int sign(byte[] out, int at, long value) {
        if (value >= 0) {
            return at;
        }
        out[at] = '-';
        return at + 1;
    }

    private static int whole(byte[] out, int at, long value) {
        // A bit is 1233/4096 of a digit, so this is the count of digits, or one less.
        int least = ((Long.SIZE - Long.numberOfLeadingZeros(value)) * 1233) >> 12;
        return exactly(out, at, value, (value | 1) >= POWERS_OF_TEN[least] ? least + 1 : least);
    }

    private static int exactly(byte[] out, int at, long value, int count) {
        return count <= Long.BYTES ? few(out, at, (int) value, count) : many(out, at, value, count);
    }

    private static int many(byte[] out, int at, long value, int count) {
        int rest = exactly(out, at, value / NINE_DIGITS, count - Long.BYTES);
        return few(out, rest, (int) (value % NINE_DIGITS), Long.BYTES);
    }

    private static int few(byte[] out, int at, int value, int count) {
        long eight = FOURS[value / 10_000] | (long) FOURS[value % 10_000] << Integer.SIZE;
        Words.write(out, at, eight >>> ((Long.BYTES - count) * Byte.SIZE));
        return at + count;
    }
}
