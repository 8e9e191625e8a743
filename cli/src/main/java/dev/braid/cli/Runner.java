package dev.braid.cli;

import dev.braid.Result;
import dev.braid.Script;
import dev.braid.Session;
import dev.braid.cli.format.Format;
import dev.braid.cli.format.Output;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Runs statements in a session and prints what they give. It stops at the first error, which it throws. */
final class Runner {
    private final Session session;
    private final Surroundings process;
    private final ProgressLine progress;
    private final Output output;
    private final boolean timing;
    private Format format;
    private volatile boolean cancelled;
    private boolean exited;

    Runner(Session session, Surroundings process, Format format, boolean header, boolean timing) {
        this.session = session;
        this.process = process;
        this.progress = new ProgressLine(session, process);
        this.output = new Output(progress.sharedOut(), header);
        this.format = format;
        this.timing = timing;
    }

    void format(Format other) {
        format = other;
    }

    /** Whether a statement was {@code exit}. Nothing runs after that. */
    boolean hasExited() {
        return exited;
    }

    /** Stops the running statement, and all that follow until {@link #resume}. Any thread may call this. */
    void cancel() {
        cancelled = true;
        session.cancel();
    }

    void resume() {
        cancelled = false;
    }

    void runText(String text) {
        List<Script.Statement> statements = Script.parse(text).statements();
        for (int i = 0; i < statements.size(); i++) {
            try {
                run(statements.get(i));
            } catch (BraidException e) {
                throw statements.size() == 1 ? e : e.in("Statement " + (i + 1));
            }
        }
    }

    void runFile(Path file) {
        try (InputStream in = new FileInputStream(file.toFile())) {
            runStream(in, file.toString());
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    void runInput() {
        try {
            runStream(process.in(), "standard input");
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private static BraidException unreadable(IOException cause) {
        return new BraidException(ErrorCode.STORAGE_ERROR, "Cannot read the script: " + cause.getMessage(), cause);
    }

    private void runStream(InputStream in, String name) throws IOException {
        new ScriptReader(in, name).read(statement -> {
            try {
                run(statement);
                return !exited;
            } catch (BraidException e) {
                throw e.in("The statement at line " + statement.line() + " of " + name);
            }
        });
    }

    void run(Script.Statement statement) {
        exited |= statement.sql().equalsIgnoreCase("exit") || statement.sql().equalsIgnoreCase("quit");
        if (exited) {
            return;
        }
        if (cancelled) {
            throw new BraidException(ErrorCode.CANCELLED, "Cancelled");
        }
        long start = System.nanoTime();
        String outcome;
        try (ProgressLine.Showing showing = progress.show();
                Result result = session.execute(statement.sql())) {
            if (!result.columns().isEmpty()) {
                outcome = rows(output.print(result, statement.vertical() ? Format.VERTICAL : format));
            } else {
                outcome = result.updateCount() == 0 ? "OK" : "OK, " + rows(result.updateCount()) + " changed";
            }
        }
        if (timing) {
            process.err().printf(Locale.ROOT, "%s (%.2f s)%n", outcome, (System.nanoTime() - start) / 1e9);
        }
    }

    static String rows(long count) {
        return count == 1 ? "1 row" : count < 1000 ? count + " rows" : String.format(Locale.ROOT, "%,d rows", count);
    }
}
