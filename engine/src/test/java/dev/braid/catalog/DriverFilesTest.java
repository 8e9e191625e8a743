package dev.braid.catalog;

import static dev.braid.spi.data.ErrorCode.DRIVER_ERROR;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.braid.plugin.SampleJars;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class DriverFilesTest extends CatalogFixture {
    private final List<String> requests = new CopyOnWriteArrayList<>();

    @Test
    void aDriverIsFoundByNameByAddressOrByItsServices() throws IOException {
        SampleJars.of(home.resolve("jdbc_drivers/other-9.jar"), Map.of("META-INF/services/java.sql.Driver", "no.Such"));
        Path jar = SampleJars.copyOfH2(home.resolve("jdbc_drivers/db.jar"));
        ClassLoader isolated = driverLoader(create("named", "driver_url", "db.jar", "driver_class", "org.h2.Driver"));

        assertThat(isolated).isNotEqualTo(getClass().getClassLoader());
        assertThat(driverLoader(create("searched"))).isSameAs(isolated);
        assertThat(driverLoader(create("by_class", "driver_class", "org.h2.Driver")))
                .isSameAs(isolated);
        assertThat(driverLoader(create("addressed", "driver_url", "file://" + jar)))
                .isSameAs(isolated);
    }

    @Test
    void aMissingFileOrWrongClassGetsTheRightOneSuggested() throws IOException {
        SampleJars.copyOfH2(home.resolve("jdbc_drivers/h2-2.jar"));
        Files.writeString(home.resolve("jdbc_drivers/page.jar"), "<html>");
        assertFails(DRIVER_ERROR, () -> define("c", "driver_url", "h2-1.jar"))
                .hasMessageContainingAll("no driver file h2-1.jar", "jdbc_drivers", "Did you mean 'h2-2.jar'?");
        assertFails(DRIVER_ERROR, () -> define("c", "driver_url", "h2-2.jar", "driver_class", "org.h2.driver"))
                .hasMessageContaining("Set driver_class to 'org.h2.Driver'");
        assertFails(DRIVER_ERROR, () -> define("c", "driver_class", "org.h2.driver"))
                .hasMessageEndingWith("'org.h2.Driver'?");
        assertFails(DRIVER_ERROR, () -> define("c", "driver_url", "page.jar")).hasMessageContaining("a whole jar");
        assertFails(DRIVER_ERROR, () -> define("c", "jdbc_url", "jdbc:nothing:"))
                .hasMessageContaining("No plugin and no driver");
    }

    @Test
    void aChecksumIsVerified() throws Exception {
        SampleJars.copyOfH2(home.resolve("jdbc_drivers/h2.jar"));
        define("md5", "driver_url", "h2.jar", "checksum", digest("MD5", SampleJars.H2));
        define("sha", "checksum", "SHA256:" + digest("SHA-256", SampleJars.H2));
        assertFails(DRIVER_ERROR, () -> define("c", "checksum", "0".repeat(32)))
                .hasMessageContaining(digest("MD5", SampleJars.H2));
    }

    @Test
    void aChangedDriverIsRefusedUntilItIsAccepted() throws Exception {
        Path jar = SampleJars.copyOfH2(home.resolve("jdbc_drivers/h2.jar"));
        define("c");
        Files.write(jar, new byte[1], APPEND);
        catalogs = engine();
        String checksum = "sha256:" + digest("SHA-256", jar);

        assertThat(get("c").problem().orElseThrow()).contains("h2.jar has changed", checksum);
        assertFails(DRIVER_ERROR, () -> catalogs.alter("c", Map.of("read_only", "true")));
        catalogs.alter("c", Map.of("checksum", checksum));
        assertThat(get("c").problem()).isEmpty();
    }

    @Test
    void theSecurePathGoesByWholeSegmentsOnCreateAlterAndLoad() throws Exception {
        String allowed = "file://" + SampleJars.copyOfH2(home.resolve("ok/d.jar"));
        SampleJars.copyOfH2(home.resolve("ok2/d.jar"));
        Files.createSymbolicLink(home.resolve("ok/link.jar"), home.resolve("ok2/d.jar"));
        catalogs = engine("jdbc_driver_secure_path", "file://" + home + "/nowhere; file://" + home + "/ok");
        define("c", "driver_url", allowed);

        for (String path :
                List.of("ok2/d.jar", "ok/../ok2/d.jar", "ok/%2e%2e/ok2/d.jar", "ok/link.jar", "missing.jar")) {
            String address = "file://" + home + "/" + path;
            assertFails(DRIVER_ERROR, () -> define("d", "driver_url", address)).hasMessageContaining("outside");
            assertFails(DRIVER_ERROR, () -> catalogs.alter("c", Map.of("driver_url", address)))
                    .hasMessageContaining("outside");
        }
        assertThat(select(get("c"), "1")).isEqualTo("1");
        catalogs = engine("jdbc_driver_secure_path", "");
        assertThat(get("c").problem().orElseThrow()).contains("outside jdbc_driver_secure_path");
    }

    @Test
    void aDownloadIsKeptAndPlainHttpNeedsAChecksum() throws Exception {
        String address = serve() + "/ok/d.jar";
        assertFails(DRIVER_ERROR, () -> define("c", "driver_url", address)).hasMessageContaining("plain HTTP");
        define("c", "driver_url", address, "checksum", digest("MD5", SampleJars.H2));
        catalogs = engine();
        assertThat(select(get("c"), "1")).isEqualTo("1");
        assertThat(requests).containsExactly("/ok/d.jar");
    }

    @Test
    void theSecurePathHoldsAfterRedirects() throws IOException {
        String server = serve();
        catalogs = engine("jdbc_driver_secure_path", server + "/ok/;" + server + "/also");
        define("c", "driver_url", server + "/ok/moved?/also/d.jar");
        for (String path :
                List.of("/ok/moved?/other/d.jar", "/ok2/d.jar", "/ok/../other/d.jar", "/ok/%2e%2e/other/d.jar")) {
            assertFails(DRIVER_ERROR, () -> define("d", "driver_url", server + path))
                    .hasMessageContaining("outside");
        }
        assertThat(requests).containsExactly("/ok/moved", "/also/d.jar", "/ok/moved");
        catalogs = engine("jdbc_driver_secure_path", server + "/ok");
        assertThat(get("c").problem().orElseThrow()).contains("/also/d.jar is outside");
    }

    @Test
    void aFailedDownloadNamesItsCause() throws IOException {
        String server = serve();
        catalogs = engine("jdbc_driver_secure_path", server);
        assertFails(DRIVER_ERROR, () -> define("c", "driver_url", server + "/gone"))
                .hasMessageContaining("status 404");
        assertFails(DRIVER_ERROR, () -> define("c", "driver_url", server + "/moved?"))
                .hasMessageContaining("too many redirects");
        assertFails(DRIVER_ERROR, () -> define("c", "driver_url", server + "/moved?" + SampleJars.H2.toUri()))
                .hasMessageContaining("status 302");
    }

    /** Serves H2 for any jar, and redirects {@code moved} to its query. */
    private String serve() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                String path = exchange.getRequestURI().getPath();
                requests.add(path);
                if (path.endsWith(".jar")) {
                    exchange.sendResponseHeaders(200, Files.size(SampleJars.H2));
                    Files.copy(SampleJars.H2, exchange.getResponseBody());
                } else if (path.endsWith("moved")) {
                    String next = exchange.getRequestURI().getQuery();
                    exchange.getResponseHeaders().add("Location", next == null || next.isEmpty() ? path : next);
                    exchange.sendResponseHeaders(302, -1);
                } else {
                    exchange.sendResponseHeaders(404, -1);
                }
            }
        });
        server.start();
        closing(() -> server.stop(0));
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private static String digest(String algorithm, Path file) throws Exception {
        return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(Files.readAllBytes(file)));
    }
}
