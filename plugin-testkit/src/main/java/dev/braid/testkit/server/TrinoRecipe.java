package dev.braid.testkit.server;

import java.nio.file.Path;
import java.util.List;
import org.testcontainers.containers.GenericContainer;

final class TrinoRecipe extends CoordinatorRecipe {
    TrinoRecipe() {
        super("trino", "434", "io.trino.server.TrinoServer");
    }

    @Override
    List<String> connectors() {
        return List.of("memory", "tpch", "postgresql", "mysql");
    }

    @Override
    String settings(Path catalogs) {
        return "catalog.management=dynamic\ncatalog.config-dir=" + catalogs + "\n";
    }

    @Override
    public GenericContainer<?> container() {
        return new GenericContainer<>("trinodb/trino:434")
                .withEnv("CATALOG_MANAGEMENT", "dynamic")
                .withExposedPorts(8080);
    }
}
