package dev.braid.cli.terminal;

import dev.braid.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Optional;
import org.jline.reader.impl.history.DefaultHistory;
import org.slf4j.LoggerFactory;

/** A history that never holds a password. */
final class MaskedHistory extends DefaultHistory {
    /** The file, created for its owner alone if it is new. None if that fails: the history then stays in memory. */
    static Optional<Path> ownerOnly(Path file) {
        try {
            if (!Files.exists(file)) {
                Files.createFile(
                        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            }
            return Optional.of(file).filter(Files::isRegularFile);
        } catch (IOException e) {
            LoggerFactory.getLogger(MaskedHistory.class)
                    .warn("The history is not saved, since {} cannot be created", file);
            return Optional.empty();
        }
    }

    @Override
    public void add(Instant time, String line) {
        super.add(time, Script.mask(line));
    }
}
