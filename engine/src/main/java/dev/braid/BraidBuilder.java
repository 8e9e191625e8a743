package dev.braid;

import dev.braid.access.AccessControl;
import dev.braid.catalog.Settings;
import dev.braid.spi.Plugin;
import dev.braid.statement.WarmUp;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Describes an engine. One thread uses it at a time. */
public final class BraidBuilder {
    private final Map<String, String> settings = new LinkedHashMap<>();
    private final List<Plugin> plugins = new ArrayList<>();
    private final List<Consumer<FinishedStatement>> listeners = new ArrayList<>();
    private @Nullable Path home;
    private @Nullable AccessControl access;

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

    /** Decides what users may do, in place of the rules file. With neither, every user may do everything. */
    public BraidBuilder accessControl(AccessControl control) {
        this.access = control;
        return this;
    }

    /**
     * Adds a listener for statements that have ended. It runs on the thread that ended each, so it must be quick and
     * safe for many threads. What it throws is logged, and harms no statement.
     */
    public BraidBuilder listener(Consumer<FinishedStatement> listener) {
        listeners.add(listener);
        return this;
    }

    /**
     * Starts loading the planner's classes now, on a short-lived thread. A program that is about to run a query calls
     * this as early as it can; otherwise its first query loads them.
     */
    public BraidBuilder warmUp() {
        Thread thread = new Thread(WarmUp::planAQuery, "braid-warm-up");
        thread.setDaemon(true);
        thread.start();
        return this;
    }

    /** Starts the engine. The caller closes it. */
    public Braid build() {
        Settings loaded = Settings.load(home, settings);
        AccessControl control = access != null
                ? access
                : loaded.getRulesFile().map(AccessControl::rules).orElse(AccessControl.ALLOW_ALL);
        return new EngineModule(loaded, plugins, control, listeners).start();
    }
}
