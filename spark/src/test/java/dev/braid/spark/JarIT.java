package dev.braid.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

class JarIT {
    static Path jar() {
        return Path.of(System.getProperty("braid.test.spark"));
    }

    @Test
    void holdsNeitherCalciteNorDuckDbNorAnyClassThatCouldClashWithSparks() throws IOException {
        try (ZipFile jar = new ZipFile(jar().toFile())) {
            assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName))
                    .contains("dev/braid/spark/BraidCatalog.class", "dev/braid/spi/Plugin.class")
                    .noneMatch(name -> name.matches("(?i).*(calcite|duckdb).*"))
                    .allMatch(name -> name.startsWith("dev/braid/") || name.matches("META-INF/[^/]+"));
        }
    }

    @Test
    void theOtherTestsRunWithoutThem() {
        for (String name : List.of("org.apache.calcite.sql.SqlNode", "org.duckdb.DuckDBDriver")) {
            assertThatThrownBy(() -> Class.forName(name)).isInstanceOf(ClassNotFoundException.class);
        }
    }
}
