package dev.braid.cli.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.braid.Braid;
import dev.braid.Result;
import dev.braid.Session;
import dev.braid.spi.data.BraidException;
import java.io.ByteArrayOutputStream;
import java.io.StringReader;
import java.sql.ResultSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.h2.tools.Csv;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputTest {
    private static final Braid ENGINE = Braid.builder().build();
    private static final Session SESSION = ENGINE.openSession();
    private static final String KINDS =
            "SELECT true AS b, -0.00000010 AS d, CAST('2024-02-29 01:02:03.5' AS DATETIME(3)) AS t,"
                    + " ['x', NULL] AS a, '' AS e, NULL AS n";
    private static final String DIGITS =
            "WITH d AS (SELECT * FROM (VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)) v(n)),"
                    + " numbers AS (SELECT a.n + 10 * b.n + 100 * c.n + 1000 * e.n + 10000 * f.n AS n FROM d a, d b, d c, d e, d f) ";

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    @AfterAll
    static void stop() {
        ENGINE.close();
    }

    private String print(Format format, boolean header, String sql, Object... parameters) {
        out.reset();
        try (Result result = SESSION.execute(sql, parameters)) {
            new Output(out, header).print(result, format);
        }
        return out.toString(UTF_8);
    }

    @Test
    void tsvIsAsTheMysqlClientWritesIt() {
        assertThat(print(Format.TSV, true, KINDS))
                .isEqualTo("b\td\tt\ta\te\tn\ntrue\t-0.00000010\t2024-02-29 01:02:03.500\t[\"x\", NULL]\t\tNULL\n");
        assertThat(print(Format.TSV, false, "SELECT ?", "a\tb\nc\\d\0é")).isEqualTo("a\\tb\\nc\\\\d\\0é\n");
    }

    @Test
    void csvTellsNullFromEmptyText() {
        assertThat(print(Format.CSV, true, KINDS))
                .isEqualTo("b,d,t,a,e,n\r\ntrue,-0.00000010,2024-02-29 01:02:03.500,\"[\"\"x\"\", NULL]\",\"\",\r\n");
    }

    @Test
    void otherParsersReadAnyTextBackFromCsvAndJson() throws Exception {
        Random random = new Random(7);
        List<String> pieces = List.of("\"", ",", "\r", "\n", "\\", "a\t", "a\u0001", "a", "é", "😀", "=");
        for (int i = 0; i < 100; i++) {
            String text = random.ints(1 + i % 7, 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            Csv parser = new Csv();
            parser.setPreserveWhitespace(true);
            ResultSet csv = parser.read(new StringReader(print(Format.CSV, true, "SELECT ? AS v, 1 AS w", text)), null);
            assertThat(csv.next()).isTrue();
            assertThat(csv.getString(1)).isEqualTo(text);
            assertThat(new ObjectMapper()
                            .readTree(print(Format.JSON, true, "SELECT ? AS v", text))
                            .at("/0/v")
                            .asText())
                    .isEqualTo(text);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+1", "-1", "@SUM(A1)", " =1", "\tx", "\rx", "＝1"})
    void excelKeepsTextFromRunningAsAFormula(String text) {
        assertThat(print(Format.EXCEL, true, "SELECT ? AS `=a`, -1 AS n, 'a;=1' AS s", text))
                .isEqualTo("\uFEFF\"'=a\",\"n\",\"s\"\r\n\"'" + text + "\",-1,\"a;=1\"\r\n");
    }

    @Test
    void jsonKeepsEveryDigitAndEveryColumn() {
        assertThat(print(Format.JSON, true, KINDS)).isEqualTo("""
                [
                {"b":true,"d":-0.00000010,"t":"2024-02-29 01:02:03.500","a":["x", null],"e":"","n":null}
                ]
                """);
        assertThat(print(Format.JSONL, true, "SELECT 1 AS a, 2 AS a, 3 AS a_2"))
                .isEqualTo("{\"a\":1,\"a_3\":2,\"a_2\":3}\n");
        assertThat(print(Format.JSON, true, "SELECT 1 LIMIT 0")).isEqualTo("[]\n");
    }

    @Test
    void jsonThatFailsHalfWayDoesNotParse() {
        assertThatThrownBy(() ->
                        print(Format.JSON, true, DIGITS + "SELECT CAST(if(n = 99999, 'x', '1') AS INT) FROM numbers"))
                .isInstanceOf(BraidException.class);
        assertThat(out.toString(UTF_8)).doesNotContain("]");
    }

    @Test
    void markdownKeepsTextAsText() {
        assertThat(print(Format.MARKDOWN, true, "SELECT 1 AS order_id, ? AS note", "a|b\r\n<i>_c_"))
                .isEqualTo("""
                | order_id | note |
                | ---: | --- |
                | 1 | a\\|b<br>\\<i>\\_c\\_ |
                """);
    }

    @Test
    void aTableAlignsWideCharactersAndLinesAndDisarmsEscapes() {
        assertThat(print(
                        Format.TABLE,
                        true,
                        "SELECT * FROM (VALUES (1, '東京😀'), (200, 'a\\nb'), (NULL, ?)) v(n, s) ORDER BY n NULLS LAST",
                        "\033[2J"))
                .isEqualTo("""
                        +------+---------+
                        | n    | s       |
                        +------+---------+
                        |    1 | 東京😀  |
                        |  200 | a       |
                        |      | b       |
                        | NULL | \\x1B[2J |
                        +------+---------+
                        """);
    }

    @Test
    void aLongTableWidensAsItGoes() {
        List<String> lines = print(
                        Format.TABLE, false, DIGITS + "SELECT if(n < 99999, 'a', 'longer') FROM numbers ORDER BY n")
                .lines()
                .toList();
        assertThat(lines)
                .hasSize(100_003)
                .startsWith("+---+", "| a |")
                .endsWith("| a      |", "| longer |", "+--------+");
    }

    @Test
    void verticalLinesUpTheNames() {
        assertThat(print(Format.VERTICAL, true, "SELECT 1 AS id, 'oak' AS name"))
                .isEqualTo("""
                *************************** 1. row ***************************
                  id: 1
                name: oak
                """);
    }
}
