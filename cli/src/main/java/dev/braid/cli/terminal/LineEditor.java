package dev.braid.cli.terminal;

import dev.braid.Session;
import dev.braid.cli.format.Display;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Reads whole statements from the terminal. */
public final class LineEditor implements AutoCloseable {
    private static final int HISTORY_ENTRIES = 5000;

    private final Session session;
    private final Terminal terminal;
    private final LineReader reader;

    /**
     * Takes over the terminal until it is closed.
     *
     * @param isCommand whether an input is complete without a semicolon
     * @param onInterrupt runs on Ctrl-C while nothing is being read
     */
    public LineEditor(Session session, Path history, Predicate<String> isCommand, Runnable onInterrupt) {
        this.session = session;
        this.terminal = open();
        this.reader = LineReaderBuilder.builder()
                .appName("braid")
                .terminal(terminal)
                .parser(new StatementParser(isCommand))
                .completer(new NameCompleter(session))
                .history(new MaskedHistory())
                .variable(
                        LineReader.HISTORY_FILE,
                        MaskedHistory.ownerOnly(history).orElse(null))
                .variable(LineReader.HISTORY_SIZE, HISTORY_ENTRIES)
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P %M> ")
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true) // It would eat ! and backslashes.
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.INSERT_TAB, true)
                .build();
        terminal.handle(Terminal.Signal.INT, signal -> onInterrupt.run());
    }

    private static Terminal open() {
        try {
            return TerminalBuilder.builder()
                    .system(true)
                    .systemOutput(TerminalBuilder.SystemOutput.SysErrOrSysOut)
                    .ffm(false)
                    .graphemeCluster(false)
                    .dumb(true)
                    .build();
        } catch (IOException e) {
            throw new BraidException(ErrorCode.STORAGE_ERROR, "Cannot use the terminal: " + e.getMessage(), e);
        }
    }

    /** The next input, which is empty text after Ctrl-C. There is none after Ctrl-D. */
    public Optional<String> read() {
        String place = session.catalog().map(name -> ":" + name).orElse("")
                + session.database().map(name -> "." + name).orElse("");
        try {
            return Optional.of(reader.readLine("braid" + Display.harmless(place).replace("%", "%%") + "> "));
        } catch (UserInterruptException e) {
            return Optional.of("");
        } catch (EndOfFileException e) {
            return Optional.empty();
        }
    }

    @Override
    public void close() {
        try {
            terminal.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
