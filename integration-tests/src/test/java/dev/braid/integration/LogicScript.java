package dev.braid.integration;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.Result;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file of the sqllogictest corpus, in the variant that it has for MySQL.
 *
 * @param statements what makes its tables. The files that Braid runs change no table after their first query
 */
record LogicScript(List<String> statements, List<Query> queries) {
    /**
     * A query with its answer.
     *
     * @param types a letter for each column: I for an integer, R for a real number, T for text
     * @param expected each value on a line of its own, or one line with their number and their hash
     */
    record Query(String sql, String types, String sort, List<String> expected) {
        /** A result in the form of {@link #expected}. */
        List<String> read(Result result) {
            List<String[]> rows = new ArrayList<>();
            while (result.next()) {
                String[] row = new String[result.columns().size()];
                Arrays.setAll(row, column -> spell(result.get(column), types.charAt(column)));
                rows.add(row);
            }
            if (sort.equals("rowsort")) {
                rows.sort(Arrays::compare);
            }
            List<String> values =
                    new ArrayList<>(rows.stream().flatMap(Arrays::stream).toList());
            if (sort.equals("valuesort")) {
                values.sort(null);
            }
            if (expected.size() != 1 || !expected.get(0).contains(" values hashing to ")) {
                return values;
            }
            return List.of(values.size() + " values hashing to " + md5(String.join("\n", values) + "\n"));
        }

        private static String md5(String text) {
            try {
                return HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(text.getBytes(UTF_8)));
            } catch (NoSuchAlgorithmException e) {
                throw new IllegalStateException(e);
            }
        }

        private static String spell(@Nullable Object value, char type) {
            if (value == null) {
                return "NULL";
            } else if (value instanceof Boolean flag) {
                return flag ? "1" : "0";
            } else if (value instanceof Number && type != 'T') {
                BigDecimal number = new BigDecimal(value.toString());
                return (type == 'I' ? number.setScale(0, RoundingMode.DOWN) : number.setScale(3, RoundingMode.HALF_UP))
                        .toPlainString();
            }
            // Some queries show a column of words as integers, which the corpus writes as 0.
            return type == 'I' ? "0" : value.toString().isEmpty() ? "(empty)" : value.toString();
        }
    }

    static LogicScript read(String name) throws IOException {
        LogicScript script = new LogicScript(new ArrayList<>(), new ArrayList<>());
        try (InputStream file = LogicScript.class.getResourceAsStream("/test/" + name + ".test")) {
            for (String entry :
                    new String(file.readAllBytes(), UTF_8).replace("\r", "").split("\n\n+", -1)) {
                List<String> lines =
                        entry.lines().filter(line -> !line.startsWith("#")).toList();
                if (lines.stream().noneMatch(line -> line.matches("skipif mysql.*|onlyif (?!mysql).*"))) {
                    script.add(lines.stream()
                            .dropWhile(line -> line.matches("(skipif|onlyif) .*"))
                            .toList());
                }
            }
        }
        return script;
    }

    private void add(List<String> lines) {
        String[] head = (lines.isEmpty() ? "" : lines.get(0)).split(" ", -1);
        int end = lines.contains("----") ? lines.indexOf("----") : lines.size();
        if (head[0].equals("statement")) {
            statements.add(String.join(" ", lines.subList(1, end)));
        } else if (head[0].equals("query")) {
            List<String> expected = lines.subList(Math.min(end + 1, lines.size()), lines.size());
            queries.add(new Query(String.join(" ", lines.subList(1, end)), head[1], head[2], expected));
        }
    }
}
