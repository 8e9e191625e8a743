package dev.braid.benchmarks.tpch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The 22 queries, in SQL that every engine measured here takes. */
public final class TpchQueries {
    public static final int COUNT = 22;

    private static final Pattern WORD = Pattern.compile("'[^']*'|\\w+|\\)");
    private static final Set<String> ENDS_FROM = Set.of("select", "where", "group", "order", "on", ")");

    private TpchQueries() {}

    /** A query, numbered from 1, with each table's name changed to say where it is. */
    public static String text(int number, UnaryOperator<String> tables) {
        String sql = resource(number)
                .replaceAll("--.*", "")
                .replaceAll("(?i)decimal '([^']*)'", "CAST($1 AS DECIMAL(3,2))")
                .replaceAll("date\\(('[^']*')\\)", "DATE $1")
                .replaceAll("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)")
                .replace(";", "")
                .replaceAll("\\s+", " ")
                .strip();
        StringBuilder placed = new StringBuilder();
        boolean inFrom = false;
        Matcher words = WORD.matcher(sql);
        while (words.find()) {
            String word = words.group().toLowerCase(Locale.ROOT);
            inFrom = word.equals("from") || word.equals("join") || (inFrom && !ENDS_FROM.contains(word));
            if (inFrom && TpchData.TABLES.contains(word)) {
                words.appendReplacement(placed, Matcher.quoteReplacement(tables.apply(word)));
            }
        }
        return words.appendTail(placed).toString();
    }

    private static String resource(int number) {
        try (InputStream text = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
            return new String(Objects.requireNonNull(text).readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
