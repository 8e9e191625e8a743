package dev.braid.testkit.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.testcontainers.containers.GenericContainer;

/** ClickHouse's makers publish the whole engine as the library chDB, whose command line can serve HTTP. */
final class ClickHouseRecipe implements Recipe {
    private static final String CALL_LIBRARY = """
            import ctypes, os, sys
            words = [os.fsencode(word) for word in sys.argv[2:]]
            ctypes.CDLL(sys.argv[1]).chdb_query_cmdline(len(words), (ctypes.c_char_p * len(words))(*words))
            """;
    private static final String LISTEN_FOREVER =
            "SYSTEM START LISTEN HTTP; SELECT sum(sleepEachRow(1)) FROM system.numbers SETTINGS max_block_size=1";

    @Override
    public List<String> programs() {
        return List.of("npm", "python3");
    }

    @Override
    public List<String> prepare(Path directory, int port) throws IOException {
        try (Stream<Path> files = Files.walk(Installs.npm("chdb@3.4.0"))) {
            Path library = files.filter(file -> file.endsWith("libchdb.so"))
                    .findFirst()
                    .orElseThrow(() -> new IOException("chdb has no library for this platform"));
            return List.of(
                    "python3",
                    "-c",
                    CALL_LIBRARY,
                    library.toString(),
                    "clickhouse",
                    "--path=" + directory.resolve("data"),
                    "--listen_host=127.0.0.1",
                    "--http_port=" + port,
                    "--query=" + LISTEN_FOREVER);
        }
    }

    @Override
    public GenericContainer<?> container() {
        return new GenericContainer<>("clickhouse/clickhouse-server:26.7")
                .withEnv("CLICKHOUSE_SKIP_USER_SETUP", "1")
                .withExposedPorts(8123);
    }

    @Override
    public String url(int port, String database) {
        return "jdbc:clickhouse://127.0.0.1:" + port + "/" + database;
    }

    @Override
    public Login admin() {
        return new Login("default", "default", "default", "");
    }

    @Override
    public Login create(TestDatabase admin, String name) {
        admin.execute("CREATE DATABASE " + name);
        return new Login(name, name, "default", "");
    }

    @Override
    public void drop(TestDatabase admin, String name) {
        admin.execute("DROP DATABASE IF EXISTS " + name);
    }
}
