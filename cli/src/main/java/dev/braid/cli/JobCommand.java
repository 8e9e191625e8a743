package dev.braid.cli;

import dev.braid.Session;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** Runs a job file. */
@Command(
        name = "job",
        description = "Writes the rows of a job file's query to the target that its writer block describes.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class JobCommand implements Runnable {
    @ParentCommand
    private Main main;

    @Parameters(paramLabel = "FILE", description = "JSON in UTF-8, with job.reader.query and job.writer.")
    private Path file;

    @Override
    public void run() {
        String job = read();
        Main.withEngine(main.home(), engine -> {
            try (Session session = main.openSession(engine)) {
                long rows;
                try (ProgressLine.Showing showing = new ProgressLine(session, main.process()).show()) {
                    rows = session.runJob(job);
                }
                main.process().err().println("OK, " + Runner.rows(rows) + " written");
            }
        });
    }

    private String read() {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new BraidException(ErrorCode.STORAGE_ERROR, "Cannot read " + file + " as UTF-8 text: " + e, e);
        }
    }
}
