package dev.braid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.cli.DriversCommand.Vendor;
import dev.braid.testkit.engine.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A directory stands in for Maven Central. */
class DriversCommandIT {
    @TempDir
    Path home;

    @TempDir
    Path repository;

    @ParameterizedTest
    @EnumSource
    void addsTheReleaseThatThePluginIsBuiltAgainst(Vendor vendor) throws IOException {
        String name = vendor.name().toLowerCase(Locale.ROOT);
        Path built = TestHome.checkout().resolve("cli/target/vendor_drivers/" + vendor.fileName());
        Files.copy(built, published(vendor));
        Run run = Run.of(
                home, "", "drivers", name, "--repository", repository.toUri().toString());
        assertThat(run.err()).contains(vendor.licence);
        assertThat(home.resolve("jdbc_drivers/" + vendor.fileName())).hasSameBinaryContentAs(built);
    }

    @ParameterizedTest
    @CsvSource({
        "oracle, jdbc:oracle:thin:@127.0.0.1:1521/a",
        "db2, jdbc:db2://127.0.0.1:50000/a",
        "hana, jdbc:sap://127.0.0.1:39041"
    })
    void aCatalogThatLacksOneOfTheseDriversNamesTheCommand(String name, String url) throws IOException {
        Files.writeString(
                Files.createDirectory(home.resolve("etc")).resolve("braid.properties"),
                "plugins_dir = " + TestHome.checkout().resolve("plugins"));
        Run run = Run.of(home, "", "-e", "CREATE CATALOG c PROPERTIES ('jdbc_url' = '" + url + "')");
        assertThat(run.err()).contains("'braid drivers " + name + "'");
    }

    @Test
    void refusesAnyOtherFile() throws IOException {
        Files.writeString(published(Vendor.DB2), "not the driver");
        Run run = Run.of(
                home, "", "drivers", "db2", "--repository", repository.toUri().toString());
        assertThat(run.status()).isOne();
        assertThat(run.err()).contains("SHA-256");
        assertThat(home).isEmptyDirectory();
    }

    private Path published(Vendor vendor) throws IOException {
        Path jar = repository.resolve(vendor.path);
        Files.createDirectories(jar.getParent());
        return jar;
    }
}
