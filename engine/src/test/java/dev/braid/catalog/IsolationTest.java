package dev.braid.catalog;

import static dev.braid.spi.data.ErrorCode.PLUGIN_ERROR;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.plugin.SampleJars;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

class IsolationTest extends CatalogFixture {
    @Test
    void aPluginSharesItsLoaderWithItsDriverAndTheCustomLibraries() throws Exception {
        installSamplePlugin();
        SampleJars.of(home.resolve("custom_lib/extra.jar"), Map.of("extra.txt", ""));
        Catalog catalog = create("c");
        ClassLoader loader = driverLoader(catalog);

        assertThat(catalog.dialect().syntax().getClass().getClassLoader()).isSameAs(loader);
        assertThat(loader.getResource("extra.txt")).isNotNull();
        assertThat(loader.getParent()).isSameAs(ClassLoader.getPlatformClassLoader());
    }

    @Test
    void aProgramsOwnPluginGetsTheDriverBesideIt() throws Exception {
        SampleJars.copyOfH2(home.resolve("jdbc_drivers/h2.jar"));
        catalogs = engine(List.of(new WatchedPlugin()));
        assertThat(driverLoader(create("beside"))).isSameAs(getClass().getClassLoader());
        assertThat(driverLoader(create("named", "driver_url", "h2.jar")))
                .isNotSameAs(getClass().getClassLoader());
    }

    @Test
    void aSharedUrlGoesToThePluginThatRecognisesTheServer() throws Exception {
        installSamplePlugin();
        SampleJars.sharer(home.resolve("plugins/twin.jar"), "twin");
        assertThat(select(create("usual"), "@PLUGIN")).isEqualTo("sample");
        assertThat(select(create("shared", "jdbc_url", "jdbc:h2:mem:twin"), "@PLUGIN"))
                .isEqualTo("twin");
        assertThat(get("shared").pluginName()).isEqualTo("twin");
        assertThat(select(create("forced", "plugin", "twin"), "@PLUGIN")).isEqualTo("twin");

        Files.delete(home.resolve("plugins/sample.jar"));
        assertThat(select(create("unclaimed"), "COALESCE(@PLUGIN, 'none')")).isEqualTo("none");
    }

    @Test
    void overwrittenJarsBreakNoRunningCatalogAndRefreshTakesTheNewPlugin() throws Exception {
        installSamplePlugin();
        Catalog running = create("c");
        Path driver = home.resolve("jdbc_drivers/h2.jar");
        Files.writeString(driver, "being copied");
        SampleJars.plugin(home.resolve("plugins/sample.jar"), "sample", "second");
        assertThat(running.dialect().syntax().date("")).isEqualTo("1");

        Files.write(driver, Files.readAllBytes(SampleJars.H2));
        catalogs.refresh("c");
        assertThat(get("c").dialect().syntax().date("")).isEqualTo("second");
        assertThat(running.dialect().syntax().date("")).isEqualTo("1");
    }

    @Test
    void aCatalogWhosePluginIsGoneSaysSoUntilItIsBack() throws Exception {
        installSamplePlugin();
        define("c");
        Files.delete(home.resolve("plugins/sample.jar"));
        catalogs = engine();
        assertThat(catalogs.list().get(0).problem().orElseThrow()).contains("plugin 'sample' is not installed");
        assertFails(PLUGIN_ERROR, get("c")::databases);

        SampleJars.plugin(home.resolve("plugins/renamed.jar"), "sample", "1");
        assertThat(get("c").databases()).containsExactly("PUBLIC");
    }

    @Test
    void aLoaderClosesWithItsLastCatalogAndIsCollected() throws Exception {
        installSamplePlugin();
        ExecutorService longLived = Executors.newSingleThreadExecutor();
        closing(longLived::shutdown);
        Path marker = home.resolve("unloaded");
        define("a", "unload_marker", marker.toString());
        define("b", "unload_marker", marker.toString());
        WeakReference<ClassLoader> loader = longLived.submit(() -> use("a")).get();
        assertThat(use("b").refersTo(loader.get())).isTrue();

        catalogs.drop("a", false);
        assertThat(marker).doesNotExist();
        catalogs.drop("b", false);
        assertThat(marker).exists();
        await("the loader is collected", () -> {
            System.gc();
            return loader.refersTo(null);
        });
    }

    private WeakReference<ClassLoader> use(String name) throws SQLException {
        try (CatalogScope scope = catalogs.scope()) {
            Catalog catalog = scope.get(name);
            execute(catalog, "CREATE TABLE IF NOT EXISTS T(A INT)");
            assertThat(catalog.table("PUBLIC", "T").columns()).hasSize(1);
            return new WeakReference<>(driverLoader(catalog));
        }
    }
}
