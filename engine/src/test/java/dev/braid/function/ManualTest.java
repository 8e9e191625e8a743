package dev.braid.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.function.Definition.Trait;
import dev.braid.spi.data.DataType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The manual's tables list the functions that there are, with the arguments that they take. */
class ManualTest {
    private static final Pattern ENTRY = Pattern.compile("`([a-z][a-z0-9_]*)(?:\\(([^`]*)\\))?`");

    private final List<MatchResult> entries;

    ManualTest() throws IOException {
        entries =
                Files.readAllLines(Path.of(System.getProperty("braid.test.checkout"), "docs", "functions.md")).stream()
                        .filter(line -> line.startsWith("| `"))
                        .flatMap(row -> ENTRY.matcher(row.substring(0, row.indexOf("` |") + 1))
                                .results())
                        .toList();
    }

    @Test
    void listsEveryNameAndNoOther() {
        assertThat(entries.stream().map(entry -> entry.group(1)).distinct())
                .containsExactlyInAnyOrderElementsOf(Functions.names());
    }

    @Test
    void showsEachNumberOfArgumentsThatAFunctionTakes() {
        Section.all()
                .filter(form -> !form.has(Trait.INTERNAL))
                .map(Definition::name)
                .distinct()
                .forEach(name -> {
                    for (int count = 0; count <= 5; count++) {
                        assertThat(isShown(name, count))
                                .as("%s with %d arguments", name, count)
                                .isEqualTo(isTaken(name, count));
                    }
                });
    }

    private boolean isShown(String name, int count) {
        return entries.stream()
                .filter(entry -> entry.group(1).equals(name) && entry.group(2) != null)
                .map(entry -> entry.group(2))
                .anyMatch(shown -> count >= names(shown.replaceFirst("\\[.*", ""))
                        && (shown.contains("...") || count <= names(shown)));
    }

    private static long names(String parameters) {
        return Pattern.compile("\\w+").matcher(parameters).results().count();
    }

    private static boolean isTaken(String name, int count) {
        return Section.find(name).stream()
                .map(Definition::signature)
                .anyMatch(taken ->
                        taken.accepts(Collections.nCopies(count + (taken.needsZone() ? 1 : 0), DataType.NULL)));
    }
}
