package dev.braid.spark;

import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.file.ScratchDirectory;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.launcher.JavaModuleOptions;

/** A standalone master and two workers on loopback, each a JVM that has only Spark's own jars. */
final class Cluster implements AutoCloseable {
    private static final String SMALL_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";
    private static final String NOT_SPARKS = ".*(braid|postgresql|HikariCP|caffeine|guice|io/airlift/configuration).*";

    private final ScratchDirectory home = new ScratchDirectory("spark-home");
    private final List<Process> processes = new ArrayList<>();
    private final List<Process> workers = new ArrayList<>();
    private String master = "";

    void start() throws IOException {
        Files.createFile(home.path().resolve("RELEASE"));
        Path jars = Files.createDirectory(home.path().resolve("jars"));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            if (entry.endsWith(".jar")
                    && !entry.replaceFirst(".*/repository/", "").matches(NOT_SPARKS)) {
                Files.createSymbolicLink(jars.resolve(Path.of(entry).getFileName()), Path.of(entry));
            }
        }
        String port = freePort();
        master = "spark://" + SparkSetup.LOOPBACK + ":" + port;
        daemon("master.Master", "--port", port);
        for (String name : List.of("first", "second")) {
            workers.add(daemon(
                    "worker.Worker",
                    "--cores",
                    "1",
                    "--memory",
                    "1g",
                    "--work-dir",
                    home.path().resolve(name).toString(),
                    master));
        }
    }

    /** Runs {@link ClusterDriver} through spark-submit, with Braid's jar in {@code --jars}. */
    Process submit(Map<String, String> settings) throws IOException {
        Path application = Files.createDirectories(home.path().resolve("application/dev/braid/spark"));
        Path compiled = TestHome.jarOf(ClusterDriver.class).resolve("dev/braid/spark");
        try (var classes = Files.newDirectoryStream(compiled, "ClusterDriver*.class")) {
            for (Path file : classes) {
                Files.copy(file, application.resolve(file.getFileName()));
            }
        }
        List<String> arguments = new ArrayList<>(
                List.of("--master", master, "--jars", JarIT.jar().toString()));
        Map<String, String> all = new HashMap<>(settings);
        all.putAll(SparkSetup.QUIET);
        all.put("spark.executor.extraJavaOptions", SMALL_JVM);
        all.forEach((key, value) -> arguments.addAll(List.of("--conf", key + "=" + value)));
        arguments.addAll(List.of("--class", ClusterDriver.class.getName(), "spark-internal"));
        return start(java("SparkSubmit", arguments));
    }

    /** The executors that the workers have started. */
    List<ProcessHandle> executors() {
        return workers.stream().flatMap(Process::children).toList();
    }

    /** What the master, the workers and the driver have logged. */
    String log() throws IOException {
        return Files.readString(home.path().resolve("log"));
    }

    @Override
    public void close() {
        for (Process process : processes) {
            List<ProcessHandle> children = process.descendants().toList();
            process.destroyForcibly().onExit().join();
            children.forEach(ProcessHandle::destroyForcibly);
            children.forEach(child -> child.onExit().join());
        }
        home.close();
    }

    private Process daemon(String name, String... own) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("--host", SparkSetup.LOOPBACK, "--webui-port", freePort()));
        arguments.addAll(List.of(own));
        return start(java(name, arguments).redirectOutput(ProcessBuilder.Redirect.DISCARD));
    }

    private ProcessBuilder java(String deployClass, List<String> arguments) {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
        command.addAll(List.of(SMALL_JVM.split(" ")));
        command.addAll(List.of(
                "-Xmx1g", "-Dspark.master.rest.enabled=false", "-cp", "application" + File.pathSeparator + "jars/*"));
        command.add("org.apache.spark.deploy." + deployClass);
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(home.path().toFile())
                .redirectError(ProcessBuilder.Redirect.appendTo(
                        home.path().resolve("log").toFile()));
        builder.environment()
                .putAll(Map.of(
                        "JAVA_HOME", System.getProperty("java.home"),
                        "SPARK_HOME", home.path().toString(),
                        "SPARK_LOCAL_DIRS", home.path().resolve("local").toString(),
                        "SPARK_LOCAL_IP", SparkSetup.LOOPBACK,
                        "SPARK_SCALA_VERSION", "2.13"));
        return builder;
    }

    private Process start(ProcessBuilder builder) throws IOException {
        Process process = builder.start();
        processes.add(process);
        return process;
    }

    private static String freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return String.valueOf(socket.getLocalPort());
        }
    }
}
