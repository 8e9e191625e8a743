package dev.braid.cli.terminal;

import dev.braid.Prepared;
import dev.braid.Result;
import dev.braid.Script;
import dev.braid.Session;
import dev.braid.spi.data.BraidException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Completes keywords, functions, catalogs, databases, tables, and the columns of the tables that the input names. */
final class NameCompleter implements Completer {
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final String PART = "(?:`[^`]++`|[\\w$]++)";
    private static final Pattern QUALIFIER = Pattern.compile("(?U)(?:" + PART + "\\.){0,3}");
    private static final Pattern TABLE = Pattern.compile("(?iU)(?:\\b(?:FROM|JOIN|INTO|UPDATE|TABLE)\\s+|(,)\\s*)("
            + PART + "(?:\\." + PART + "){0,2})(?=(?:\\s+(?:AS\\s+)?(" + PART + "))?)");
    private static final Pattern BEFORE_TABLE =
            Pattern.compile("(?is).*\\b(FROM|JOIN|INTO|UPDATE|TABLE|DESC|DESCRIBE|USE|SWITCH|CATALOG)\\s+");
    private static final Pattern BARE = Pattern.compile("[\\p{L}_][\\p{L}\\d_$]*");

    private final Session session;

    NameCompleter(Session session) {
        this.session = session;
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        Matcher qualified = QUALIFIER.matcher(line.word());
        String prefix = qualified.lookingAt() ? qualified.group() : "";
        String before = line.line().substring(0, line.cursor() - line.word().length());
        Offer offer = new Offer(prefix, line.word().substring(prefix.length()), candidates);
        boolean wantsTable = BEFORE_TABLE.matcher(before).matches();
        if (!wantsTable) {
            offerColumns(line.line(), offer);
        }
        if (prefix.isEmpty()) {
            offer.containers(list("SHOW CATALOGS"), !before.matches("(?is).*\\b(SWITCH|CATALOG)\\s+"));
            offer.containers(list("SHOW DATABASES"), !before.matches("(?is).*\\bUSE\\s+"));
            offer.names(list("SHOW TABLES"));
            offer.words(Script.keywords(), true);
            if (!wantsTable) {
                offer.words(list("SHOW FUNCTIONS"), false);
            }
        } else {
            offer.containers(list("SHOW DATABASES FROM " + offer.qualifier()), !before.matches("(?is).*\\bUSE\\s+"));
            offer.names(list("SHOW TABLES FROM " + offer.qualifier()));
        }
    }

    private void offerColumns(String input, Offer offer) {
        String qualifier = offer.qualifier();
        int from = input.toUpperCase(Locale.ROOT).indexOf("FROM");
        for (Matcher table = TABLE.matcher(input); table.find(); ) {
            String name = table.group(2);
            boolean isTable = table.group(1) == null || (from >= 0 && table.start() > from);
            boolean meant = qualifier.isEmpty()
                    || qualifier.equalsIgnoreCase(table.group(3))
                    || ("." + name).endsWith("." + qualifier);
            if (isTable && meant) {
                offer.names(list("DESCRIBE " + name));
            }
        }
    }

    /** The first column of a listing. A name that is half typed, or a source that is down, lists nothing. */
    private List<String> list(String sql) {
        try {
            Prepared listing = session.prepare(sql);
            listing.timeout(PATIENCE);
            try (Result result = listing.execute()) {
                List<String> names = new ArrayList<>();
                while (result.next()) {
                    names.add(Objects.requireNonNull(result.getString(0)));
                }
                return names;
            }
        } catch (BraidException e) {
            return List.of();
        }
    }

    /** Collects what may follow a qualifier such as {@code shop.main.} and starts as the user has typed. */
    private record Offer(String prefix, String typed, List<Candidate> candidates) {
        String qualifier() {
            return prefix.isEmpty() ? "" : prefix.substring(0, prefix.length() - 1);
        }

        void names(List<String> names) {
            containers(names, false);
        }

        void containers(List<String> names, boolean withDot) {
            for (String name : names) {
                boolean bare = BARE.matcher(name).matches() && !typed.startsWith("`");
                if (name.chars().noneMatch(Character::isISOControl)) {
                    add((bare ? name : Script.quoteName(name)) + (withDot ? "." : ""), !withDot);
                }
            }
        }

        /** Words follow the case that the user types in. */
        void words(List<String> words, boolean withSpace) {
            boolean lower = !typed.equals(typed.toUpperCase(Locale.ROOT));
            for (String word : typed.isEmpty() ? List.<String>of() : words) {
                add(lower ? word.toLowerCase(Locale.ROOT) : word.toUpperCase(Locale.ROOT), withSpace);
            }
        }

        private void add(String text, boolean withSpace) {
            if (text.regionMatches(true, 0, typed, 0, typed.length())) {
                candidates.add(new Candidate(prefix + text, text, null, null, null, null, withSpace));
            }
        }
    }
}
