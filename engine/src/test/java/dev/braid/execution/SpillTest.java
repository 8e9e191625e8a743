package dev.braid.execution;

import static dev.braid.execution.Rig.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.data.Batch;
import dev.braid.spi.data.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class SpillTest extends OnRig {
    @Test
    void everyValueComesBackFromDiskAsItWent() {
        Samples.all().forEach(sample -> {
            try (SpillFile file = new SpillFile(spill, new Allowance(Long.MAX_VALUE))) {
                assertThat(Samples.values(file.append(new Batch(sample)).get().column(0)))
                        .isEqualTo(Samples.values(sample));
            }
        });
    }

    @Test
    void anEngineRemovesOnlyTheDirectoriesOfEnginesThatDied() throws IOException {
        Scratch dead = Scratch.create(spill, "braid-spill-");
        Files.writeString(dead.path().resolve("rows"), "left behind");
        dead.abandon();
        Scratch alive = Scratch.create(spill, "braid-spill-");
        Path foreign = Files.createDirectory(spill.resolve("braid-spill-of-someone-else"));
        try (Spools spools = new Spools(new Resources(0, spill, 0, 1, Duration.ZERO), 0)) {
            assertThat(spools.directory().getFileName().toString()).startsWith("braid-spill-");
            assertThat(spillEntries()).hasSize(3);
        }
        assertThat(spillEntries())
                .containsExactlyInAnyOrder(
                        alive.path().getFileName().toString(),
                        foreign.getFileName().toString());
        alive.delete();
    }

    @Test
    void aSpillDirectoryThatCannotBeMadeIsNamed() throws IOException {
        Path file = Files.createFile(spill.resolve("file"));
        try (Spools spools = new Spools(new Resources(0, file, 0, 1, Duration.ZERO), 0)) {
            assertFails(ErrorCode.OUT_OF_RESOURCES, "spill_dir", spools::directory);
        }
    }
}
