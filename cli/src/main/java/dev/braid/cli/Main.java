package dev.braid.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.Braid;
import dev.braid.BraidBuilder;
import dev.braid.Session;
import dev.braid.cli.format.Format;
import dev.braid.cli.format.Output;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The {@code braid} command, with the options that its subcommands share. */
@Command(
        name = "braid",
        description = "Runs SQL across many databases. With no -e or -f, it reads standard input.",
        subcommands = {DemoCommand.class, DriversCommand.class, JobCommand.class},
        sortOptions = false,
        sortSynopsis = false,
        exitCodeListHeading = "Exit status:%n",
        exitCodeList = {"0:All went well", "1:A statement failed", "2:The command line is wrong"})
public final class Main implements Runnable {
    private final Surroundings process;
    private final List<Consumer<Runner>> scripts = new ArrayList<>();

    @Option(
            names = "--home",
            paramLabel = "DIR",
            order = 3,
            scope = ScopeType.INHERIT,
            description =
                    "Holds plugins, drivers, catalogs and settings. Default: BRAID_HOME, else Braid's own directory.")
    private @Nullable Path home;

    @Option(
            names = "--format",
            paramLabel = "NAME",
            order = 4,
            scope = ScopeType.INHERIT,
            description = "One of ${COMPLETION-CANDIDATES}. Default: table on a terminal, else tsv.")
    private @Nullable Format format;

    @Option(
            names = {"-N", "--no-header"},
            order = 5,
            scope = ScopeType.INHERIT,
            description = "Leaves out the names of columns.")
    private boolean noHeader;

    @Option(
            names = {"-u", "--user"},
            paramLabel = "NAME",
            order = 6,
            scope = ScopeType.INHERIT,
            description = "Runs with this user's privileges from the rules file.")
    private @Nullable String user;

    @Option(
            names = "--timing",
            order = 7,
            scope = ScopeType.INHERIT,
            description = "Reports each statement's rows and time on standard error.")
    private boolean timing;

    @Option(
            names = "--stack-trace",
            order = 8,
            scope = ScopeType.INHERIT,
            description = "Adds the stack trace to an error.")
    private boolean stackTrace;

    @Option(
            names = {"-V", "--version"},
            order = 9,
            description = "Prints the version.")
    private boolean version;

    @SuppressWarnings("UnusedVariable") // picocli acts on it.
    @Option(
            names = {"-h", "--help"},
            order = 10,
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Prints this help.")
    private boolean help;

    private Main(Surroundings process) {
        this.process = process;
    }

    public static void main(String[] arguments) {
        Braid.builder().warmUp();
        Surroundings process = Surroundings.ofProcess();
        System.setOut(process.err()); // What a driver prints must not land among the results.
        System.exit(execute(process, arguments));
    }

    /** Runs a command line, and returns its exit status. */
    static int execute(Surroundings process, String... arguments) {
        Main main = new Main(process);
        return new CommandLine(main)
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(new PrintWriter(process.out(), true, UTF_8))
                .setParameterExceptionHandler((mistake, given) -> main.usageError(mistake))
                .setExecutionExceptionHandler(
                        (failure, command, parsed) -> main.complaints().report(failure))
                .execute(arguments);
    }

    @Option(
            names = {"-e", "--execute"},
            paramLabel = "SQL",
            order = 1,
            scope = ScopeType.INHERIT,
            description = "Runs statements. Several -e and -f run in order, in one session.")
    void addText(String sql) {
        scripts.add(runner -> runner.runText(sql));
    }

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            order = 2,
            scope = ScopeType.INHERIT,
            description = "Runs a script, which is UTF-8. '-' is standard input.")
    void addFile(Path file) {
        scripts.add(file.toString().equals("-") ? Runner::runInput : runner -> runner.runFile(file));
    }

    @Override
    public void run() {
        if (version) {
            new Output(process.out(), true).println("braid " + Braid.version());
        } else {
            withEngine(home(), this::shell);
        }
    }

    /** Runs the scripts of -e and -f, or else standard input. */
    void shell(Braid engine) {
        try (Session session = openSession(engine)) {
            boolean interactive = scripts.isEmpty() && process.inIsTerminal();
            Format chosen = Objects.requireNonNullElse(format, process.outIsTerminal() ? Format.TABLE : Format.TSV);
            Runner runner = new Runner(session, process, chosen, !noHeader, timing || interactive);
            if (interactive) {
                new InteractiveShell(session, runner, process, complaints()).run();
            } else if (scripts.isEmpty()) {
                runner.runInput();
            } else {
                scripts.forEach(script -> script.accept(runner));
            }
        }
    }

    /** Starts an engine, and closes it afterwards or when a signal ends the process, which stops work at the sources. */
    static void withEngine(Path home, Consumer<Braid> work) {
        Braid engine = engineIn(home).build();
        try (Cleanup cleanup = new Cleanup(engine::close)) {
            work.accept(engine);
        }
    }

    /** Nobody watches a short-lived process through JMX, and loading it takes time. */
    static BraidBuilder engineIn(Path home) {
        return Braid.builder().home(home).setting("enable_jmx", "false");
    }

    Session openSession(Braid engine) {
        return user == null ? engine.openSession() : engine.openSession(user);
    }

    Path home() {
        Path chosen = home != null ? home : process.path("BRAID_HOME", process.installation());
        if (Files.exists(chosen) && !Files.isDirectory(chosen)) {
            throw new BraidException(ErrorCode.STORAGE_ERROR, "The home " + chosen + " is not a directory");
        }
        return chosen;
    }

    Surroundings process() {
        return process;
    }

    boolean hasScripts() {
        return !scripts.isEmpty();
    }

    private Complaints complaints() {
        return new Complaints(process.err(), stackTrace);
    }

    private int usageError(ParameterException mistake) {
        String command = mistake.getCommandLine().getCommandSpec().qualifiedName();
        // The message quotes the argument, which is often SQL that lacks its -e.
        boolean spelledOut = mistake instanceof CommandLine.UnmatchedArgumentException unmatched
                && unmatched.getUnmatched().stream().anyMatch(argument -> !argument.matches("[\\w./-]*"));
        String problem = spelledOut ? "Unexpected argument. SQL goes after -e, in quotes" : mistake.getMessage();
        process.err().println(problem + System.lineSeparator() + "Try '" + command + " --help'.");
        return CommandLine.ExitCode.USAGE;
    }
}
