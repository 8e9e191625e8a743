package dev.braid.cli;

import dev.braid.Braid;
import dev.braid.Session;
import dev.braid.cli.format.Format;
import dev.braid.cli.terminal.LineEditor;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads statements from a terminal and runs them. An error ends only the input that it came from. */
final class InteractiveShell {
    /** The shell's own commands, which need no semicolon. */
    private static final Pattern COMMAND = Pattern.compile(
            "\\s*(exit|quit|\\\\q|help|\\\\h|\\\\\\?|source|format)(?:[ \\t]+([^\\n]*?))?[\\s;]*",
            Pattern.CASE_INSENSITIVE);

    private static final String HELP = """
            End a statement with ; or with \\G, which prints each value on its own line.
              SHOW CATALOGS; SHOW DATABASES; SHOW TABLES; DESCRIBE t;   see what there is
              CREATE CATALOG c PROPERTIES ('jdbc_url' = '..', 'user' = '..', 'password' = '..');
              SWITCH c; USE db;                                         choose where names are looked up
              EXPLAIN SELECT ..;                                        see what runs where
            Commands
              source FILE   run a script
              format NAME   print as table, tsv, csv, excel, json, jsonl, markdown or vertical
              exit          leave, as Ctrl-D does
            Keys
              Tab completes, Ctrl-R searches the history, Ctrl-C cancels a statement or drops the input.""";

    private final Session session;
    private final Runner runner;
    private final Surroundings process;
    private final Complaints complaints;

    InteractiveShell(Session session, Runner runner, Surroundings process, Complaints complaints) {
        this.session = session;
        this.runner = runner;
        this.process = process;
        this.complaints = complaints;
    }

    void run() {
        Path user = process.path("HOME", Path.of(System.getProperty("user.home")));
        Path history = process.path("BRAID_HISTORY", user.resolve(".braid_history"));
        process.err().println("Braid " + Braid.version() + ". Type help for help, and exit to leave.");
        try (LineEditor editor = new LineEditor(session, history, COMMAND.asMatchPredicate(), runner::cancel)) {
            while (!runner.hasExited()) {
                obey(editor.read().orElse("exit"));
            }
        }
    }

    private void obey(String input) {
        runner.resume();
        try {
            Matcher command = COMMAND.matcher(input);
            String name = command.matches() ? command.group(1).toLowerCase(Locale.ROOT) : "";
            switch (name) {
                case "" -> runner.runText(input);
                case "source" -> runner.runFile(Path.of(argument(command)));
                case "format" -> runner.format(format(argument(command)));
                case "help", "\\h", "\\?" -> process.err().println(HELP);
                default -> runner.runText("exit");
            }
        } catch (RuntimeException e) {
            complaints.report(e);
        }
    }

    private static String argument(Matcher command) {
        return Objects.requireNonNullElse(command.group(2), "").replaceFirst("^(['\"])(.*)\\1$", "$2");
    }

    private static Format format(String name) {
        return Arrays.stream(Format.values())
                .filter(format -> format.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new BraidException(
                        ErrorCode.INVALID_PROPERTY, "The formats are " + Arrays.toString(Format.values())));
    }
}
