package dev.braid.spark;

import dev.braid.catalog.Catalog;
import dev.braid.catalog.CatalogScope;
import dev.braid.catalog.Catalogs;
import dev.braid.catalog.Settings;
import dev.braid.execution.Resources;
import dev.braid.execution.Run;
import dev.braid.execution.Runner;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;

/** A catalog in this process, with the means to run statements on it. Any thread may use it. */
final class OpenCatalog implements AutoCloseable {
    private final Catalogs catalogs;
    private final CatalogScope scope;
    private final Catalog catalog;
    private final Runner runner;

    /** With no properties, it is the stored catalog of that name. */
    OpenCatalog(Settings settings, String name, Map<String, String> properties) {
        this.catalogs = new Catalogs(settings, List.of());
        this.scope = catalogs.scope();
        if (!properties.isEmpty()) {
            scope.add(name, properties);
        }
        this.catalog = scope.get(name);
        this.runner = new Runner(Resources.of(settings));
    }

    Catalog catalog() {
        return catalog;
    }

    /** Begins a statement, which the caller closes. Spark holds instants in UTC, as plugins do. */
    Run start() {
        return runner.start(ZoneOffset.UTC, Duration.ZERO);
    }

    @Override
    public void close() {
        try (catalogs;
                scope) {
            runner.close();
        }
    }
}
