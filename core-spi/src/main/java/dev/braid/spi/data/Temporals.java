package dev.braid.spi.data;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Dates and times as the longs in a {@link ColumnVector}: ISO calendar, no zone, counted from 1970-01-01. */
public final class Temporals {
    /** The DATE after all others. Its negation is the one before all others. */
    public static final long INFINITE_DAYS = Integer.MAX_VALUE;
    /** The DATETIME after all others. Its negation is the one before all others. */
    public static final long INFINITE_MICROS = Long.MAX_VALUE;

    public static final long MICROS_PER_SECOND = 1_000_000;
    public static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

    private Temporals() {}

    public static boolean isInfinite(LocalDate date) {
        return date.equals(LocalDate.MAX) || date.equals(LocalDate.MIN);
    }

    public static boolean isInfinite(LocalDateTime time) {
        return time.equals(LocalDateTime.MAX) || time.equals(LocalDateTime.MIN);
    }

    public static long days(LocalDate date) {
        return isInfinite(date) ? Integer.signum(date.getYear()) * INFINITE_DAYS : date.toEpochDay();
    }

    /** Whole microseconds; the nanoseconds past them are left out. */
    public static long micros(LocalDateTime time) {
        if (isInfinite(time)) {
            return Integer.signum(time.getYear()) * INFINITE_MICROS;
        }
        long seconds = time.toEpochSecond(ZoneOffset.UTC);
        return Math.addExact(Math.multiplyExact(seconds, MICROS_PER_SECOND), time.getNano() / 1000);
    }

    public static LocalDate date(long days) {
        if (Math.abs(days) == INFINITE_DAYS) {
            return days > 0 ? LocalDate.MAX : LocalDate.MIN;
        }
        return LocalDate.ofEpochDay(days);
    }

    /** The time at some microseconds and 0 to 999 nanoseconds more. */
    public static LocalDateTime datetime(long micros, int nanos) {
        if (Math.abs(micros) == INFINITE_MICROS) {
            return micros > 0 ? LocalDateTime.MAX : LocalDateTime.MIN;
        }
        int fraction = (int) Math.floorMod(micros, MICROS_PER_SECOND) * 1000 + nanos;
        return LocalDateTime.ofEpochSecond(Math.floorDiv(micros, MICROS_PER_SECOND), fraction, ZoneOffset.UTC);
    }
}
