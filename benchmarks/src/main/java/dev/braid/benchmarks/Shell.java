package dev.braid.benchmarks;

import dev.braid.testkit.engine.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs Braid's shell in a process of its own, as a user would. */
final class Shell {
    private Shell() {}

    /** Runs the shell to its end, discards its output, and returns its peak resident memory in megabytes. */
    static double run(Stage stage, String javaOptions, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                TestHome.checkout().resolve("braid").toString(),
                "--home",
                stage.engine().home().path().toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("JAVA_OPTS", javaOptions);
        Process shell = builder.start();
        double peak = Double.NaN;
        while (!shell.waitFor(50, TimeUnit.MILLISECONDS)) {
            double now = peakMegabytes(shell.pid());
            peak = Double.isNaN(now) ? peak : now;
        }
        if (shell.exitValue() != 0) {
            throw new IOException("The shell ended with status " + shell.exitValue());
        }
        return peak;
    }

    /** A process's peak resident memory as Linux reports it, or NaN where it does not. */
    static double peakMegabytes(long pid) {
        try {
            return Files.readAllLines(Path.of("/proc/" + pid + "/status")).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024.0)
                    .findFirst()
                    .orElse(Double.NaN);
        } catch (IOException e) {
            return Double.NaN;
        }
    }
}
