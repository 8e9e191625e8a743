package dev.braid.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.testkit.engine.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code ./braid} in a small checkout, with scripts that stand in for Maven and Java. */
@Timeout(60)
class CheckoutLauncherTest {
    @TempDir
    Path scratch;

    private Path checkout;

    @BeforeEach
    void createCheckout() throws IOException {
        checkout = scratch.resolve("my checkout");
        for (String file : List.of("pom.xml", "cli/pom.xml", "examples/a/pom.xml", "examples/a/src/main/A.java")) {
            write(checkout.resolve(file), "");
        }
        for (String launcher : List.of("braid", "cli/src/main/dist/bin/braid")) {
            Files.createDirectories(checkout.resolve(launcher).getParent());
            Files.copy(TestHome.checkout().resolve(launcher), checkout.resolve(launcher), COPY_ATTRIBUTES);
        }
        Files.createSymbolicLink(scratch.resolve("braid"), checkout.resolve("braid"));
        write(scratch.resolve("tools/release"), "JAVA_VERSION=\"17.0.1\"");
        write(scratch.resolve("tools/bin/java"), "#!/bin/sh\nfor last; do :; done; echo \"ran $last\"; cat");
        write(scratch.resolve("tools/bin/mvn"), """
                #!/bin/sh
                cat; echo built >> ../builds; echo noise; sleep 0.2
                grep -rq broken examples && exit 1
                mkdir -p cli/target/lib jdbc_drivers; touch cli/target/lib/braid-cli.jar
                """);
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        assertThat(Files.writeString(file, text).toFile().setExecutable(true)).isTrue();
    }

    /** The standard output of some commands. Their standard error goes to the file {@code err}. */
    private String sh(String commands) throws IOException {
        String path = "unset JAVA_HOME; PATH=\"$PWD/tools/bin:$PATH\"; exec </dev/null 2>err; ";
        Process shell = new ProcessBuilder("sh", "-c", path + commands)
                .directory(scratch.toFile())
                .start();
        return new String(shell.getInputStream().readAllBytes(), UTF_8);
    }

    @Test
    void buildsOnceAndLeavesInputAndOutputAlone() throws IOException {
        assertThat(sh("echo input | ./braid 'a * b'; ./braid again")).isEqualTo("ran a * b\ninput\nran again\n");
        assertThat(scratch.resolve("builds")).hasContent("built");
        assertThat(scratch.resolve("err")).content().contains("building").doesNotContain("noise");
    }

    @Test
    void startsAtOneMomentShareOneBuild() throws IOException {
        assertThat(sh("./braid x & ./braid x & ./braid x; wait")).isEqualTo("ran x\n".repeat(3));
        assertThat(scratch.resolve("builds")).hasContent("built");
    }

    @Test
    void buildsAgainAfterASourceIsChangedOrDeleted() throws IOException {
        String source = "'my checkout/examples/a/src/main/A.java'";
        sh("./braid; sleep 0.1; echo >> " + source + "; ./braid; sleep 0.1; rm " + source + "; ./braid; ./braid");
        assertThat(scratch.resolve("builds")).content().hasLineCount(3);
    }

    @Test
    void aFailedBuildShowsItsLogAndRunsNoOldCode() throws IOException {
        assertThat(sh("./braid old; sleep 0.1; echo broken > 'my checkout/examples/a/pom.xml'; ./braid new; echo $?"))
                .isEqualTo("ran old\n1\n");
        assertThat(scratch.resolve("err")).content().contains("noise", "the build failed");
    }

    @Test
    void anOldJavaIsNamed() throws IOException {
        write(scratch.resolve("tools/release"), "JAVA_VERSION=\"1.8.0_402\"");
        assertThat(sh("./braid; echo $?")).isEqualTo("1\n");
        assertThat(scratch.resolve("err")).content().contains("older than Java 17");
    }
}
