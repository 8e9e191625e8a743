package dev.braid.testkit.server;

import dev.braid.testkit.file.ScratchDirectory;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A server as a child process, with its data in a temporary directory. */
final class ProcessInstance implements Instance {
    private final Recipe recipe;
    private final int port;
    private final ScratchDirectory directory = new ScratchDirectory("braid-server");
    private final Path log = directory.path().resolve("server.log");
    private List<String> command = List.of();
    private @Nullable Process process;

    ProcessInstance(Recipe recipe, int port) {
        this.recipe = recipe;
        this.port = port;
    }

    @Override
    public void start() throws IOException {
        if (command.isEmpty()) {
            command = recipe.prepare(directory.path(), port);
        }
        process = new ProcessBuilder(command)
                .directory(directory.path().toFile())
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(log.toFile()))
                .start();
        process.getOutputStream().close();
    }

    @Override
    public void stop() throws IOException {
        if (process != null && process.isAlive()) {
            Programs.run(List.of("sh", "-c", "kill -s " + recipe.stopSignal() + " " + process.pid()));
            process.onExit().completeOnTimeout(process, 15, TimeUnit.SECONDS).join();
            kill();
        }
    }

    @Override
    public void kill() {
        if (process != null && process.isAlive()) {
            List<ProcessHandle> children = process.descendants().toList();
            process.destroyForcibly();
            children.forEach(ProcessHandle::destroyForcibly);
            process.onExit().join();
        }
    }

    @Override
    public boolean isAlive() {
        return process != null && process.isAlive();
    }

    @Override
    public String log() throws IOException {
        return new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
    }

    @Override
    public void remove() throws IOException {
        stop();
        directory.close();
    }
}
