package dev.braid.catalog;

import static dev.braid.spi.data.ErrorCode.INVALID_PROPERTY;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest extends CatalogFixture {
    @Test
    void theFileIsReadAsPeopleSaveIt() throws IOException {
        Files.writeString(file(), """
                \uFEFFmemory_limit = 1.5 gb  \r
                # a comment\r
                \r
                JDBC_DRIVERS_DIR = "my # drivers"   # as Doris quotes them\r
                spill_dir=caf\\new # a backslash is no escape\r
                read_parallelism\u00A0: 3\r
                enable_func_pushdown=FALSE""");
        Settings settings = Settings.load(home, Map.of("read_parallelism", "5"));

        assertThat(settings.getMemoryLimit()).isEqualTo(3L << 29);
        assertThat(settings.getDriversDirectory()).isEqualTo(home.resolve("my # drivers"));
        assertThat(settings.getSpillDirectory()).isEqualTo(home.resolve("caf\\new"));
        assertThat(settings.getReadParallelism()).isEqualTo(5);
        assertThat(settings.isFunctionPushdown()).isFalse();
    }

    @Test
    void aRefusalNamesTheFileAndTheNearestSetting() throws IOException {
        Files.writeString(file(), "memory_limt=1GB");
        assertFails(INVALID_PROPERTY, () -> Settings.load(home, Map.of()))
                .hasMessage(file() + ": Unknown setting 'memory_limt'. Did you mean 'memory_limit'?");
    }

    @Test
    void aFileInAnotherEncodingIsRefused() throws IOException {
        Files.writeString(file(), "memory_limit=1GB", UTF_16);
        assertFails(INVALID_PROPERTY, () -> Settings.load(home, Map.of())).hasMessageContaining("Save it as UTF-8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            memory_limit            | lots       | write a size
            memory_limit            | 512        | at least 16MB
            read_parallelism        | 0          | at least 1
            read_parallelism        | 9999999999 | whole number
            lower_case_table_names  | true       | whole number
            lower_case_table_names  | 3          | 0, 1 or 2
            enable_func_pushdown    | yes        | true or false
            time_zone               | Mars/Base  | Mars/Base
            jdbc_driver_secure_path | drivers    | malformed location
            """)
    void aBadValueIsRefused(String name, String value, String problem) {
        assertFails(INVALID_PROPERTY, () -> Settings.load(null, Map.of(name, value)))
                .hasMessageContainingAll(name, problem);
    }

    @Test
    void aRulesFileThatWasSetCountsEvenIfItIsMissing() {
        assertThat(Settings.load(home, Map.of()).getRulesFile()).isEmpty();
        assertThat(Settings.load(home, Map.of("access_rules_file", "r.sql")).getRulesFile())
                .contains(home.resolve("r.sql"));
    }

    private Path file() throws IOException {
        return Files.createDirectories(home.resolve("etc")).resolve("braid.properties");
    }
}
