package dev.braid.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.Script;
import dev.braid.spi.Plugin;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.engine.TestHome;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The plugin that the guide prints compiles against the SPI alone, and works as a jar in {@code plugins/}. */
class PluginGuideIT {
    @Test
    void theGuidesPluginPushesDownToHsqldb(@TempDir Path folder) throws Exception {
        Page guide = new Page(TestHome.checkout().resolve("docs/writing-a-plugin.md"));
        Path source = Files.writeString(
                folder.resolve("HsqldbPlugin.java"), guide.blocks("java").get(0).text());
        Path classes = folder.resolve("classes");
        Path services = Files.createDirectories(classes.resolve("META-INF/services"));
        Files.writeString(services.resolve(Plugin.class.getName()), "example.HsqldbPlugin");
        Path jar = folder.resolve("braid-plugin-hsqldb.jar");
        run("javac", "-nowarn", "-cp", jarOf(Plugin.class).toString(), "-d", classes.toString(), source.toString());
        run("jar", "--create", "--file", jar.toString(), "-C", classes.toString(), ".");

        try (TestEngine engine =
                TestEngine.on(TestHome.empty().withPlugin(jar).withDriver(jarOf(org.hsqldb.jdbc.JDBCDriver.class)))) {
            Script.parse(guide.blocks("sql").get(0).text())
                    .statements()
                    .forEach(statement -> engine.rows(statement.sql()));
            engine.assertQuery("SELECT id FROM h.PUBLIC.T WHERE day >= DATE '2024-01-01' ORDER BY id LIMIT 1")
                    .returns("1")
                    .sends("DATE '2024-01-01'", "FETCH FIRST");
        }
    }

    private static Path jarOf(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    private static void run(String tool, String... arguments) {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(printed, true, UTF_8);
        int status = ToolProvider.findFirst(tool).orElseThrow().run(out, out, arguments);
        assertThat(status).as(printed.toString(UTF_8)).isZero();
    }
}
