package dev.braid.jdbc;

import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.OptionalLong;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Converts to and from the dates of {@code java.sql}, field by field, in a calendar's zone or else the JVM's. Those
 * classes cannot show an hour that the zone skips, ten days of October 1582, or infinity; the result is then null.
 */
@SuppressWarnings("JavaUtilDate")
final class LegacyDates {
    private LegacyDates() {}

    static @Nullable Date date(LocalDate date, @Nullable Calendar calendar) {
        if (calendar == null && isModern(date)) {
            Date quick = Date.valueOf(date);
            return quick.toLocalDate().equals(date) ? quick : null;
        }
        // Midnight may be skipped, and then the day starts later.
        for (int hour = 0; hour <= 2; hour++) {
            OptionalLong millis = millis(date.atTime(hour, 0), calendar);
            if (millis.isPresent()) {
                return new Date(millis.getAsLong());
            }
        }
        return null;
    }

    static @Nullable Timestamp timestamp(LocalDateTime time, @Nullable Calendar calendar) {
        if (calendar == null && isModern(time.toLocalDate())) {
            Timestamp quick = Timestamp.valueOf(time);
            return quick.toLocalDateTime().equals(time) ? quick : null;
        }
        OptionalLong millis = millis(time, calendar);
        if (millis.isEmpty()) {
            return null;
        }
        Timestamp timestamp = new Timestamp(millis.getAsLong());
        timestamp.setNanos(time.getNano());
        return timestamp;
    }

    static @Nullable Time time(LocalTime time, @Nullable Calendar calendar) {
        OptionalLong millis = millis(LocalDate.EPOCH.atTime(time), calendar);
        return millis.isPresent() && time.getNano() % 1_000_000 == 0
                ? new Time(millis.getAsLong() + time.getNano() / 1_000_000)
                : null;
    }

    /** The {@link LocalDate}, {@link LocalTime} or {@link LocalDateTime} that a value shows. */
    static @Nullable Temporal local(java.util.@Nullable Date value, @Nullable Calendar calendar) {
        if (value == null) {
            return null;
        }
        GregorianCalendar fields = fields(calendar);
        fields.setTime(value);
        int year = fields.get(Calendar.YEAR);
        LocalDate date = LocalDate.of(
                fields.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
                fields.get(Calendar.MONTH) + 1,
                fields.get(Calendar.DAY_OF_MONTH));
        LocalTime time = LocalTime.of(
                fields.get(Calendar.HOUR_OF_DAY),
                fields.get(Calendar.MINUTE),
                fields.get(Calendar.SECOND),
                value instanceof Timestamp exact ? exact.getNanos() : fields.get(Calendar.MILLISECOND) * 1_000_000);
        return value instanceof Date ? date : value instanceof Time ? time : date.atTime(time);
    }

    private static boolean isModern(LocalDate date) {
        return date.getYear() > 1582 && date.getYear() <= 9999;
    }

    private static OptionalLong millis(LocalDateTime time, @Nullable Calendar calendar) {
        GregorianCalendar fields = fields(calendar);
        int year = time.getYear();
        fields.set(Calendar.ERA, year > 0 ? GregorianCalendar.AD : GregorianCalendar.BC);
        fields.set(year > 0 ? year : 1 - year, time.getMonthValue() - 1, time.getDayOfMonth());
        fields.set(Calendar.HOUR_OF_DAY, time.getHour());
        fields.set(Calendar.MINUTE, time.getMinute());
        fields.set(Calendar.SECOND, time.getSecond());
        try {
            return OptionalLong.of(fields.getTimeInMillis());
        } catch (IllegalArgumentException noSuchTime) {
            return OptionalLong.empty();
        }
    }

    private static GregorianCalendar fields(@Nullable Calendar calendar) {
        GregorianCalendar fields =
                new GregorianCalendar(calendar == null ? TimeZone.getDefault() : calendar.getTimeZone());
        fields.setLenient(false);
        fields.clear();
        return fields;
    }
}
