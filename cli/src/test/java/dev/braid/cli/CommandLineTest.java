package dev.braid.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.Braid;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
    @TempDir
    Path home;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 'a;b';\nSELECT 2;\n",
                "\uFEFFSELECT 'a;b';\r\nSELECT 2;\r\n",
                "SELECT 'a;b';\rSELECT 2",
                "-- it's a comment;\nSELECT /* ; */ 'a;b'; # another;\n;;\nSELECT\n2 -- the end",
                "SELECT 'a;b'; SELECT\n2;\n/* done;\n */",
                "SELECT 'a;b'; SELECT 2;\nexit;\nSELECT 3;"
            })
    void aScriptRunsHoweverItWasSaved(String script) {
        assertThat(Run.of(home, script, "-N")).isEqualTo(new Run(0, "a;b\n2\n", ""));
    }

    @Test
    void aStringMayHoldManyLinesWithSemicolons() {
        String script = "SELECT length('" + "x;\n".repeat(50_000) + "');\nSELECT 2;";
        assertThat(Run.of(home, script, "-N").out()).isEqualTo("150000\n2\n");
    }

    @Test
    void aScriptStopsAtItsFirstErrorAndNamesTheLine() throws IOException {
        Path script = Files.writeString(home.resolve("load.sql"), "SELECT 1;\n\n-- next\nSELECT nothing;\nSELECT 3;");
        Run run = Run.of(home, "", "-N", "-f", script.toString());
        assertThat(run.status()).isOne();
        assertThat(run.out()).isEqualTo("1\n");
        assertThat(run.err())
                .startsWith("ERROR 1007 (42S22): The statement at line 4 of " + script)
                .hasLineCount(1);
    }

    @Test
    void aScriptInAnotherEncodingIsRefused() {
        InputStream script = new ByteArrayInputStream("SELECT 1;\nSELECT 'café';".getBytes(ISO_8859_1));
        Run run = Run.of(home, script, new ByteArrayOutputStream());
        assertThat(run.status()).isOne();
        assertThat(run.err()).contains("Line 2 of standard input is not UTF-8");
    }

    @Test
    void aStatementFromAPipeIsAnsweredBeforeThePipeIsReadAgain() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        InputStream rest = new InputStream() {
            @Override
            public int read() {
                assertThat(out.toString(UTF_8)).isEqualTo("a;\\nb\n");
                return -1;
            }
        };
        InputStream first = new ByteArrayInputStream("SELECT 'a;\nb';\n".getBytes(UTF_8));
        assertThat(Run.of(home, new SequenceInputStream(first, rest), out, "-N").status())
                .isZero();
    }

    @Test
    void textsAndFilesRunInOrderInOneSession() {
        Run run = Run.of(
                home,
                "SELECT 2",
                "-N",
                "-e",
                "-- first\nSET query_timeout = 77",
                "-f",
                "-",
                "-e",
                "SHOW VARIABLES LIKE 'query_t%'");
        assertThat(run.out()).startsWith("2\nquery_timeout\t77");
    }

    @Test
    void timingsGoToStandardError() {
        Run run = Run.of(home, "", "--timing", "--format", "CSV", "-e", "SELECT 1 AS n");
        assertThat(run.out()).isEqualTo("n\r\n1\r\n");
        assertThat(run.err()).matches("1 row \\(\\d+\\.\\d\\d s\\)\\R");
    }

    @Test
    void aFullDiskIsAnErrorAndAClosedPipeEndsTheRunQuietly() {
        Run full = Run.of(home, InputStream.nullInputStream(), failing("No space left on device"), "-e", "SELECT 1");
        assertThat(full.status()).isOne();
        assertThat(full.err()).contains("Cannot write the results: No space left on device");
        assertThat(Run.of(home, InputStream.nullInputStream(), failing("Broken pipe"), "-e", "SELECT 1"))
                .isEqualTo(new Run(141, "", ""));
    }

    private static OutputStream failing(String message) {
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException(message);
            }
        };
    }

    @Test
    void aMissingFileIsNamedAndAStackTraceComesOnlyWhenAsked() {
        assertThat(Run.of(home, "", "-f", "missing.sql").err())
                .contains("missing.sql (No such file")
                .hasLineCount(1);
        assertThat(Run.of(home, "", "-f", "missing.sql", "--stack-trace").err()).contains("\tat dev.braid");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"--format=xml", "--bogus", "-e", "drivers", "CREATE CATALOG c PROPERTIES ('password'='marker')"})
    void aWrongCommandLineHasStatusTwoAndShowsNoSecret(String argument) {
        Run run = Run.of(home, "", argument);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("--help").doesNotContain("marker");
    }

    @Test
    void helpAndVersionGoToStandardOutput() {
        assertThat(Run.of(home, "", "--version").out()).isEqualTo("braid " + Braid.version() + "\n");
        assertThat(Run.of(home, "", "--help").out()).contains("--home", "jsonl", "demo", "drivers");
    }

    @Test
    void theHomeOptionWinsOverTheEnvironment() throws IOException {
        Path other = home.resolve("other");
        Files.writeString(
                Files.createDirectories(other.resolve("etc")).resolve("braid.properties"), "query_timeout=55");
        String show = "SHOW VARIABLES LIKE 'query_timeout'";
        assertThat(Run.of(other, "", "-e", show).out()).contains("55");
        assertThat(Run.of(other, "", "--home", home.toString(), "-e", show).out())
                .doesNotContain("55");
    }
}
