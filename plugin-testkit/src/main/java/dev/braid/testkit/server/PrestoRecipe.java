package dev.braid.testkit.server;

import java.nio.file.Path;
import java.util.List;
import org.testcontainers.containers.GenericContainer;

final class PrestoRecipe extends CoordinatorRecipe {
    PrestoRecipe() {
        super("presto", "0.284", "com.facebook.presto.server.PrestoServer");
    }

    @Override
    List<String> connectors() {
        return List.of("memory", "tpch");
    }

    @Override
    String settings(Path catalogs) {
        return "discovery-server.enabled=true\nplugin.config-dir=" + catalogs + "\n";
    }

    @Override
    public GenericContainer<?> container() {
        return new GenericContainer<>("prestodb/presto:0.284").withExposedPorts(8080);
    }
}
