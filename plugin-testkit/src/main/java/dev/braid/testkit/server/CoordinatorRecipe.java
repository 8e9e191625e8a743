package dev.braid.testkit.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What Trino and Presto have in common: one node that coordinates and works, with test schemas in memory. */
abstract class CoordinatorRecipe implements Recipe {
    private final String product;
    private final String version;
    private final String mainClass;

    CoordinatorRecipe(String product, String version, String mainClass) {
        this.product = product;
        this.version = version;
        this.mainClass = mainClass;
    }

    /** The connectors to load. Loading all of them takes minutes. */
    abstract List<String> connectors();

    /** The lines of config.properties that only this product has. */
    abstract String settings(Path catalogs);

    @Override
    public List<String> programs() {
        return List.of("micromamba");
    }

    @Override
    public List<String> prepare(Path directory, int port) throws IOException {
        Path environment = Installs.conda(product + "-server=" + version);
        Path server = environment.resolve("opt/" + product + "-server");
        Path plugins = Files.createDirectory(directory.resolve("plugins"));
        for (String connector : connectors()) {
            Files.createSymbolicLink(plugins.resolve(connector), server.resolve("plugin/" + connector));
        }
        Path catalogs = Files.createDirectory(directory.resolve("catalogs"));
        Files.writeString(catalogs.resolve("tpch.properties"), "connector.name=tpch\n");
        Files.writeString(
                catalogs.resolve("memory.properties"), "connector.name=memory\nmemory.max-data-per-node=1GB\n");
        Path config = Files.writeString(
                directory.resolve("config.properties"), """
                coordinator=true
                node-scheduler.include-coordinator=true
                node.environment=test
                node.bind-ip=127.0.0.1
                node.internal-address=127.0.0.1
                http-server.log.enabled=false
                http-server.http.port=%1$s
                discovery.uri=http://127.0.0.1:%1$s
                plugin.dir=%2$s
                """.formatted(port, plugins) + settings(catalogs));
        return Programs.command(
                environment.resolve("bin/java"),
                "-Xmx3g -XX:+UseG1GC -Djdk.attach.allowAttachSelf=true -Duser.timezone=UTC -Dfile.encoding=UTF-8",
                // Tests run thousands of tiny queries, whose generated code is not worth the optimising compiler.
                "-XX:TieredStopAtLevel=" + (Boolean.getBoolean("braid.test.measuring") ? 4 : 1),
                "-Dconfig=" + config,
                "-cp",
                server.resolve("lib") + "/*",
                mainClass);
    }

    @Override
    public String url(int port, String database) {
        return "jdbc:" + product + "://127.0.0.1:" + port + "/memory/" + database;
    }

    @Override
    public Login admin() {
        return new Login("default", "default", "braid", "");
    }

    @Override
    public String probe() {
        return "SELECT max(name) FROM tpch.tiny.region";
    }

    @Override
    public Login create(TestDatabase admin, String name) {
        admin.execute("CREATE SCHEMA " + name);
        return new Login(name, name, "braid", "");
    }

    @Override
    public void drop(TestDatabase admin, String name) {
        admin.execute(admin.query("SELECT 'DROP ' || if(table_type = 'VIEW', 'VIEW ', 'TABLE ') || table_schema"
                        + " || '.\"' || replace(table_name, '\"', '\"\"') || '\"'"
                        + " FROM information_schema.tables WHERE table_schema = '" + name + "'")
                .toArray(String[]::new));
        admin.execute("DROP SCHEMA IF EXISTS " + name);
    }
}
