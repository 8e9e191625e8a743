package dev.braid.testkit.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.testcontainers.containers.GenericContainer;

final class PostgreSqlRecipe implements Recipe {
    private static final String LOCALE = "--encoding=UTF8 --locale-provider=icu --icu-locale=en-US --locale=C";
    private static final String SETTINGS = "--fsync=off --max_connections=300 --timezone=UTC";

    @Override
    public List<String> programs() {
        return List.of("micromamba");
    }

    @Override
    public List<String> prepare(Path directory, int port) throws IOException {
        Path bin = Installs.conda("postgresql=18").resolve("bin");
        Path data = directory.resolve("data");
        Path password = Files.writeString(directory.resolve("password"), ADMIN_PASSWORD);
        if (Programs.isRoot()) {
            Files.setOwner(
                    directory,
                    directory.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
        }
        Programs.run(unprivileged(
                bin.resolve("initdb"),
                LOCALE + " --no-sync --username=postgres --auth=scram-sha-256",
                "--pgdata=" + data,
                "--pwfile=" + password));
        return unprivileged(
                bin.resolve("postgres"),
                SETTINGS + " --listen_addresses=127.0.0.1 --unix_socket_directories= --port=" + port,
                "-D" + data);
    }

    /** PostgreSQL refuses to run as root. */
    private static List<String> unprivileged(Path program, String options, String... paths) {
        Stream<String> user = Programs.isRoot()
                ? Stream.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups")
                : Stream.empty();
        return Stream.concat(user, Programs.command(program, options, paths).stream())
                .toList();
    }

    @Override
    public String stopSignal() {
        return "INT";
    }

    @Override
    public GenericContainer<?> container() {
        return new GenericContainer<>("postgres:18")
                .withEnv("POSTGRES_PASSWORD", ADMIN_PASSWORD)
                .withEnv("POSTGRES_INITDB_ARGS", LOCALE)
                .withCommand("postgres " + SETTINGS)
                .withExposedPorts(5432);
    }

    @Override
    public String url(int port, String database) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + database;
    }

    @Override
    public Login admin() {
        return new Login("postgres", "public", "postgres", ADMIN_PASSWORD);
    }

    @Override
    public Login create(TestDatabase admin, String name) {
        String password = UUID.randomUUID().toString();
        admin.execute(
                "CREATE USER " + name + " PASSWORD '" + password + "'", "CREATE DATABASE " + name + " OWNER " + name);
        return new Login(name, "public", name, password);
    }

    @Override
    public void drop(TestDatabase admin, String name) {
        admin.execute("DROP DATABASE IF EXISTS " + name + " WITH (FORCE)", "DROP USER IF EXISTS " + name);
    }
}
