package dev.braid.sql;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the known name that a mistyped one was meant to be. */
public final class Nearest {
    private Nearest() {}

    /** The known name that is the fewest edits away, in any letter case, unless even that one is far off. */
    public static Optional<String> name(String typed, Collection<String> known) {
        String wanted = typed.toLowerCase(Locale.ROOT);
        String best = null;
        int limit = Math.max(2, wanted.length() / 3) + 1;
        for (String candidate : known) {
            if (Math.abs(candidate.length() - wanted.length()) < limit) {
                int edits = edits(wanted, candidate.toLowerCase(Locale.ROOT));
                if (edits < limit && edits < Math.max(wanted.length(), candidate.length())) {
                    best = candidate;
                    limit = edits;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /** The end of a refusal, such as {@code ". Did you mean 'user'?"}, or nothing. */
    public static String hint(String typed, Collection<String> known) {
        return name(typed, known).map(name -> ". Did you mean '" + name + "'?").orElse("");
    }

    private static int edits(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[to.length()];
    }
}
