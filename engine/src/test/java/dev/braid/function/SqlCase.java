package dev.braid.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.Column;
import dev.braid.Result;
import dev.braid.Session;
import dev.braid.spi.data.BraidException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A line of a {@code .cases} file: an expression or a query, {@code =>}, and its answer.
 *
 * <p>An answer is {@code error CODE some of the message}, or rows with {@code ;} between them and maybe {@code ::} and
 * their types after them. Quotes around it keep its spaces. A {@code WITH} line goes before each later query.
 */
record SqlCase(String with, String sql, String answer) {
    private static final String TEXT = "'(?:[^'\\\\]|\\\\.)*'";
    private static final String NUMBER = "(?<![\\w.])-?\\d+(?:\\.\\d+)?(?:e-?\\d+)?";
    private static final String TYPE = "\\bAS \\w+(?:<\\w+>|\\([\\d,]+\\))?";
    private static final Pattern VALUE = Pattern.compile("(" + TYPE + "|@(?:" + TEXT + "|" + NUMBER + "))|CAST\\(NULL "
            + TYPE + "\\)|(?:DATE |TIMESTAMP )?" + TEXT + "|" + NUMBER + "|TRUE|FALSE");

    static List<SqlCase> read(Path file) throws IOException {
        List<SqlCase> cases = new ArrayList<>();
        String with = "";
        for (String line : Files.readAllLines(file)) {
            if (line.startsWith("WITH ")) {
                with = line + " ";
            } else if (!line.isBlank() && !line.startsWith("#")) {
                String[] parts = line.split(" => ", 2);
                cases.add(new SqlCase(with, parts[0], parts[1]));
            }
        }
        return cases;
    }

    /** A query as it is, and an expression twice: on constants, and on columns for its values that have no {@code @}. */
    List<String> queries() {
        if (sql.startsWith("SELECT ")) {
            return List.of(with + sql);
        }
        List<String> values = new ArrayList<>(List.of("0"));
        String onColumns = VALUE.matcher(sql).replaceAll(value -> {
            if (value.group(1) != null) {
                return Matcher.quoteReplacement(value.group());
            }
            values.add(value.group());
            return "c" + (values.size() - 1);
        });
        String row = "(" + String.join(", ", values) + ")";
        String columns =
                IntStream.range(0, values.size()).mapToObj(i -> "c" + i).collect(Collectors.joining(", "));
        return Stream.of(
                        "SELECT " + sql,
                        "SELECT %s FROM (VALUES %s, %s) t(%s) LIMIT 1".formatted(onColumns, row, row, columns))
                .map(query -> query.replace("@", ""))
                .toList();
    }

    void check(Session session, String query) {
        if (answer.startsWith("error ")) {
            String[] parts = answer.split(" ", 3);
            assertThatThrownBy(() -> run(session, query), "%s", query)
                    .isInstanceOfSatisfying(
                            BraidException.class,
                            e -> assertThat(e.code()).as("%s", e.getMessage()).hasToString(parts[1]))
                    .hasMessageContaining(parts.length > 2 ? parts[2] : "");
        } else {
            assertThat(run(session, query)).as("%s", query).isEqualTo(answer.replaceFirst("^'(.*)'$", "$1"));
        }
    }

    private String run(Session session, String query) {
        try (Result result = session.execute(query)) {
            List<Column> columns = result.columns();
            StringJoiner rows = new StringJoiner("; ");
            while (result.next()) {
                rows.add(IntStream.range(0, columns.size())
                        .mapToObj(column -> Objects.toString(result.getString(column), "NULL"))
                        .collect(Collectors.joining(", ")));
            }
            String types =
                    columns.stream().map(column -> column.type().toString()).collect(Collectors.joining(", "));
            return rows + (answer.contains(" :: ") ? " :: " + types : "");
        }
    }
}
