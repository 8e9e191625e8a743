package dev.braid.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;

/**
 * All that a run takes from its process.
 *
 * @param out reports a write that fails, which {@code System.out} does not
 * @param terminals the numbers of the standard streams that are terminals, such as {@code "012"}
 * @param installation the checkout or the unpacked distribution
 */
record Surroundings(
        InputStream in,
        OutputStream out,
        PrintStream err,
        String terminals,
        Path installation,
        Map<String, String> environment) {

    /** The launcher sets the two properties, since Java cannot tell which streams are terminals. */
    static Surroundings ofProcess() {
        return new Surroundings(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                System.getProperty("braid.terminals", ""),
                Path.of(System.getProperty("braid.installation", "")).toAbsolutePath(),
                System.getenv());
    }

    boolean inIsTerminal() {
        return terminals.contains("0");
    }

    boolean outIsTerminal() {
        return terminals.contains("1");
    }

    boolean errIsTerminal() {
        return terminals.contains("2");
    }

    /** The path in an environment variable, or another if that is empty or not set. */
    Path path(String variable, Path otherwise) {
        String value = environment.getOrDefault(variable, "");
        return value.isEmpty() ? otherwise : Path.of(value);
    }
}
