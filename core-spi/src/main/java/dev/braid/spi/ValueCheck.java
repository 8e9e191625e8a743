package dev.braid.spi;

import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.Temporals;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Refuses the values of a Braid type that a source column would change. The engine asks before every write. */
@FunctionalInterface
public interface ValueCheck {
    /** Accepts every value. */
    ValueCheck NONE = (values, row) -> null;

    /** Why a value that is not NULL does not fit, such as {@code "the column holds 0 to 255"}; null if it does. */
    @Nullable
    String refusal(ColumnVector values, int row);

    /** Accepts integers from {@code min} to {@code max}. */
    static ValueCheck between(long min, long max) {
        String refusal = "the column holds " + min + " to " + max;
        return (values, row) ->
                values.fitsLong(row) && values.getLong(row) >= min && values.getLong(row) <= max ? null : refusal;
    }

    /** Accepts dates, or times on the dates, from {@code first} to {@code last}. */
    static ValueCheck between(LocalDate first, LocalDate last) {
        long min = first.toEpochDay();
        long max = last.toEpochDay();
        String refusal = "the column holds " + first + " to " + last;
        return (values, row) -> {
            long value = values.getLong(row);
            long day = values.type().kind() == Kind.DATE ? value : Math.floorDiv(value, Temporals.MICROS_PER_DAY);
            return day >= min && day <= max ? null : refusal;
        };
    }

    /** Refuses NaN and the floating-point infinities. */
    static ValueCheck finite() {
        return (values, row) -> Double.isFinite(values.getDouble(row)) ? null : "the column holds finite numbers only";
    }

    /** Accepts text of at most so many UTF-8 bytes. */
    static ValueCheck maxBytes(long max) {
        String refusal = "the column holds at most " + max + " bytes";
        return (values, row) -> values.end(row) - values.start(row) <= max ? null : refusal;
    }

    /** Accepts the hex form of exactly so many bytes, for a binary column that would pad fewer. */
    static ValueCheck exactBytes(int count) {
        String refusal = "the column holds exactly " + count + " bytes";
        return (values, row) -> values.end(row) - values.start(row) == "0x".length() + 2 * count ? null : refusal;
    }

    /** Accepts text of at most so many characters. */
    static ValueCheck maxCharacters(int max) {
        String refusal = "the column holds at most " + max + " characters";
        return (values, row) -> {
            if (values.end(row) - values.start(row) <= max) {
                return null;
            }
            return values.getString(row).codePoints().count() <= max ? null : refusal;
        };
    }

    /** Accepts the text that a character set has, and that takes at most so many bytes in it. */
    static ValueCheck encodable(Charset charset, long maxBytes) {
        String refusal = "the column holds at most " + maxBytes + " bytes of " + charset;
        return (values, row) -> {
            String text = values.getString(row);
            byte[] encoded = text.getBytes(charset);
            if (!new String(encoded, charset).equals(text)) {
                return "the column's character set, " + charset + ", lacks one of its characters";
            }
            return encoded.length <= maxBytes ? null : refusal;
        };
    }

    /** Accepts the numbers that a decimal floating-point column of so many digits holds. */
    static ValueCheck significantDigits(int digits) {
        String refusal = "the column holds numbers of " + digits + " significant digits";
        return (values, row) -> {
            BigDecimal number = JdbcValues.number(values, row);
            return number != null && number.stripTrailingZeros().precision() <= digits ? null : refusal;
        };
    }

    /** Refuses text that ends in a space, which a padded column would lose. */
    static ValueCheck noTrailingSpace() {
        return (values, row) -> values.end(row) > values.start(row) && values.bytes()[values.end(row) - 1] == ' '
                ? "the column would drop its trailing spaces"
                : null;
    }

    /** Refuses the text of a time or an interval whose seconds have more than so many fraction digits. */
    static ValueCheck exactSeconds(int digits) {
        Pattern finer = Pattern.compile(":\\d+\\.\\d{" + digits + ",}[1-9]");
        String refusal = "the column holds seconds to " + digits + " fraction digits";
        return (values, row) -> finer.matcher(values.getString(row)).find() ? refusal : null;
    }

    /** Accepts the arrays whose elements all pass a check. */
    static ValueCheck eachElement(ValueCheck check) {
        return (values, row) -> {
            String refusal = null;
            for (int i = values.start(row); i < values.end(row) && refusal == null; i++) {
                refusal = values.elements().isNull(i) ? null : check.refusal(values.elements(), i);
            }
            return refusal;
        };
    }

    default ValueCheck and(ValueCheck other) {
        if (this == NONE) {
            return other;
        }
        return (values, row) -> {
            String refusal = refusal(values, row);
            return refusal != null ? refusal : other.refusal(values, row);
        };
    }
}
