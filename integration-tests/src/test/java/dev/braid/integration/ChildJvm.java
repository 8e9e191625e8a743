package dev.braid.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A test's main class in a JVM of its own, which the test may limit or kill. */
public final class ChildJvm implements AutoCloseable {
    private final Process process;

    public ChildJvm(List<String> options, Class<?> main, List<String> arguments) throws IOException {
        this(List.of(), options, main, arguments);
    }

    /** The launcher is a command that runs the words after it. */
    ChildJvm(List<String> launcher, List<String> options, Class<?> main, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(launcher);
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(options);
        command.add(main.getName());
        command.addAll(arguments);
        this.process = new ProcessBuilder(command).redirectErrorStream(true).start();
    }

    static boolean canStartUnder(List<String> launcher) throws InterruptedException {
        List<String> command = new ArrayList<>(launcher);
        command.add("true");
        try {
            return new ProcessBuilder(command).start().waitFor() == 0;
        } catch (IOException missing) {
            return false;
        }
    }

    /** Waits for the end, which must be a success, and returns all that was printed. */
    public String output() throws IOException, InterruptedException {
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    /** Waits until a line is printed. */
    void awaitLine(String line) {
        assertThat(process.inputReader(UTF_8).lines().anyMatch(line::equals))
                .as(line)
                .isTrue();
    }

    /** Kills it, with no chance to clean up. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
