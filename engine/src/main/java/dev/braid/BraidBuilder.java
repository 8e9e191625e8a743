package dev.braid;

import dev.braid.spi.Plugin;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Describes an engine. One thread uses it at a time. */
public final class BraidBuilder {
    private final Map<String, String> settings = new LinkedHashMap<>();
    private final List<Plugin> plugins = new ArrayList<>();
    private @Nullable Path home;

    BraidBuilder() {}

    /** The directory that holds plugins, drivers, catalogs and settings. Without one, catalogs live in memory. */
    public BraidBuilder home(Path directory) {
        this.home = directory;
        return this;
    }

    /** Overrides a setting of {@code etc/braid.properties}. */
    public BraidBuilder setting(String name, String value) {
        settings.put(name, value);
        return this;
    }

    /** Adds a plugin from the program's own class path, where its driver must be too. */
    public BraidBuilder plugin(Plugin plugin) {
        plugins.add(plugin);
        return this;
    }

    /** Starts the engine. The caller closes it. */
    public Braid build() {
        throw new UnsupportedOperationException("The engine is not wired yet: " + home + settings + plugins);
    }
}
