package dev.braid.execution;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a rig of its own. */
@Timeout(120)
abstract class OnRig {
    @TempDir
    Path spill;

    Rig rig;

    @BeforeEach
    void openRig() {
        rig = new Rig(spill);
    }

    @AfterEach
    void closeRig() throws SQLException {
        rig.close();
    }

    /** Starts afresh, with other settings. */
    void configure(String... settings) throws SQLException {
        rig.close();
        rig = new Rig(spill, settings);
    }

    List<String> spillEntries() throws IOException {
        try (Stream<Path> entries = Files.list(spill)) {
            return entries.map(entry -> entry.getFileName().toString()).toList();
        }
    }
}
