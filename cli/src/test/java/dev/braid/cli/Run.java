package dev.braid.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;

/** What a command line gave, run in this process. */
record Run(int status, String out, String err) {
    static Run of(Path home, String input, String... arguments) {
        return of(home, new ByteArrayInputStream(input.getBytes(UTF_8)), new ByteArrayOutputStream(), arguments);
    }

    static Run of(Path home, InputStream in, OutputStream out, String... arguments) {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Surroundings process = new Surroundings(
                in,
                out,
                new PrintStream(err, true, UTF_8),
                "",
                home.resolve("installation"),
                Map.of("BRAID_HOME", home.toString()));
        int status = Main.execute(process, arguments);
        return new Run(
                status, out instanceof ByteArrayOutputStream bytes ? bytes.toString(UTF_8) : "", err.toString(UTF_8));
    }
}
