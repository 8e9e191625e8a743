package dev.braid.function;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.TextBuffer;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.temporal.ChronoField;

/** Reads one text by a format of {@link DateFormats}. It throws {@link DateTimeException} where they do not match. */
final class DateReader {
    /** A year of two digits is in the 1900s from here on. */
    private static final int PIVOT_YEAR = 70;

    private final String text;
    private int at;
    private int year = Integer.MIN_VALUE;
    private int month = 1;
    private int day = 1;
    private int dayOfYear = -1;
    private int hour;
    private int afternoon;
    private int minute;
    private int second;
    private int nanos;

    DateReader(String text) {
        this.text = text.strip();
    }

    /** The text may end before the time of day, and may go on past the format. */
    LocalDateTime read(String format) {
        int next = 0;
        while (next < format.length()) {
            char mark = format.charAt(next++);
            while (at < text.length() && text.charAt(at) == ' ') {
                at++;
            }
            if (mark == '%' && next < format.length()) {
                char specifier = format.charAt(next++);
                if (at < text.length() || "HkhIlpisf".indexOf(specifier) < 0) {
                    field(specifier);
                }
            } else if (mark != ' ' && at < text.length()) {
                require(text.charAt(at++) == mark);
            }
        }

        LocalDate date = dayOfYear < 0 ? LocalDate.of(year, month, day) : LocalDate.ofYearDay(year, dayOfYear);
        return date.atTime(hour + afternoon, minute, second, nanos);
    }

    private void field(char specifier) {
        int start = at;
        switch (specifier) {
            case 'Y', 'y' -> {
                year = number(specifier == 'Y' ? 4 : 2);
                year += at - start > 2 ? 0 : year < PIVOT_YEAR ? 2000 : 1900;
            }
            case 'm', 'c' -> month = number(2);
            case 'M', 'b' -> month = named(Month.values(), specifier == 'b').getValue();
            case 'd', 'e' -> day = number(2);
            case 'D' -> {
                day = number(2);
                require(word("st") || word("nd") || word("rd") || word("th"));
            }
            case 'j' -> dayOfYear = number(3);
            case 'W', 'a' -> named(DayOfWeek.values(), specifier == 'a');
            case 'H', 'k' -> hour = number(2);
            case 'h', 'I', 'l' -> hour = ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(number(2)) % 12;
            case 'p' -> {
                afternoon = word("PM") ? 12 : 0;
                require(afternoon > 0 || word("AM"));
            }
            case 'i' -> minute = number(2);
            case 's' -> second = number(2);
            case 'f' -> nanos = number(6) * (int) TextBuffer.powerOfTen(9 - (at - start));
            case '%' -> require(word("%"));
            default -> throw new BraidException(ErrorCode.NOT_SUPPORTED, "str_to_date cannot read %" + specifier);
        }
    }

    private int number(int mostDigits) {
        int start = at;
        while (at < Math.min(text.length(), start + mostDigits) && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        require(at > start);
        return Integer.parseInt(text, start, at, 10);
    }

    private <E extends Enum<E>> E named(E[] constants, boolean abbreviated) {
        for (E constant : constants) {
            if (word(abbreviated ? constant.name().substring(0, 3) : constant.name())) {
                return constant;
            }
        }
        throw new DateTimeException(text);
    }

    private boolean word(String word) {
        boolean found = text.regionMatches(true, at, word, 0, word.length());
        at += found ? word.length() : 0;
        return found;
    }

    private void require(boolean matches) {
        if (!matches) {
            throw new DateTimeException(text);
        }
    }
}
