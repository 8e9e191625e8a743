package dev.braid.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.Braid;
import dev.braid.Script;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The tarball, unpacked under a path with a space and started through a symbolic link, in the C locale. */
@Timeout(300)
class DistributionIT {
    private record Outcome(int status, String out, String err) {}

    @TempDir
    static Path scratch;

    private static Path installation;

    @BeforeAll
    static void unpack() throws Exception {
        String name = "braid-" + Braid.version();
        installation = Files.createDirectories(scratch.resolve("my tools"));
        Files.createDirectories(scratch.resolve("user"));
        Files.createDirectories(scratch.resolve("tmp"));
        Files.copy(TestHome.checkout().resolve("cli/target/" + name + ".tar.gz"), scratch.resolve("braid.tar.gz"));
        assertThat(sh("tar xzf braid.tar.gz --strip-components 1 -C 'my tools'"))
                .isEqualTo(new Outcome(0, "", ""));
        Files.createSymbolicLink(scratch.resolve("braid"), scratch.relativize(installation.resolve("bin/braid")));
    }

    private static Outcome sh(String commands) throws Exception {
        Path script = Files.writeString(scratch.resolve("commands.sh"), commands);
        ProcessBuilder shell = new ProcessBuilder("sh", script.toString())
                .directory(scratch.toFile())
                .redirectOutput(scratch.resolve("out").toFile())
                .redirectError(scratch.resolve("err").toFile());
        shell.environment().keySet().retainAll(List.of("PATH"));
        shell.environment()
                .putAll(Map.of(
                        "JAVA_HOME", System.getProperty("braid.test.java", System.getProperty("java.home")),
                        "JAVA_OPTS", "-Djava.io.tmpdir=tmp -XX:TieredStopAtLevel=1",
                        "HOME", scratch.resolve("user").toString()));
        Process process = shell.start();
        try {
            process.getOutputStream().close();
            return new Outcome(
                    process.waitFor(),
                    Files.readString(scratch.resolve("out")),
                    Files.readString(scratch.resolve("err")));
        } finally {
            process.destroy();
        }
    }

    private static List<String> files(String directory) throws IOException {
        try (Stream<Path> files = Files.list(installation.resolve(directory))) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }

    @Test
    void theDemoRunsTwiceAndLeavesNothingBehind() throws Exception {
        Outcome first = sh("./braid demo --home user");
        assertThat(first.err()).isEmpty();
        assertThat(first.status()).isZero();
        assertThat(first.out()).contains("QUERY: SELECT", "| Café Lumière    |      2 | 689.70 |");
        assertThat(sh("./braid demo")).isEqualTo(first);
        assertThat(scratch.resolve("user")).isEmptyDirectory();
        assertThat(scratch.resolve("tmp")).isEmptyDirectory();
    }

    @Test
    void aCatalogOfARealServerIsKeptInTheInstallation() throws Exception {
        try (TestDatabase database = ServerKind.POSTGRESQL.createDatabase()) {
            database.execute("CREATE TABLE t AS SELECT n, 'größe' AS s FROM generate_series(1, 200000) n");
            Files.writeString(
                    scratch.resolve("create.sql"),
                    "CREATE CATALOG pg PROPERTIES ('jdbc_url' = %s, 'user' = %s, 'password' = %s)"
                            .formatted(
                                    Script.quoteText(database.url()),
                                    Script.quoteText(database.user()),
                                    Script.quoteText(database.password())));
            String table = "pg." + database.schema() + ".t";
            assertThat(sh("""
                    ./braid < create.sql
                    { ./braid -N -e "SELECT s FROM %s WHERE s = 'größe'"; echo "status $?" >&2; } | head -n 1
                    """.formatted(table))).isEqualTo(new Outcome(0, "größe\n", "status 141\n"));
            assertThat(installation.resolve("catalogs")).isNotEmptyDirectory();
        }
    }

    @Test
    void theClassArchiveIsUsedAndTheUsersOwnCollectorWins() throws Exception {
        Outcome outcome =
                sh("JAVA_OPTS='-XX:+UseParallelGC -Xlog:class+load:file=classes.log' ./braid -N -e 'SELECT 1'");
        assertThat(outcome).isEqualTo(new Outcome(0, "1\n", ""));
        assertThat(Files.readAllLines(scratch.resolve("classes.log")))
                .anyMatch(line -> line.contains("source: shared objects file (top)"))
                .noneMatch(line -> line.contains("DuckDBNative") || line.contains("org.jline"));
        assertThat(files("cache")).singleElement().asString().endsWith(".jsa");
    }

    @Test
    void aWrongJavaHomeIsNamed() throws Exception {
        Outcome outcome = sh("JAVA_HOME=/no/such/jdk ./braid --version");
        assertThat(outcome.status()).isOne();
        assertThat(outcome.err()).contains("/no/such/jdk", "JAVA_HOME");
    }

    @Test
    void pluginsAndDriversStayOffTheClassPathAndEveryJarHasANotice() throws IOException {
        assertThat(files("plugins")).contains("braid-plugin-postgresql.jar", "braid-plugin-mysql.jar");
        assertThat(files("lib")).noneMatch(jar -> jar.matches("(braid-plugin|postgresql|mysql|h2|sqlite).*"));
        assertThat(Files.readString(installation.resolve("NOTICE.md")))
                .contains(Stream.concat(files("lib").stream(), files("jdbc_drivers").stream())
                        .filter(jar -> !jar.startsWith("braid-"))
                        .map(jar -> "`" + jar.replaceFirst("-\\d.*", "") + "`")
                        .toList());
    }
}
