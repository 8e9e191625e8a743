package dev.braid.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.spi.Plugin;
import dev.braid.spi.data.Batch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginsTest {
    private Path directory;
    private Plugins plugins;

    @BeforeEach
    void start(@TempDir Path home) {
        directory = home.resolve("plug ins");
        plugins = new Plugins(directory, List.of());
    }

    @Test
    void aJarDroppedInLaterTakesItsUrls() throws IOException {
        assertThat(plugins.serving("jdbc:h2:mem:").isStandard()).isTrue();
        SampleJars.plugin(directory.resolve("sample.jar"), "sample", "1");
        assertThat(plugins.serving("JDBC:H2:mem:").name()).isEqualTo("sample");
        assertThat(plugins.serving("jdbc:other:").isStandard()).isTrue();
    }

    @Test
    void aDirectoryOfJarsIsOnePlugin() throws IOException {
        SampleJars.plugin(directory.resolve("sample/main.jar"), "sample", "1");
        SampleJars.of(directory.resolve("sample/library.jar"), Map.of("notes.txt", ""));
        Files.writeString(directory.resolve("README.md"), "Not a plugin");
        assertThat(plugins.statuses())
                .containsExactly(
                        new PluginStatus("sample", directory.resolve("sample").toString(), List.of("jdbc:h2:"), null));
    }

    @Test
    void brokenPluginsAreReportedAndStopNoOther() throws IOException {
        SampleJars.plugin(directory.resolve("a-future.jar"), "future 99 serving 1");
        SampleJars.plugin(directory.resolve("b-throws.jar"), "throws");
        SampleJars.of(
                directory.resolve("c-hollow.jar"), Map.of("META-INF/services/" + Plugin.class.getName(), "no.Such"));
        Files.writeString(directory.resolve("d-garbage.jar"), "not a zip");
        SampleJars.plugin(directory.resolve("e-good.jar"), "good", "1");
        SampleJars.plugin(directory.resolve("f-twin.jar"), "good", "2");

        assertThat(plugins.statuses())
                .extracting(PluginStatus::problem)
                .satisfiesExactly(
                        future -> assertThat(future).contains("SPI version 99"),
                        throwing -> assertThat(throwing).contains("IndexOutOfBounds"),
                        hollow -> assertThat(hollow).contains("no.Such"),
                        garbage -> assertThat(garbage).contains("damaged"),
                        good -> assertThat(good).isNull(),
                        twin -> assertThat(twin).contains("already loaded", "e-good.jar"));
        assertThat(plugins.serving("jdbc:h2:mem:").name()).isEqualTo("good");
        assertThatThrownBy(() -> plugins.named("future")).hasMessageContaining("SPI version 99");
        assertThatThrownBy(() -> plugins.named("goud")).hasMessageEndingWith("Did you mean 'good'?");
    }

    @Test
    void aLoaderSeesTheSpiAndNothingElseOfTheProgram() throws Exception {
        try (IsolatedLoader loader = new IsolatedLoader(List.of())) {
            assertThat(loader.loadClass(Plugin.class.getName())).isEqualTo(Plugin.class);
            assertThat(loader.loadClass(Batch.class.getName())).isEqualTo(Batch.class);
            assertThat(loader.loadClass("java.sql.Driver")).isEqualTo(java.sql.Driver.class);
            for (String hidden : List.of(Plugins.class.getName(), "org.h2.Driver", "org.slf4j.Logger")) {
                assertThatThrownBy(() -> loader.loadClass(hidden)).isInstanceOf(ClassNotFoundException.class);
            }
            assertThat(loader.getResource("META-INF/services/java.sql.Driver")).isNull();
        }
    }

    @Test
    void theJarThatDeclaresAClassComesFirstAndThenTheNewest() throws IOException {
        String services = "META-INF/services/java.sql.Driver";
        Path old = SampleJars.of(directory.resolve("x-java-5.1.jar"), Map.of("x/Old.class", "", services, "x.Old"));
        Map<String, String> both = Map.of("x/Old.class", "", "x/New.class", "", services, "x.New # the driver\n");
        Path nine = SampleJars.of(directory.resolve("x-java-9.2.jar"), both);
        Path ten = SampleJars.of(directory.resolve("x-j-10.0.jar"), both);

        assertThat(DriverJars.holding("x.Old", List.of(old, nine, ten))).contains(old);
        assertThat(DriverJars.holding("x.New", List.of(ten, nine, old))).contains(ten);
    }
}
