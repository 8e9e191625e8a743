package dev.braid.plugin;

import dev.braid.spi.CatalogContext;
import dev.braid.spi.Connections;
import dev.braid.spi.Plugin;
import java.sql.Driver;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A plugin beside its driver. Closing it lets go of their class loader. */
public final class LoadedPlugin implements AutoCloseable {
    private final Plugin plugin;
    private final Driver driver;
    private final @Nullable DriverRecord file;
    private final Loaders.@Nullable Shared shared;
    private final AtomicBoolean closed = new AtomicBoolean();

    LoadedPlugin(Plugin plugin, Driver driver, @Nullable DriverRecord file, Loaders.@Nullable Shared shared) {
        this.plugin = plugin;
        this.driver = driver;
        this.file = file;
        this.shared = shared;
    }

    public Plugin plugin() {
        return plugin;
    }

    public Driver driver() {
        return driver;
    }

    /** The driver's jar, or null if the driver is from the program's class path. */
    public @Nullable DriverRecord file() {
        return file;
    }

    /** The context class loader for threads that call the driver. */
    public ClassLoader loader() {
        return driver.getClass().getClassLoader();
    }

    /** The plugin's way to connect, which is also asked to unload the driver when the class loader closes. */
    public Connections connections(CatalogContext catalog) {
        Connections connections = plugin.connections(catalog);
        if (shared != null) {
            shared.unloadWith(connections);
        }
        return connections;
    }

    @Override
    public void close() {
        if (shared != null && !closed.getAndSet(true)) {
            closeDriver();
            shared.release();
        }
    }

    // Some drivers keep a pool of sockets, and a thread to tend it, until they are closed.
    private void closeDriver() {
        try {
            if (driver instanceof AutoCloseable closeable) {
                closeable.close();
            }
        } catch (Exception e) {
            LoggerFactory.getLogger(LoadedPlugin.class).warn("The driver {} did not close", driver.getClass(), e);
        }
    }
}
