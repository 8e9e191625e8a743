package dev.braid.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.braid.Braid;
import dev.braid.Session;
import dev.braid.function.Definition.Trait;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Each rule and each function gives the answers in the {@code .cases} files, through the Java API. */
class SqlRulesTest {
    private static final Braid BRAID = Braid.builder().build();

    @AfterAll
    static void close() {
        BRAID.close();
    }

    @TestFactory
    Stream<DynamicTest> givesTheStatedAnswer() throws Exception {
        Session session = BRAID.openSession();
        return cases().stream()
                .flatMap(stated ->
                        stated.queries().stream().map(query -> dynamicTest(query, () -> stated.check(session, query))));
    }

    @Test
    void everyFunctionHasACase() throws Exception {
        String all = cases().stream()
                .map(SqlCase::sql)
                .collect(Collectors.joining("\n"))
                .replace("`", "")
                .toLowerCase(Locale.ROOT);

        assertThat(Section.all().filter(form -> !form.has(Trait.INTERNAL)).map(Definition::name))
                .filteredOn(name -> !Pattern.compile("\\b" + name + (Functions.isOperator(name) ? "\\b" : "\\("))
                        .matcher(all)
                        .find())
                .isEmpty();
    }

    @Test
    void theSessionsZoneDecidesWhatUnixTimeMeans() {
        try (Session session = BRAID.openSession()) {
            session.update("SET time_zone = 'Asia/Tokyo'");
            for (SqlCase stated : List.of(
                    new SqlCase("", "from_unixtime(0)", "1970-01-01 09:00:00"),
                    new SqlCase("", "unix_timestamp(DATE '1970-01-02')", "54000"),
                    new SqlCase("", "hours_diff(now(), utc_timestamp())", "9"))) {
                stated.queries().forEach(query -> stated.check(session, query));
            }
        }
    }

    private static List<SqlCase> cases() throws Exception {
        Path directory =
                Path.of(SqlRulesTest.class.getResource("casts.cases").toURI()).getParent();
        List<SqlCase> cases = new ArrayList<>();
        try (Stream<Path> files = Files.list(directory)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".cases"))
                    .sorted()
                    .toList()) {
                cases.addAll(SqlCase.read(file));
            }
        }
        return cases;
    }
}
