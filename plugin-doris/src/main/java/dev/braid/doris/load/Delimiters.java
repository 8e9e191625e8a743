package dev.braid.doris.load;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What ends a field and a line of CSV. */
record Delimiters(String field, String line) {
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:[xX](\\p{XDigit}{2})|([nrt]))");

    /** Takes the characters themselves, or escapes such as {@code \x01} and {@code \n}. */
    static Delimiters of(String field, String line) {
        Delimiters both = new Delimiters(read("csv_field_delimiter", field), read("csv_line_delimiter", line));
        if (both.field.chars().anyMatch(c -> both.line.indexOf(c) >= 0)) {
            throw JsonText.invalid("csv_field_delimiter", "it must share no character with csv_line_delimiter");
        }
        return both;
    }

    /** A delimiter as a header spells it. */
    static String spelled(String delimiter) {
        return delimiter.equals("\n")
                ? "\\n"
                : delimiter.chars().mapToObj("\\x%02x"::formatted).collect(Collectors.joining());
    }

    /** Whether a number, a date or a boolean could hold a delimiter. */
    boolean canOccurInPlainValues() {
        return (field + line).chars().anyMatch(c -> Character.isLetterOrDigit(c) || "+-.:/= ".indexOf(c) >= 0);
    }

    private static String read(String property, String given) {
        String delimiter = ESCAPE.matcher(given)
                .replaceAll(escape -> Matcher.quoteReplacement(
                        escape.group(1) == null
                                ? escape.group().translateEscapes()
                                : Character.toString(Integer.parseInt(escape.group(1), 16))));
        if (!delimiter.matches("[\\x01-\\x7F&&[^\"\\\\N]]{1,50}")) {
            throw JsonText.invalid(property, "it must be ASCII, without a quote, a backslash or the N of \\N");
        }
        return delimiter;
    }
}
