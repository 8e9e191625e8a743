package dev.braid.statement;

import dev.braid.sql.Cursor;
import java.util.BitSet;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The optional {@code LIKE 'pattern'} of a SHOW. */
record NamePattern(Text pattern) {
    static final NamePattern ALL = new NamePattern(Text.of("%"));

    private static final int ANY_ONE = -1;
    private static final int ANY_RUN = -2;

    static NamePattern parse(Cursor in) {
        return in.accept("LIKE") ? new NamePattern(Text.parse(in, "a pattern")) : ALL;
    }

    Predicate<String> in(Task task) {
        return matcher(pattern.in(task));
    }

    /** For the sorts of name whose case never counts. */
    Predicate<String> ignoringCaseIn(Task task) {
        Predicate<String> lowerCase = matcher(pattern.in(task).toLowerCase(Locale.ROOT));
        return name -> lowerCase.test(name.toLowerCase(Locale.ROOT));
    }

    private static Predicate<String> matcher(String pattern) {
        int[] characters = pattern.codePoints().toArray();
        IntStream.Builder parts = IntStream.builder();
        int at = 0;
        while (at < characters.length) {
            int next = characters[at++];
            parts.add(
                    switch (next) {
                        case '%' -> ANY_RUN;
                        case '_' -> ANY_ONE;
                        case '\\' -> at < characters.length ? characters[at++] : next;
                        default -> next;
                    });
        }
        int[] compiled = parts.build().toArray();
        return name -> matches(compiled, name.codePoints().toArray());
    }

    // A regular expression would take exponential time over a pattern with many percent signs.
    private static boolean matches(int[] pattern, int[] name) {
        BitSet ends = new BitSet();
        ends.set(0);
        for (int part : pattern) {
            BitSet next = new BitSet();
            if (part == ANY_RUN && !ends.isEmpty()) {
                next.set(ends.nextSetBit(0), name.length + 1);
            } else {
                ends.stream()
                        .filter(end -> end < name.length && (part == ANY_ONE || part == name[end]))
                        .forEach(end -> next.set(end + 1));
            }
            ends = next;
        }
        return ends.get(name.length);
    }
}
