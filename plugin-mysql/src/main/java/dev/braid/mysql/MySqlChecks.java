package dev.braid.mysql;

import dev.braid.spi.SourceColumn;
import dev.braid.spi.ValueCheck;
import dev.braid.spi.data.TextBuffer;
import dev.braid.spi.data.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Refuses the values that MySQL would change, most of them without a warning even in strict mode. */
final class MySqlChecks {
    static final ValueCheck UNSIGNED_LONG =
            (values, row) -> values.getHigh(row) == 0 ? null : "the column holds 0 to 18446744073709551615";
    static final ValueCheck YEAR = (values, row) ->
            values.getLong(row) == 0 || isYear(values.getLong(row)) ? null : "the column holds 0, and 1901 to 2155";

    private static final Pattern MEMBER = Pattern.compile("'((?:[^']++|'')*+)'");
    private static final Pattern ESCAPE = Pattern.compile("''|\\\\.");

    private MySqlChecks() {}

    static boolean isYear(long year) {
        return year >= 1901 && year <= 2155;
    }

    static ValueCheck places(int scale) {
        return (values, row) ->
                new BigDecimal(new TextBuffer().append(values, row).toString()).scale() <= scale
                        ? null
                        : "the column holds " + scale + " digits after the point";
    }

    static ValueCheck time(int fractionDigits) {
        Pattern time = Pattern.compile("-?\\d{2,3}:[0-5]\\d:[0-5]\\d(\\.\\d{0," + fractionDigits + "}0*)?");
        String refusal = "the column holds times such as 23:59:59, with " + fractionDigits + " digits after the point";
        return (values, row) -> time.matcher(values.getString(row)).matches() ? null : refusal;
    }

    /** The server drops spaces past a TEXT's size, which counts bytes. */
    static ValueCheck textSize(SourceColumn column) {
        if (column.size() == 0) {
            return ValueCheck.NONE;
        }
        return Objects.requireNonNullElse(column.collation(), "").startsWith("utf8")
                ? ValueCheck.maxBytes(column.size())
                : ValueCheck.maxCharacters(column.size());
    }

    /** Accepts the hex form of so many bytes. A limit of 0 is none. */
    static ValueCheck bytes(int min, int max) {
        String refusal = "the column holds " + (min == max ? "exactly " : "at most ") + max + " bytes";
        return (values, row) -> {
            int length = Values.fromHex(values.getString(row)).length;
            return length >= min && (max == 0 || length <= max) ? null : refusal;
        };
    }

    static ValueCheck bits(int count) {
        return (values, row) -> new BigInteger(1, Values.fromHex(values.getString(row))).bitLength() <= count
                ? null
                : "the column holds " + count + " bits";
    }

    /** An ENUM would take another letter case, or a number, for a member. */
    static ValueCheck oneMember(SourceColumn column) {
        Set<String> members = members(column);
        return (values, row) ->
                isMember(values.getString(row), members) ? null : "the column is " + column.declaredType();
    }

    static ValueCheck someMembers(SourceColumn column) {
        Set<String> members = members(column);
        return (values, row) -> {
            String value = values.getString(row);
            return value.isEmpty() || List.of(value.split(",", -1)).stream().allMatch(item -> isMember(item, members))
                    ? null
                    : "the column is " + column.declaredType();
        };
    }

    // The server's own tables show a character past U+FFFF as a question mark.
    private static boolean isMember(String value, Set<String> members) {
        return members.contains(value) || members.contains(value.replaceAll("[^\\x{0}-\\x{FFFF}]", "?"));
    }

    private static Set<String> members(SourceColumn column) {
        return MEMBER.matcher(column.declaredType())
                .results()
                .map(member -> ESCAPE.matcher(member.group(1))
                        .replaceAll(escape -> switch (escape.group().charAt(1)) {
                            case 'n' -> "\n";
                            case 'r' -> "\r";
                            case '0' -> "\0";
                            default -> "\\" + escape.group().charAt(1);
                        }))
                .collect(Collectors.toUnmodifiableSet());
    }
}
