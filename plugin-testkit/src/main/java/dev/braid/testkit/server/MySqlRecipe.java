package dev.braid.testkit.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.testcontainers.containers.GenericContainer;

class MySqlRecipe implements Recipe {
    static final String SETTINGS = "--local-infile=ON --skip-log-bin --innodb-flush-log-at-trx-commit=2"
            + " --innodb-buffer-pool-size=1G --max-connections=300 --character-set-server=utf8mb4";

    @Override
    public List<String> programs() {
        return List.of("micromamba");
    }

    @Override
    public List<String> prepare(Path directory, int port) throws IOException {
        Path server = Installs.conda("mysql-server=9.6", "mysql-client=9.6").resolve("bin/mysqld");
        Programs.run(Programs.command(server, firstOptions() + " --initialize-insecure", dataOption(directory)));
        return serve(server, " --mysqlx=OFF", directory, port);
    }

    static String firstOptions() {
        return "--no-defaults" + (Programs.isRoot() ? " --user=root" : "");
    }

    static String dataOption(Path directory) {
        return "--datadir=" + directory.resolve("data");
    }

    static List<String> serve(Path server, String moreOptions, Path directory, int port) throws IOException {
        Path init = Files.writeString(
                directory.resolve("init.sql"), "ALTER USER root@localhost IDENTIFIED BY '" + ADMIN_PASSWORD + "';\n");
        // The socket's path is relative to the data directory, since an absolute one can pass the limit of 107 bytes.
        String options = " --socket=mysql.sock --bind-address=127.0.0.1 --port=" + port;
        return Programs.command(
                server,
                firstOptions() + " " + SETTINGS + options + moreOptions,
                dataOption(directory),
                "--init-file=" + init);
    }

    @Override
    public GenericContainer<?> container() {
        return container("mysql:9.6");
    }

    static GenericContainer<?> container(String image) {
        return new GenericContainer<>(image)
                .withEnv("MYSQL_ROOT_PASSWORD", ADMIN_PASSWORD)
                .withCommand(SETTINGS)
                .withExposedPorts(3306);
    }

    @Override
    public String url(int port, String database) {
        return "jdbc:mysql://127.0.0.1:" + port + "/" + database;
    }

    @Override
    public Login admin() {
        return new Login("mysql", "mysql", "root", ADMIN_PASSWORD);
    }

    /** The user may also create databases whose names start with this one's. */
    @Override
    public Login create(TestDatabase admin, String name) {
        String password = UUID.randomUUID().toString();
        admin.execute(
                "CREATE DATABASE " + name,
                "CREATE USER " + name + " IDENTIFIED BY '" + password + "'",
                "GRANT ALL ON `" + name + "%`.* TO " + name);
        return new Login(name, name, name, password);
    }

    @Override
    public void drop(TestDatabase admin, String name) {
        for (String database : admin.query("SHOW DATABASES LIKE '" + name + "%'")) {
            // A transaction that a test left open would otherwise hold this up for a year.
            admin.execute("SET lock_wait_timeout = 20", "DROP DATABASE `" + database.replace("`", "``") + "`");
        }
        admin.execute("DROP USER IF EXISTS " + name);
    }
}
