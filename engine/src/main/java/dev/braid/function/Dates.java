package dev.braid.function;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Temporals;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.temporal.WeekFields;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calendar arithmetic. An infinite date stays infinite when it is moved, and has no parts. */
final class Dates {
    /** The type that holds every date and time. */
    static final DataType FINEST = DataType.datetime(DataType.MAX_DATETIME_DIGITS);

    /** The day that {@code to_days} gives to 1970-01-01. */
    static final long EPOCH_DAY = 719_528;

    private static final Pattern COMPACT = Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)(?:(\\d\\d)(\\d\\d)(\\d\\d))?");
    private static final Pattern SLASHED = Pattern.compile("^(\\s*\\d{4})/(\\d\\d?)/");

    /** A unit of INTERVAL: some of one of Java's. */
    enum Unit {
        YEAR(ChronoUnit.MONTHS, 12),
        QUARTER(ChronoUnit.MONTHS, 3),
        MONTH(ChronoUnit.MONTHS, 1),
        WEEK(ChronoUnit.DAYS, 7),
        DAY(ChronoUnit.DAYS, 1),
        HOUR(ChronoUnit.HOURS, 1),
        MINUTE(ChronoUnit.MINUTES, 1),
        SECOND(ChronoUnit.SECONDS, 1),
        MILLISECOND(ChronoUnit.MILLIS, 1),
        MICROSECOND(ChronoUnit.MICROS, 1);

        private final ChronoUnit base;
        private final int count;

        Unit(ChronoUnit base, int count) {
            this.base = base;
            this.count = count;
        }

        static Optional<Unit> named(String name) {
            return Stream.of(values())
                    .filter(unit -> unit.name().equalsIgnoreCase(name))
                    .findFirst();
        }

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }

        /** Whether this is a day or longer. */
        boolean isOfCalendar() {
            return base.isDateBased();
        }

        long perMillennium() {
            return ChronoUnit.MILLENNIA
                    .getDuration()
                    .dividedBy(base.getDuration().multipliedBy(count));
        }

        boolean isMonths() {
            return base == ChronoUnit.MONTHS;
        }

        /** The length of a unit that {@link #isMonths is not months}. */
        long micros() {
            return base.getDuration().toNanos() / 1000 * count;
        }

        /** The type of a date or a time after some of these are added. */
        DataType added(DataType type) {
            int digits = this == MICROSECOND ? 6 : this == MILLISECOND ? 3 : 0;
            return isOfCalendar() ? type : DataType.datetime(Math.max(digits, type.precision()));
        }

        LocalDateTime add(LocalDateTime time, long amount) {
            return Temporals.isInfinite(time) ? time : time.plus(Math.multiplyExact(amount, count), base);
        }

        /** The whole units from one time to another. */
        @Nullable
        Long between(LocalDateTime from, LocalDateTime to) {
            return Temporals.isInfinite(from) || Temporals.isInfinite(to) ? null : base.between(from, to) / count;
        }

        /** The start of the unit that holds a time. Weeks start on Monday. */
        LocalDateTime truncate(LocalDateTime time) {
            if (Temporals.isInfinite(time)) {
                return time;
            }
            LocalDateTime start = time.truncatedTo(isMonths() ? ChronoUnit.DAYS : base);
            if (isMonths()) {
                return start.withDayOfMonth(1).minusMonths((time.getMonthValue() - 1) % count);
            }
            return this == WEEK ? start.with(DayOfWeek.MONDAY) : start;
        }
    }

    private Dates() {}

    /** Respells text such as {@code 20240229} and {@code 2024/02/29} with dashes. Any other value stays as it is. */
    static Object inIsoForm(Object value) {
        if (!(value instanceof String text)) {
            return value;
        }
        Matcher digits = COMPACT.matcher(text.strip());
        return digits.matches()
                ? digits.replaceFirst(digits.group(4) == null ? "$1-$2-$3" : "$1-$2-$3 $4:$5:$6")
                : SLASHED.matcher(text).replaceFirst("$1-$2-");
    }

    static LocalDateTime time(Object dateOrTime) {
        return dateOrTime instanceof LocalDate date
                ? date.equals(LocalDate.MAX) ? LocalDateTime.MAX : date.atStartOfDay()
                : (LocalDateTime) dateOrTime;
    }

    /** The week of the year in one of MySQL's eight modes: bit 1 starts weeks on Monday, and bit 2 has no week 0. */
    static int week(LocalDateTime time, long mode) {
        WeekFields weeks = weeks(mode);
        return time.get((mode & 2) == 0 ? weeks.weekOfYear() : weeks.weekOfWeekBasedYear());
    }

    /** The year that a week belongs to, in a mode of {@link #week} that has no week 0. */
    static int yearOfWeek(LocalDateTime time, long mode) {
        return time.get(weeks(mode).weekBasedYear());
    }

    static ZoneId zone(String id) {
        try {
            return ZoneId.of(id);
        } catch (DateTimeException e) {
            throw new BraidException(
                    ErrorCode.INVALID_VALUE,
                    "Unknown time zone '" + id + "'. Write one such as 'Asia/Tokyo' or '+09:00'");
        }
    }

    private static WeekFields weeks(long mode) {
        boolean monday = (mode & 1) != 0;
        boolean firstWeekIsFull = monday == ((mode & 4) != 0);
        return WeekFields.of(monday ? DayOfWeek.MONDAY : DayOfWeek.SUNDAY, firstWeekIsFull ? 7 : 4);
    }
}
