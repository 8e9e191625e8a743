package dev.braid.integration;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded text made of all that ends a quote, starts an escape or a comment, or means something to a driver or a template. */
final class Hostile {
    private static final List<String> PIECES = List.of(
            "'",
            "''",
            "\"",
            "`",
            "[",
            "]",
            "]]",
            "\\",
            "\\\\",
            "\\'",
            ";",
            "--",
            "/*",
            "*/",
            "#",
            "?",
            "$1",
            "$$",
            ":a",
            "{0}",
            "{fn x}",
            "{",
            "}",
            "%",
            "_",
            "%s",
            "(",
            ")",
            ",",
            ".",
            " ",
            "\n",
            "\r",
            "\t",
            "\0",
            "\032",
            "\\N",
            "\\x41",
            "\\u0027",
            "é",
            "\u02BC",
            "\uFF07",
            "\u2028",
            "\uD83D\uDE00",
            "NULL",
            " OR 1=1",
            "SELECT ",
            "q'",
            "a");

    private Hostile() {}

    /** Each piece alone, then so many mixtures, all distinct. */
    static List<String> texts(int mixtures) {
        Random random = new Random(7);
        Stream<String> mixed = Stream.generate(() -> random.ints(2 + random.nextInt(5), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining()));
        return Stream.concat(PIECES.stream(), mixed)
                .distinct()
                .limit(PIECES.size() + mixtures)
                .toList();
    }

    /** The same as names. Servers refuse a NUL, a character past 16 bits, or white space at a name's end. */
    static List<String> names(int mixtures) {
        return texts(mixtures).stream()
                .filter(text -> text.chars().noneMatch(c -> c == 0 || Character.isSurrogate((char) c)))
                .map(text -> text.isBlank() || !text.equals(text.stripTrailing()) ? text + "z" : text)
                .toList();
    }
}
