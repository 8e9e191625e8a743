package dev.braid.testkit.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.Dialect;
import dev.braid.spi.Pushdown;
import dev.braid.spi.Pushdown.Feature;
import dev.braid.spi.data.DataType;
import dev.braid.testkit.engine.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds the table in Braid's own {@code docs/pushdown.md} to the whitelists. {@code -Dbraid.docs.write} rewrites it. */
public final class PushdownPage {
    private static final List<DataType> COMPARED = List.of(
            DataType.BIGINT, DataType.DOUBLE, DataType.BOOLEAN, DataType.DATE, DataType.datetime(0), DataType.STRING);
    private static final List<String> COMPARED_NAMES =
            List.of("exact numbers", "floating point", "booleans", "dates", "times", "text");

    private PushdownPage() {}

    /** Fails unless the page's row for a source says what its dialect pushes. */
    public static void assertDescribes(String source, Dialect dialect) throws IOException {
        Path page = TestHome.checkout().resolve("docs/pushdown.md");
        String start = "| " + source + " |";
        String row = start + " "
                + String.join(" | ", clauses(dialect), compared(dialect.pushdown()), functions(dialect.pushdown()))
                + " |";
        if (System.getProperty("braid.docs.write") != null) {
            Files.write(
                    page,
                    Files.readAllLines(page).stream()
                            .map(line -> line.startsWith(start) ? row : line)
                            .toList());
        }
        assertThat(Files.readAllLines(page))
                .filteredOn(line -> line.startsWith(start))
                .as("Run this test with -Dbraid.docs.write")
                .containsExactly(row);
    }

    private static String clauses(Dialect dialect) {
        Stream<String> features = Arrays.stream(Feature.values())
                .filter(dialect.pushdown()::has)
                .map(feature -> feature == Feature.AGGREGATION
                        ? "GROUP BY"
                        : feature == Feature.CONDITIONALS
                                ? "CASE"
                                : feature.name().replace('_', ' '));
        Stream<String> limits = Stream.of("LIMIT", "OFFSET")
                .filter(clause -> dialect.syntax().limit("SELECT 1", true, clause.equals("OFFSET") ? 1 : 0, 1) != null);
        return Stream.concat(features, limits).collect(Collectors.joining(", "));
    }

    private static String compared(Pushdown whitelist) {
        List<String> kinds = new ArrayList<>();
        for (int i = 0; i < COMPARED.size(); i++) {
            Pushdown.Keys keys = whitelist.keys(COMPARED.get(i));
            if (keys != null) {
                kinds.add(COMPARED_NAMES.get(i) + (keys.order() == null ? " (equality only)" : ""));
            }
        }
        return String.join(", ", kinds);
    }

    private static String functions(Pushdown whitelist) {
        return whitelist.entries().stream()
                .map(Pushdown.Entry::name)
                .distinct()
                .sorted()
                .collect(Collectors.joining(", "));
    }
}
