package dev.braid.catalog;

import static dev.braid.spi.data.ErrorCode.ALREADY_EXISTS;
import static dev.braid.spi.data.ErrorCode.CATALOG_NOT_FOUND;
import static dev.braid.spi.data.ErrorCode.CLOSED;
import static dev.braid.spi.data.ErrorCode.INVALID_PROPERTY;
import static dev.braid.spi.data.ErrorCode.INVALID_STATEMENT;
import static dev.braid.spi.data.ErrorCode.STORAGE_ERROR;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.TableStatistics;
import dev.braid.spi.TableStatistics.ColumnStatistics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class StorageTest extends CatalogFixture {
    @Test
    void aCatalogSurvivesARestart() throws SQLException {
        catalogs.create(
                "données", "For \"tests\"\n", pairs("JDBC_URL", url + ";DB_CLOSE_DELAY=30", "user", "me"), false);
        Catalog before = get("données");
        execute(before, "CREATE TABLE T(A INT)");
        TableStatistics found = new TableStatistics(3, Map.of("A", new ColumnStatistics(2, 0.25, "1", null)));
        catalogs.storeStatistics(before.table("PUBLIC", "T"), found);
        catalogs.close();

        catalogs = engine();
        Catalog after = get("données");
        assertThat(catalogs.list()).containsExactly(after);
        assertThat(after.comment()).isEqualTo("For \"tests\"\n");
        assertThat(after.maskedProperties().keySet()).containsExactly("jdbc_url", "user");
        assertThat(after.statistics(after.table("PUBLIC", "T"))).isEqualTo(found);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void onlyItsOwnerCanReadACatalogsFile() throws IOException {
        define("c");
        catalogs.comment("c", "rewritten");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file("c"))))
                .isEqualTo("rw-------");
    }

    @Test
    void withoutAHomeCatalogsLiveInMemory() throws SQLException {
        catalogs = closing(new Catalogs(Settings.load(null, Map.of()), List.of()));
        define("a");
        catalogs.rename("a", "b");
        assertThat(select(get("b"), "1")).isEqualTo("1");
        catalogs.drop("b", false);
        assertThat(catalogs.list()).isEmpty();
    }

    @Test
    void namesAreChecked() {
        define("sales");
        define("other");
        catalogs.create("sales", "", Map.of("not", "even looked at"), true);
        catalogs.drop("missing", true);
        assertFails(ALREADY_EXISTS, () -> define("sales"));
        assertFails(ALREADY_EXISTS, () -> catalogs.rename("other", "SALES"));
        assertFails(INVALID_STATEMENT, () -> define("../up"));
        assertFails(CATALOG_NOT_FOUND, () -> catalogs.drop("../catalogs/sales", false));
        assertFails(CATALOG_NOT_FOUND, () -> get("sails")).hasMessage("Unknown catalog 'sails'. Did you mean 'sales'?");
        catalogs.rename("sales", "Sales");
        assertThat(catalogs.list()).extracting(Catalog::name).containsExactly("Sales", "other");
    }

    @Test
    void aRefusedAlterChangesNothingAndAnEmptyValueTakesAPropertyAway() {
        define("c", "read_only", "true");
        assertFails(INVALID_PROPERTY, () -> catalogs.alter("c", pairs("read_only", "false", "type", "x")));
        assertThat(get("c").isReadOnly()).isTrue();
        catalogs.alter("c", Map.of("read_only", ""));
        assertThat(get("c").maskedProperties()).containsOnlyKeys("jdbc_url");
    }

    @Test
    void anotherEnginesChangesAreNoticed() {
        Catalogs other = engine();
        Catalog first = create("c");
        other.comment("c", "noted");
        assertThat(get("c")).isSameAs(first).extracting(Catalog::comment).isEqualTo("noted");
        other.alter("c", Map.of("connection_pool_max_size", "3"));
        assertThat(get("c").poolSize()).isEqualTo(3);
        other.drop("c", false);
        assertFails(CATALOG_NOT_FOUND, () -> get("c"));
    }

    @Test
    void aDamagedFileIsListedWithItsProblemAndHarmsNoOther() throws IOException, SQLException {
        define("good");
        Files.writeString(file("cut"), "{\"version\": 1, \"properties\": {\"password\": hunter2");
        Files.writeString(file("future"), "{\"version\": 2}");

        assertThat(catalogs.list()).extracting(Catalog::name).containsExactly("cut", "future", "good");
        assertThat(get("cut").problem().orElseThrow())
                .contains("cut.json", "not valid JSON")
                .doesNotContain("hunter2");
        assertFails(STORAGE_ERROR, () -> get("future").databases()).hasMessageContaining("another version");
        assertFails(STORAGE_ERROR, () -> catalogs.comment("future", "would overwrite it"));
        assertThat(select(get("good"), "1")).isEqualTo("1");
        catalogs.drop("cut", false);
        assertThat(file("cut")).doesNotExist();
    }

    @Test
    void processesLoseNoneOfEachOthersChangesAndAKillLeavesAWholeFile() throws Exception {
        define("c", "connection_pool_max_size", "1");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process writer = new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Writer.class.getName(),
                        home.toString())
                .redirectErrorStream(true)
                .start();
        try {
            assertThat(writer.inputReader(UTF_8).readLine()).isEqualTo("writing");
            Catalogs neighbour = engine();
            CompletableFuture<Void> waits =
                    CompletableFuture.runAsync(() -> count(neighbour, "connection_pool_max_wait_time"));
            count(catalogs, "connection_pool_max_size");
            waits.join();
        } finally {
            writer.destroyForcibly().waitFor();
        }
        Catalog catalog = get("c");
        assertThat(catalog.comment()).hasSize(Writer.COMMENT_LENGTH);
        assertThat(catalog.maskedProperties())
                .containsAllEntriesOf(pairs("connection_pool_max_size", "20", "connection_pool_max_wait_time", "20"));
        catalogs.comment("c", "");
        assertThat(home.resolve("catalogs").toFile().list()).containsOnly(".lock", "c.json");
    }

    @Test
    void aClosedEngineRefusesWork() {
        define("c");
        catalogs.close();
        assertFails(CLOSED, () -> get("c"));
        assertFails(CLOSED, () -> define("d"));
    }

    private static void count(Catalogs engine, String property) {
        IntStream.rangeClosed(1, 20).mapToObj(Integer::toString).forEach(value -> {
            engine.alter("c", Map.of(property, value));
            assertThat(engine.list().get(0).maskedProperties()).containsEntry(property, value);
        });
    }

    private Path file(String catalog) {
        return home.resolve("catalogs/" + catalog + ".json");
    }

    /** A process that rewrites a catalog until it is killed. */
    static final class Writer {
        static final int COMMENT_LENGTH = 100_000;

        private Writer() {}

        public static void main(String[] arguments) {
            Catalogs engine = new Catalogs(Settings.load(Path.of(arguments[0]), Map.of()), List.of());
            engine.comment("c", "x".repeat(COMMENT_LENGTH));
            System.out.println("writing");
            for (int i = 0; i < 100_000; i++) {
                engine.comment("c", Integer.toString(i % 10).repeat(COMMENT_LENGTH));
            }
        }
    }
}
