package dev.braid.testkit.server;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.testcontainers.containers.GenericContainer;

/** The system's MariaDB, as conda-forge has no server. Debian's package is mariadb-server. */
final class MariaDbRecipe extends MySqlRecipe {
    @Override
    public List<String> programs() {
        return List.of("mariadbd", "mariadb-install-db");
    }

    @Override
    public List<String> prepare(Path directory, int port) throws IOException {
        Programs.run(Programs.command(
                Path.of("mariadb-install-db"),
                firstOptions() + " --auth-root-authentication-method=normal --skip-test-db",
                dataOption(directory)));
        return serve(Path.of("mariadbd"), "", directory, port);
    }

    @Override
    public GenericContainer<?> container() {
        return container("mariadb:10.11");
    }
}
