package dev.braid.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.Script;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.TextBuffer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.function.Predicate;

/** Hands over a script's statements as they arrive, so that a script of any length, or a slow pipe, can be run. */
final class ScriptReader {
    private final InputStream in;
    private final String name;
    private final byte[] chunk = new byte[1 << 16];
    private int position;
    private int limit;
    private int linesRead;

    ScriptReader(InputStream in, String name) {
        this.in = in;
        this.name = name;
    }

    /** Reads to the end, or until {@code goOn} says no. Each statement has its line in the whole script. */
    void read(Predicate<Script.Statement> goOn) throws IOException {
        StringBuilder pending = new StringBuilder();
        int linesBefore = 0;
        int tried = 0;
        boolean terminated = false;
        for (boolean more = true; more; ) {
            String line = nextLine();
            more = line.endsWith("\n");
            pending.append(line);
            boolean terminates = line.contains(";") || line.contains("\\G");
            terminated |= terminates;
            // A long statement with semicolons in its strings is tried at each doubling, not at each line.
            boolean worthTrying = (terminates && pending.length() >= 2 * tried) || (terminated && wouldWait());
            if (more && !worthTrying) {
                continue;
            }
            Script script = Script.parse(pending.toString());
            terminated = false;
            tried = pending.length();
            if (script.isComplete() || !more) {
                for (Script.Statement each : script.statements()) {
                    if (!goOn.test(new Script.Statement(
                            each.sql(), linesBefore + each.line(), each.column(), each.vertical()))) {
                        return;
                    }
                }
                pending.setLength(0);
                linesBefore = linesRead;
                tried = 0;
            }
        }
    }

    /** The next line with its line feed, which only the last line lacks. */
    private String nextLine() throws IOException {
        TextBuffer line = new TextBuffer();
        boolean ended = false;
        while (!ended && fill()) {
            int start = position;
            while (!ended && position < limit) {
                ended = chunk[position++] == '\n';
            }
            line.append(chunk, start, position);
        }
        linesRead++;
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(line.bytes(), 0, line.length()))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new BraidException(
                    ErrorCode.INVALID_VALUE,
                    "Line " + linesRead + " of " + name + " is not UTF-8. Save the script as UTF-8");
        }
    }

    private boolean wouldWait() throws IOException {
        return position == limit && in.available() == 0;
    }

    private boolean fill() throws IOException {
        if (position == limit) {
            position = 0;
            limit = Math.max(0, in.read(chunk));
        }
        return position < limit;
    }
}
