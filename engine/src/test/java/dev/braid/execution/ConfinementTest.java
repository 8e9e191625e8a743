package dev.braid.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.Script;
import dev.braid.TestEngine;
import dev.braid.function.Functions;
import dev.braid.spi.Rows;
import dev.braid.spi.data.ErrorCode;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** No statement reaches DuckDB's own functions, and if one did, DuckDB would reach no file and no address. */
class ConfinementTest {
    @RegisterExtension
    final TestEngine engine = new TestEngine();

    @TempDir
    Path folder;

    @Test
    void duckDbItselfReachesNoFileAndNoAddress() throws Exception {
        Path secret = Files.writeString(folder.resolve("secret.csv"), "marker");
        Path spill = Files.createDirectory(folder.resolve("spill"));
        try (DuckDatabase database = new DuckDatabase(
                        new Resources(64 << 20, spill, Long.MAX_VALUE, 1, Duration.ZERO), () -> spill);
                Connection duckdb = database.take();
                ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            // This comes first, since without these a statement below would fetch an extension.
            assertThat(Rows.query(
                            duckdb,
                            "SELECT value FROM duckdb_settings() WHERE name IN ('enable_external_access', 'autoinstall_known_extensions', 'autoload_known_extensions')",
                            row -> row.getString(1)))
                    .containsExactly("false", "false", "false");
            String address = "http://127.0.0.1:" + server.getLocalPort();
            for (String sql : List.of(
                    "FROM read_text('" + secret + "')",
                    "FROM read_csv('" + secret + "')",
                    "FROM '" + secret + "'",
                    "FROM glob('" + folder + "/*')",
                    "COPY (SELECT 1) TO '" + folder.resolve("out.csv") + "'",
                    "ATTACH '" + folder.resolve("out.db") + "'",
                    "EXPORT DATABASE '" + folder.resolve("out") + "'",
                    "LOAD '" + secret + "'",
                    "FROM read_text('" + address + "/a')",
                    "INSTALL httpfs FROM '" + address + "'",
                    "SET GLOBAL enable_external_access = true",
                    "SET lock_configuration = false",
                    "SET temp_directory = '" + folder + "'")) {
                assertThatThrownBy(() -> Rows.execute(duckdb, sql), sql)
                        .isInstanceOf(SQLException.class)
                        .hasMessageMatching("(?s).*(disabled|locked|requires the extension).*");
            }
            assertThat(folder.toFile().list()).containsExactlyInAnyOrder("secret.csv", "spill");
            server.setSoTimeout(1);
            assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void noStatementNamesAFunctionOrATableOfDuckDb() throws Exception {
        String secret =
                Files.writeString(folder.resolve("secret.csv"), "marker").toString();
        List<String> names;
        try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:")) {
            names = Rows.query(
                    duckdb,
                    "SELECT DISTINCT function_name FROM duckdb_functions() WHERE function_type LIKE 'table%' OR function_name LIKE '%setting%' OR function_name LIKE '%env%'",
                    row -> row.getString(1));
        }
        assertThat(names).contains("read_text", "read_csv", "glob");
        for (String name : names) {
            String call = Script.quoteName(name) + "(" + Script.quoteText(secret) + ")";
            if (Functions.role(name).isEmpty()) {
                engine.assertFails("SELECT " + call, ErrorCode.FUNCTION_NOT_FOUND, name);
            }
            engine.assertFails("SELECT * FROM " + call, ErrorCode.NOT_SUPPORTED, "");
        }
        engine.assertFails("SELECT * FROM " + Script.quoteName(secret), ErrorCode.TABLE_NOT_FOUND, "");
        engine.assertFails("SELECT * FROM " + Script.quoteText(secret), ErrorCode.SYNTAX_ERROR, "");
        engine.assertFails("COPY (SELECT 1) TO " + Script.quoteText(secret), ErrorCode.SYNTAX_ERROR, "");
    }
}
